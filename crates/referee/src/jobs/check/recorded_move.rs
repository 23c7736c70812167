//! Running one move of a recorded game again. The game is brought back to it, and the rules see the new reply.

use referee_common::{Result, refuse};
use referee_engine::{BotPlayer, Runner, as_players};
use referee_exec::CallerThread;
use referee_record::{Forfeit, GameRecord, Move, Seat, Seed};

use super::rerun_players::{RerunPlayer, Script, ScriptedPlayer};
use super::single_move::{self, MoveRun};
use crate::arena::Arena;
use crate::extras::one_move::MoveResult;

pub struct RecordedMove<'a> {
    pub record: &'a GameRecord,
    /// The game's, with its salt.
    pub seed: Seed,
    pub seat: usize,
    /// How many moves that seat had made before.
    pub earlier: usize,
}

impl<'a> RecordedMove<'a> {
    /// The move with this number, from 1. Forfeited moves come after the accepted ones.
    pub fn numbered(record: &'a GameRecord, number: usize, seed: Seed) -> Option<RecordedMove<'a>> {
        let failed = record.failed_moves().find(|&(its, _)| its == number).map(|(_, forfeit)| &forfeit.by);
        let name = record.moves.get(number.checked_sub(1)?).map(|played| &played.by).or(failed)?;
        let earlier = record.moves.iter().take(number - 1).filter(|played| played.by == *name).count();
        Some(RecordedMove {
            record,
            seed,
            seat: record.names().iter().position(|seated| seated == name)?,
            earlier,
        })
    }

    pub fn mover(&self) -> &'a str {
        self.record.names()[self.seat]
    }

    /// The mover's `REFEREE_SEED`.
    pub fn move_seed(&self) -> u64 {
        self.seed.for_seat(self.record.seated_key(), Seat(self.seat))
    }

    fn moves_of(&self, name: &'a str) -> impl Iterator<Item = &'a Move> + use<'a> {
        self.record.moves.iter().filter(move |played| played.by == name)
    }

    /// Runs the arena's bot. `move_seed` replaces its `REFEREE_SEED`.
    pub(super) fn run(&self, arena: &Arena, move_seed: Option<u64>) -> Result<MoveRun> {
        let players = self.record.names().len();
        if players != arena.terms.game.players() {
            refuse!("that input is from a game of {players} players; give --players {players}");
        }
        let seed = move_seed.unwrap_or(self.move_seed());
        let mut runner = arena.runner(CallerThread::Other);
        // A judge with randomness of its own repeats a game only if it is given what it drew.
        for from_recorded_start in [false, true] {
            let (own, forfeits) =
                runner.whole_game(|runner| self.play(arena, seed, from_recorded_start, runner))?;
            let RerunPlayer { response: Some(response), bot, has_departed, has_failed_before, .. } = own
            else {
                continue;
            };
            if has_failed_before {
                arena.context.warn("it was given its earlier requests first, and failed at one of them; that run is shown in place of this move");
            } else if has_departed {
                arena
                    .context
                    .warn("it was given its earlier requests first, and did not answer them all as recorded");
            }
            let forfeit = forfeits.iter().find(|forfeit| forfeit.by == self.mover());
            let verdict = forfeit.map_or(Ok(response), |forfeit| Err(forfeit.reason()));
            let result =
                MoveResult { verdict, variables: bot.variables(), usage: bot.usage, report: bot.report };
            let is_certain = !arena.terms.game.may_name_a_foul_later();
            let if_accepted = if is_certain { "is legal" } else { "is taken by the judge" };
            return Ok(MoveRun { input: bot.input, result, if_accepted });
        }
        refuse!(
            "the judge no longer leads that game to this input; run the check again, or play the game again"
        )
    }

    fn play(
        &self,
        arena: &Arena,
        seed: u64,
        from_recorded_start: bool,
        runner: &mut Runner,
    ) -> Result<(RerunPlayer<'a>, Vec<Forfeit>)> {
        let record = self.record;
        let name = self.mover();
        let mut earlier = Script::of(record, name, self.earlier);
        let request = match (self.moves_of(name).nth(self.earlier), record.forfeit_by(name)) {
            (Some(played), _) => played.request.as_deref(),
            // The judge refused its reply to a setup.
            (None, Some(Forfeit { in_setup: true, request: None, .. })) => {
                earlier.setups.pop_back().and_then(|refused| refused.request)
            }
            (None, forfeit) => forfeit.and_then(|forfeit| forfeit.request.as_deref()),
        };
        let mut own = RerunPlayer {
            earlier,
            request,
            bot: BotPlayer::new(single_move::talkative_bot(arena), &arena.terms.game, seed),
            has_departed: false,
            has_failed_before: false,
            response: None,
        };
        let mut others = Vec::from_iter(record.names().into_iter().map(|name| self.scripted(name)));
        others.remove(self.seat);
        let mut players = as_players(&mut others);
        players.insert(self.seat, &mut own);
        let mut game = match from_recorded_start {
            true => arena.driver.game_from_recorded_start(&players, record, &self.seed)?,
            false => arena.driver.new_game(&players, None, record.seated_key(), &self.seed)?,
        };
        game.run(&mut players, runner)?;
        Ok((own, game.into_record(record.seated_key()).forfeits))
    }

    fn scripted(&self, name: &'a str) -> ScriptedPlayer<'a> {
        let by_its_run =
            self.record.forfeit_by(name).filter(|forfeit| self.record.move_behind(forfeit).is_none());
        ScriptedPlayer {
            script: Script::of(self.record, name, usize::MAX),
            forfeit: by_its_run.map(|forfeit| forfeit.reason()),
        }
    }
}
