//! The game of a tournament.

use referee_games::{BuiltinGame, Game};
use serde::{Deserialize, Serialize};

use crate::bot_settings::BotSettings;
use crate::game::Move;
use crate::json::Json;
use crate::judge_terms::{Adjudication, JudgeTerms};
use crate::key::{GameKey, MAX_PLAYERS};
use crate::limits::{MoveLimits, Pace};
use crate::notation::Notation;
use crate::protocol::ProtocolKind;
use crate::seat_terms::SeatTerms;
use crate::seed::Seed;

/// The name of every game whose judge is the organizer's.
const OWN_JUDGE: &str = "judge";

/// Who holds the rules. Jobs and views do not tell the two apart: they ask what they need to know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "GameFields", into = "GameFields")]
pub enum GameKind {
    Builtin(BuiltinGame),
    Judge(Box<JudgeTerms>),
}

impl GameKind {
    /// As it stands in JSON and in `REFEREE_GAME`.
    pub fn name(&self) -> String {
        match self {
            GameKind::Builtin(game) => game.to_string(),
            GameKind::Judge(_) => self.shipped_name().unwrap_or(OWN_JUDGE).into(),
        }
    }

    /// `None` unless the referee ships the game's judge.
    pub fn shipped_name(&self) -> Option<&str> {
        self.judge()?.shipped_name.as_deref()
    }

    /// What its rules are told of a bot that has these limits and settings.
    pub fn seat_terms(&self, limits: MoveLimits, settings: &BotSettings) -> SeatTerms {
        let asks_for_all = |judge: &JudgeTerms| {
            judge.shipped_name.is_some() || judge.adjudication != Adjudication::default()
        };
        if limits.pace == Pace::NONE && settings.options.is_empty() && !self.judge().is_some_and(asks_for_all)
        {
            return SeatTerms::default();
        }
        SeatTerms {
            pace: limits.pace,
            time_ms: limits.pace.clock.is_none().then_some(limits.time_ms),
            memory_mib: Some(limits.memory_mib),
            options: settings.options.clone(),
        }
    }

    /// The most bytes that a bot may write in one reply.
    pub fn max_reply(&self) -> usize {
        let own = self.judge().and_then(|judge| judge.max_reply_kib);
        own.map_or(self.protocol().rules().max_output, |kib| usize::from(kib) << 10)
    }

    pub fn builtin(&self) -> Option<BuiltinGame> {
        match self {
            GameKind::Builtin(game) => Some(*game),
            GameKind::Judge(_) => None,
        }
    }

    pub fn protocol(&self) -> ProtocolKind {
        self.judge().map_or(ProtocolKind::Files, |judge| judge.bots)
    }

    pub fn notation(&self) -> Notation {
        if self.records_only_moves() { Notation::MovesOnly } else { self.protocol().rules().notation }
    }

    /// Whether its records leave out the requests and the scenes.
    pub fn records_only_moves(&self) -> bool {
        self.builtin().is_some_and(|game| game.kind.records_only_moves())
    }

    /// Whether each side's first move is known to be hidden from the other.
    pub fn opens_in_secret(&self) -> bool {
        self.builtin().is_some_and(|game| game.kind.opens_in_secret())
    }

    /// Whether the rules may accept a reply, and call it illegal only in a later answer.
    pub fn may_name_a_foul_later(&self) -> bool {
        self.judge().is_some()
    }

    /// Whether its rules run in a process of their own. Such rules are slow, may read files, and may not repeat themselves.
    pub fn runs_a_program(&self) -> bool {
        self.judge().is_some()
    }

    /// The positions from which its games start in turn. Most games have none.
    pub fn openings(&self) -> &[String] {
        self.judge().map_or(&[], |judge| &judge.openings)
    }

    /// The opening from which one game starts, if there are openings.
    pub fn opening_for(&self, key: GameKey, best_of: u32) -> Option<Json> {
        let judge = self.judge().filter(|judge| !judge.openings.is_empty())?;
        Some(judge.initdata_for(key, best_of))
    }

    /// The seed that its rules get in one game, or 0 if they draw no random numbers.
    pub fn seed_for(&self, key: GameKey, seed: &Seed) -> u64 {
        self.judge().map_or(0, |judge| judge.seed_for(key, seed))
    }

    /// Replaces the openings by one hash of them all, for a file that only needs to notice a change.
    pub fn hash_openings(&mut self) {
        if let GameKind::Judge(judge) = self
            && !judge.openings.is_empty()
        {
            judge.openings = vec![blake3::hash(judge.openings.join("\n").as_bytes()).to_string()];
        }
    }

    /// Whether each request comes with the legal replies.
    pub fn always_lists_choices(&self) -> bool {
        self.builtin().is_some()
    }

    pub fn can_be_drawn(&self) -> bool {
        self.builtin().is_none_or(|game| game.kind.can_be_drawn())
    }

    /// The games in a match, unless a tournament says otherwise.
    pub fn usual_best_of(&self) -> u32 {
        self.builtin().map_or(1, |game| game.kind.best_of())
    }

    /// The most moves of one player in a game, on average over the seats.
    pub fn most_moves(&self) -> f64 {
        match self {
            GameKind::Builtin(game) => game.kind.most_moves(game.variant),
            GameKind::Judge(judge) => f64::from(judge.max_turns),
        }
    }

    /// The game at its start and after each of `moves`, for as long as they are legal. A judge's are not known.
    pub fn positions(&self, moves: &[Move]) -> Vec<Box<dyn Game>> {
        let Some(mut position) = self.builtin().map(BuiltinGame::start) else { return Vec::new() };
        let mut all = vec![position.clone()];
        for recorded in moves {
            if position.play(&recorded.text, ["", ""]).is_err() {
                break;
            }
            all.push(position.clone());
        }
        all
    }

    pub fn players(&self) -> usize {
        self.judge().map_or(2, |judge| judge.players)
    }

    pub fn judge(&self) -> Option<&JudgeTerms> {
        match self {
            GameKind::Builtin(_) => None,
            GameKind::Judge(terms) => Some(terms),
        }
    }
}

/// A [`GameKind`] as the manifest writes it.
#[derive(Serialize, Deserialize)]
struct GameFields {
    game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    judge: Option<JudgeTerms>,
}

impl From<GameKind> for GameFields {
    fn from(kind: GameKind) -> GameFields {
        GameFields { game: kind.name(), judge: kind.judge().cloned() }
    }
}

impl TryFrom<GameFields> for GameKind {
    type Error = String;

    fn try_from(fields: GameFields) -> Result<GameKind, String> {
        match fields.judge {
            Some(terms) if !(1..=MAX_PLAYERS).contains(&terms.players) => {
                Err(format!("a game has 1 to {MAX_PLAYERS} players"))
            }
            Some(_) if fields.game.parse::<BuiltinGame>().is_ok() => {
                Err(format!("the game {:?} has no judge", fields.game))
            }
            Some(terms) => {
                let shipped_name = Some(fields.game).filter(|name| name != OWN_JUDGE);
                Ok(GameKind::Judge(Box::new(JudgeTerms { shipped_name, ..terms })))
            }
            None => fields.game.parse().map(GameKind::Builtin),
        }
    }
}
