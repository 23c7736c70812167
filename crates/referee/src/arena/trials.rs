//! The short games against itself with which a bot is tried before a tournament's first game.

use std::sync::Arc;

use rayon::prelude::*;
use referee_common::Result;
use referee_engine::{Bot, Runner, TrialGame, TrialLength};
use referee_record::{DataUse, Seed};

use super::{Arena, BuiltBot, Runners};

/// The same on every machine, so that all shards find the same.
pub fn seed() -> Seed {
    Seed("trial".into())
}

pub fn trial(arena: &Arena, bot: Arc<Bot>, runner: &mut Runner) -> Result<TrialGame> {
    arena.driver.trial(&[&bot], TrialLength::MovesEach(3), &seed(), runner)
}

/// Keeps data files from a bot that plays only without them: it may read a leftover test input, or write a
/// file that would be read-only.
pub fn find_data_use(arena: &mut Arena) -> Result<()> {
    let runners = Runners::new(arena);
    let find = |built: &BuiltBot| {
        let plays = |data| -> Result<bool> {
            runners.with(|runner| Ok(trial(arena, built.bot.with_data(data), runner)?.is_clean()))
        };
        let has_data = built.build.program.as_ref().is_ok_and(|program| !program.data.is_empty());
        if !has_data || plays(DataUse::All)? {
            return Ok(DataUse::All);
        }
        for data in [DataUse::NotWritten, DataUse::None] {
            if plays(data)? && !plays(DataUse::All)? {
                return Ok(data);
            }
        }
        Ok(DataUse::All)
    };
    let uses: Vec<DataUse> =
        arena.pool.install(|| arena.contestants.par_iter().map(find).collect::<Result<_>>())?;
    for (built, data) in arena.contestants.iter_mut().zip(uses) {
        let left_out = match data {
            DataUse::All => continue,
            DataUse::NotWritten => "the large files that it seems to write",
            DataUse::None => "its data files",
        };
        built
            .build
            .notes
            .push(format!("a trial shows that it plays only without {left_out}, so it gets none of them"));
        (built.build.submission.data, built.bot) = (data, built.bot.with_data(data));
    }
    Ok(())
}
