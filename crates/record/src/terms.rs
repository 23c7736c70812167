//! The terms of play: all that must stay the same for two games to belong in one tournament.

use std::collections::{BTreeMap, BTreeSet};

use referee_games::BuiltinGame;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::is_default;
use crate::json::Json;
use crate::key::{GameKey, MAX_PLAYERS};
use crate::limits::{BuildLimits, MoveLimits};
use crate::notation::Notation;
use crate::protocol::{IoMode, ProtocolKind, ProtocolRules};
use crate::score::Outcome;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten)]
    pub game: GameKind,
    pub best_of: u32,
    pub io: IoMode,
    pub limits: MoveLimits,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub language_limits: BTreeMap<String, MoveLimits>,
    pub build_limits: BuildLimits,
    pub scoring: Scoring,
    /// False where bots run under the limits alone.
    pub sandbox: bool,
}

/// Who holds the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "GameFields", into = "GameFields")]
pub enum GameKind {
    Builtin(BuiltinGame),
    Judge(JudgeTerms),
}

impl GameKind {
    /// As it stands in JSON and in `REFEREE_GAME`.
    pub fn name(&self) -> String {
        match self {
            GameKind::Builtin(game) => game.to_string(),
            GameKind::Judge(_) => "judge".into(),
        }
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
        self.judge().map_or(Notation::MovesOnly, |judge| judge.bots.rules().notation)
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
            Some(terms) if fields.game == "judge" => Ok(GameKind::Judge(terms)),
            Some(_) => Err(format!("the game {:?} has no judge", fields.game)),
            None => fields.game.parse().map(GameKind::Builtin),
        }
    }
}

/// What a program does in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Contestant,
    Judge,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    pub win: i64,
    pub draw: i64,
    pub loss: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: ScoringBasis,
}

/// What a contestant's points are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ScoringBasis {
    /// Those of a win, a draw or a loss, against each other seat of each match
    #[default]
    Result,
    /// The judge's own numbers, summed
    Score,
}

impl Scoring {
    pub fn points_for(self, outcome: Outcome) -> i64 {
        match outcome {
            Outcome::Win => self.win,
            Outcome::Draw => self.draw,
            Outcome::Loss => self.loss,
        }
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Scoring { win: 2, draw: 0, loss: -2, by: ScoringBasis::Result }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgeTerms {
    pub bots: ProtocolKind,
    pub initdata: Value,
    /// The order of an object's values in Botzone's simple form.
    pub simple_fields: Vec<String>,
    /// The same for other shapes of request, where they are not all that of a response.
    #[serde(default, skip_serializing_if = "is_default")]
    pub request_fields: Vec<Vec<String>>,
    /// The judge's own limits, for each turn.
    pub time_ms: u64,
    pub memory_mib: u64,
    /// A game that goes past this many turns is drawn.
    pub max_turns: u32,
    #[serde(default = "two", skip_serializing_if = "is_two")]
    pub players: usize,
    /// Among three or more players, the most tables for each contestant, if it is not the usual number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Option<u32>,
    /// Whether both matches of a pair get the same deals. Those of any other table always do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_deal: bool,
    /// Each is the JSON text of an `initdata`, which takes the place of the one above.
    #[serde(default, skip_serializing_if = "is_default")]
    pub openings: Vec<String>,
}

fn two() -> usize {
    2
}

fn is_two(players: &usize) -> bool {
    *players == 2
}

impl JudgeTerms {
    /// Among three or more players, the most tables for each contestant.
    pub fn most_tables(&self) -> u32 {
        self.tables.unwrap_or(200)
    }

    /// Every table takes the openings in the same order, and each of its matches takes the same ones.
    pub fn initdata_for(&self, key: GameKey, best_of: u32) -> Json {
        let earlier_sets = u64::from(key.round.saturating_sub(1)) + u64::from(key.repetition());
        let earlier = earlier_sets * u64::from(best_of) + u64::from(key.game.saturating_sub(1));
        let opening = earlier.checked_rem(self.openings.len() as u64).map(|at| &self.openings[at as usize]);
        opening.map_or(Json::of(&self.initdata), |text| {
            Json::parse(text, Json::MAX_DEPTH).unwrap_or(Json::of(text))
        })
    }
}

impl Default for JudgeTerms {
    fn default() -> Self {
        JudgeTerms {
            bots: ProtocolKind::Files,
            initdata: "".into(),
            simple_fields: Vec::new(),
            time_ms: 5000,
            memory_mib: 512,
            max_turns: 1000,
            request_fields: Vec::new(),
            players: 2,
            tables: None,
            same_deal: false,
            openings: Vec::new(),
        }
    }
}

impl Terms {
    pub fn protocol(&self) -> &'static ProtocolRules {
        self.game.protocol().rules()
    }

    /// Where a program reads and writes, if its own setting is `own`.
    pub fn io_of(&self, own: Option<IoMode>) -> IoMode {
        own.filter(|_| !self.protocol().starts_once).unwrap_or(self.io)
    }

    /// The limits of a program in this language.
    pub fn limits_for(&self, role: Role, language: &str) -> MoveLimits {
        if let (Role::Judge, Some(&JudgeTerms { time_ms, memory_mib, .. })) = (role, self.game.judge()) {
            return MoveLimits { time_ms, first_turn_ms: time_ms, memory_mib, ..MoveLimits::USUAL };
        }
        let like = || self.language_limits.get(self.protocol().slow_language(language)?.like?);
        self.language_limits.get(language).or_else(like).copied().unwrap_or(self.limits)
    }

    /// The time limit of a bot that is still alive from its last turn. A slow language loses the time that allows for
    /// its start. Limits that the organizer has set stay as they are.
    pub fn time_while_alive_ms(&self, role: Role, language: &str) -> u64 {
        let time_ms = self.limits_for(role, language).time_ms;
        match self.protocol().slow_language(language) {
            Some(slow) if role == Role::Contestant && time_ms == slow.factor * self.limits.time_ms => {
                slow.factor_while_alive * self.limits.time_ms
            }
            _ => time_ms,
        }
    }

    /// Each way in which `other` differs, such as "limits.time_ms is 1000 there and 2000 here".
    pub fn differences(&self, other: &Terms) -> Vec<String> {
        fn compare(path: &str, there: &Value, here: &Value, found: &mut Vec<String>) {
            if let (Value::Object(a), Value::Object(b)) = (there, here) {
                for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                    compare(&format!("{path}.{key}"), &there[key], &here[key], found);
                }
            } else if there != here {
                let show = |value: &Value| {
                    if value.is_null() {
                        "not set".into()
                    } else {
                        referee_common::text::shorten(&value.to_string(), 200)
                    }
                };
                found.push(format!("{} is {} there and {} here", &path[1..], show(there), show(here)));
            }
        }
        let mut found = Vec::new();
        compare("", &serde_json::json!(self), &serde_json::json!(other), &mut found);
        found
    }
}
