//! Whether a duel's games are independent of each other. Those of a program that seeds itself from the true clock
//! are not: it plays one game for a whole second.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use referee_common::Result;
use referee_engine::RepeatedProgram;
use referee_exec::CallerThread;
use referee_record::{GameRecord, Seat, Seed};

use super::tally::OwnLuck;
use crate::arena::{Arena, BuiltBot};
use crate::jobs::repeatability::{RepeatTrial, Repeatability, wait_for_next_second};

/// So many of the first games are played again, and so many of the last.
const GAMES_AT_EACH_END: usize = 4;
/// Slower pairs seldom share a second.
const QUICK_PAIR: Duration = Duration::from_secs(1);

pub struct IndependenceTest {
    started: SystemTime,
    games: VecDeque<GameRecord>,
    /// Of all the moves, also those of an earlier run.
    thinking_ms: f64,
}

impl IndependenceTest {
    pub fn start() -> IndependenceTest {
        IndependenceTest { started: SystemTime::now(), games: VecDeque::new(), thinking_ms: 0.0 }
    }

    pub fn add(&mut self, game: &GameRecord) {
        self.thinking_ms += game.moves.iter().map(|played| played.time_ms).sum::<f64>();
        if self.games.len() == 2 * GAMES_AT_EACH_END {
            self.games.remove(GAMES_AT_EACH_END);
        }
        self.games.push_back(game.clone());
    }

    /// Runs each program through those games in a later second. `None` if all repeat them.
    pub fn finish(self, pairs: u32, seed: &Seed, arena: &Arena) -> Result<Option<OwnLuck>> {
        let may_read_the_clock = |built: &&BuiltBot| built.is_judge() || built.build.language != "builtin";
        let subjects = Vec::from_iter(arena.programs().filter(may_read_the_clock));
        let thinking =
            Duration::from_millis(self.thinking_ms as u64) / arena.pool.current_num_threads() as u32;
        let is_slow = self.started.elapsed().unwrap_or_default().max(thinking) > QUICK_PAIR * pairs.max(2);
        if subjects.is_empty() || is_slow {
            return Ok(None);
        }
        wait_for_next_second(self.started, arena)?;
        let mut runner = arena.runner(CallerThread::Other);
        let mut found = None;
        for built in subjects {
            for record in &self.games {
                let seat = |name| record.names().iter().position(|&seated| seated == name);
                let program = if built.is_judge() {
                    Some(RepeatedProgram::Judge)
                } else {
                    seat(built.name()).map(|seat| RepeatedProgram::Bot(Seat(seat), &built.bot))
                };
                let Some(program) = program else { continue };
                let trial = RepeatTrial { arena, record, seed, program };
                if trial.departure(&mut runner)?.is_none() {
                    continue;
                }
                match trial.repeatability(&mut runner)? {
                    Repeatability::FollowsTheClock => {
                        let who = if built.is_judge() { "the judge" } else { built.name() };
                        return Ok(Some(OwnLuck::FromTheClock { who: who.into() }));
                    }
                    _ => found = Some(OwnLuck::Independent),
                }
                break;
            }
        }
        Ok(found)
    }
}
