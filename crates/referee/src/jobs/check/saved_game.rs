//! The game behind a saved input under a judge. With it, the judge can be asked about the bot's new reply.

use std::collections::VecDeque;
use std::path::Path;

use referee_common::{Error, Result, files, refuse};
use referee_engine::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt, Reply, Runner, as_players};
use referee_exec::CallerThread;
use referee_games::Foul;
use referee_record::{ForfeitReason, GameRecord, Json, Notation, ProtocolKind, Seat, Seed};
use serde::{Deserialize, Serialize};

use super::{CheckResult, single_move};
use crate::arena::Arena;
use crate::builtin::one_move::MoveResult;

#[derive(Serialize, Deserialize)]
pub struct SavedGame {
    pub(super) input: String,
    pub(super) seed: Seed,
    /// The seat that forfeited.
    pub(super) seat: usize,
    pub(super) record: GameRecord,
}

/// A seat that gives its recorded replies, and then forfeits as it did, or waits.
struct ScriptedPlayer {
    responses: VecDeque<Json>,
    forfeit: Option<ForfeitReason>,
}

impl Player for ScriptedPlayer {
    fn answer(&mut self, _: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        if let Some(response) = self.responses.pop_front() {
            return Ok(PlayerAction::Reply(Reply::unmeasured(response)));
        }
        let forfeit = self.forfeit.take().map(|reason| PlayerForfeit { reason, evidence: None });
        Ok(forfeit.map_or(PlayerAction::Wait, PlayerAction::Forfeit))
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        Some(PlayerForfeit { reason: foul.into(), evidence: None })
    }
}

/// The seat that forfeited: its earlier replies stand as recorded, and the bot gives the next.
struct RerunPlayer {
    earlier: VecDeque<Json>,
    bot: BotPlayer,
    /// Whether the bot is run on the earlier requests too, since it keeps something of them.
    needs_history: bool,
    /// `Some` once the bot has had its move.
    response: Option<String>,
}

impl Player for RerunPlayer {
    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        if self.response.is_some() {
            return Ok(PlayerAction::Wait);
        }
        let action = match self.earlier.front() {
            Some(_) if !self.needs_history => PlayerAction::Wait,
            _ => self.bot.answer(prompt, runner)?,
        };
        self.response = Some(match (&action, self.earlier.pop_front()) {
            (PlayerAction::Forfeit(_), _) => String::new(),
            (PlayerAction::Reply(reply), None) => reply.response.text().trim().into(),
            (_, recorded) => {
                return Ok(recorded.map_or(action, |it| PlayerAction::Reply(Reply::unmeasured(it))));
            }
        });
        Ok(action)
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.bot.on_foul(foul)
    }
}

impl SavedGame {
    pub(super) fn write_beside(&self, input_file: &Path) -> Result<()> {
        let path = input_file.with_extension("json");
        files::write(&path, Json::of(self).as_str()).map_err(Error::input_io("write", &path))
    }

    /// `None` unless `check` saved this very input.
    pub fn read_beside(input_file: &Path, input: &str) -> Option<SavedGame> {
        let saved: SavedGame =
            serde_json::from_slice(&std::fs::read(input_file.with_extension("json")).ok()?).ok()?;
        (saved.input == input && saved.seat < saved.record.names().len()).then_some(saved)
    }

    /// `move_seed` replaces the bot's `REFEREE_SEED`.
    pub(super) fn rerun(&self, arena: &Arena, move_seed: Option<u64>) -> Result<CheckResult> {
        let (terms, names) = (&arena.terms, self.record.names());
        if names.len() != terms.game.players() {
            refuse!("that input is from a game of {0} players; give --players {0}", names.len());
        }
        let (key, name) = (self.record.seated_key(), names[self.seat]);
        let seed = move_seed.unwrap_or(self.seed.for_seat(key, Seat(self.seat)));
        let (own, forfeits) = arena.runner(CallerThread::Other).whole_game(|runner| {
            let mut others =
                Vec::from_iter(names.iter().map(|name| self.script(name, Notation::of(&terms.game))));
            let mut earlier = others.remove(self.seat).responses;
            if self.record.forfeit_by(name).and_then(|forfeit| self.record.move_behind(forfeit)).is_some() {
                earlier.pop_back();
            }
            let bot = BotPlayer::new(single_move::talkative_bot(arena), &terms.game, seed);
            let needs_history = terms.protocol() != ProtocolKind::Files;
            let mut own = RerunPlayer { earlier, bot, needs_history, response: None };
            let mut players = as_players(&mut others);
            players.insert(self.seat, &mut own);
            let mut game = arena.driver.new_game(&players, None, key, &self.seed)?;
            game.run(&mut players, runner)?;
            Ok((own, game.into_record(key).forfeits))
        })?;
        let RerunPlayer { response: Some(response), bot, .. } = own else {
            refuse!("the judge no longer leads that game to this input; run the check again");
        };
        let verdict =
            forfeits.iter().find(|forfeit| forfeit.by == name).map_or(Ok(response), |it| Err(it.reason()));
        let result = MoveResult { verdict, usage: bot.usage, report: bot.report };
        Ok(single_move::describe(arena, bot.input, result, "is taken by the judge"))
    }

    fn script(&self, name: &str, notation: Notation) -> ScriptedPlayer {
        let own_moves = self.record.moves.iter().filter(|played| played.by == name);
        let by_its_run =
            self.record.forfeit_by(name).filter(|forfeit| self.record.move_behind(forfeit).is_none());
        ScriptedPlayer {
            responses: own_moves.filter_map(|played| notation.read_response(&played.text)).collect(),
            forfeit: by_its_run.map(|forfeit| forfeit.reason()),
        }
    }
}
