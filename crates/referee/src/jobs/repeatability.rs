//! Whether a program does the same each time that it is given the same game and seeds.

use std::time::{Duration, SystemTime};

use referee_common::Result;
use referee_engine::{Departure, RepeatedProgram, Runner};
use referee_record::{GameRecord, Seed};
use serde::Serialize;

use crate::arena::Arena;

/// A program is run in up to this many seconds of the clock, and so often in each. With few moves to choose from, one
/// that follows the clock may well choose the same in three seconds.
const SECONDS: usize = 6;
const MOST_RUNS_A_SECOND: usize = 8;
/// Fewer runs could agree by chance.
const FEWEST_RUNS_A_SECOND: usize = 4;
/// `time(0)` reads a coarse clock, which runs up to a tick behind.
const TICK: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeatability {
    /// It did the same in every run.
    Repeats,
    /// It does the same within one second of the clock, and something else in another.
    FollowsTheClock,
    /// It thinks for long, so its moves may depend on the machine's speed.
    FollowsItsSpeed,
    /// It changes from run to run.
    Varies,
}

/// One program in one recorded game.
pub struct RepeatTrial<'a> {
    pub arena: &'a Arena,
    pub record: &'a GameRecord,
    /// The game's, with its salt.
    pub seed: &'a Seed,
    pub program: RepeatedProgram<'a>,
}

impl RepeatTrial<'_> {
    /// Runs it once.
    pub fn departure(&self, runner: &mut Runner) -> Result<Option<Departure>> {
        Ok(self.arena.driver.repeat(self.record, self.seed, self.program, 0, runner)?.departure)
    }

    /// Runs it many times, which takes a few seconds.
    pub fn repeatability(&self, runner: &mut Runner) -> Result<Repeatability> {
        let mut by_second: Vec<Vec<Option<Departure>>> = Vec::new();
        let mut attempt = 0;
        for _ in 0..SECONDS {
            wait_for_next_second(SystemTime::now(), self.arena)?;
            let second = whole_seconds(SystemTime::now());
            let mut runs = Vec::new();
            while runs.len() < MOST_RUNS_A_SECOND {
                attempt += 1;
                let run = self.arena.driver.repeat(self.record, self.seed, self.program, attempt, runner)?;
                if run.is_slow {
                    return Ok(Repeatability::FollowsItsSpeed);
                } else if whole_seconds(SystemTime::now()) != second && !runs.is_empty() {
                    break;
                }
                runs.push(run.departure);
            }
            if runs.iter().any(|run| *run != runs[0]) {
                return Ok(Repeatability::Varies);
            }
            by_second.push(runs);
            // On a busy machine, a second may have too few runs.
            if differ(by_second.iter().filter(|runs| runs.len() >= FEWEST_RUNS_A_SECOND)) {
                return Ok(Repeatability::FollowsTheClock);
            }
        }
        Ok(if differ(by_second.iter()) { Repeatability::Varies } else { Repeatability::Repeats })
    }
}

/// Whether the program did different things in these seconds.
fn differ<'a>(mut seconds: impl Iterator<Item = &'a Vec<Option<Departure>>>) -> bool {
    seconds.next().is_some_and(|first| seconds.any(|runs| runs[0] != first[0]))
}

/// Returns at once if the second of `time` is over.
pub fn wait_for_next_second(time: SystemTime, arena: &Arena) -> Result<()> {
    let next = SystemTime::UNIX_EPOCH + Duration::from_secs(whole_seconds(time) + 1) + TICK;
    arena.context.cancel.sleep(next.duration_since(SystemTime::now()).unwrap_or_default())
}

fn whole_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
