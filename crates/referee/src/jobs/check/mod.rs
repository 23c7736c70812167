//! Tests one bot against everything that an opponent can do, or a judge against everything that a bot can write.

mod debugger;
mod examination;
mod judge;
mod recorded_move;
mod rerun_players;
mod sample_games;
mod saved_game;
mod saved_inputs;
mod single_move;

use std::path::Path;
use std::sync::Arc;

use referee_common::{Result, refuse, text};
use referee_record::{MoveLimits, Seed};
use referee_toolchain::can_debug;

pub use examination::{Examination, SavedFailure};
pub use judge::{JudgeFindings, SavedJudgeFailure, check_judge};
pub use recorded_move::RecordedMove;
pub use sample_games::{SampleForfeit, SampleGames};
pub use saved_game::SavedGame;
pub use saved_inputs::{InputStore, SavedInput};
pub use single_move::SingleMove;

use crate::arena::Arena;
use crate::extras::examiner::CheckOptions;
use crate::extras::one_move::Situation;
use crate::extras::{GameExtras, Requirements};
use crate::gates::Gate;

pub enum CheckKind<'a> {
    /// Every position of a game that has an exhaustive check.
    Everything {
        extras: Box<dyn GameExtras>,
        options: CheckOptions<'a>,
        requirements: Requirements,
        store: InputStore,
    },
    /// One position of a game that has an exhaustive check.
    OneMove { situation: Arc<dyn Situation>, seed: u64 },
    /// Sample games, where the positions cannot be listed.
    SampleGames { seed: Seed, games: u32, store: InputStore },
    /// One move of a game that has been played. `seed` replaces the bot's own.
    Recorded { recorded: RecordedMove<'a>, seed: Option<u64> },
    /// One move on an input that belongs to no known game.
    UnjudgedMove { input: String, seed: u64 },
}

pub struct Check {
    /// The bot's name.
    pub name: String,
    pub limits: MoveLimits,
    pub result: CheckResult,
    pub gates: Vec<Gate>,
}

/// What one kind of check found.
pub enum CheckResult {
    /// Why, with the compiler's log.
    BuildFailed(String),
    Examination(Examination),
    SampleGames(SampleGames),
    SingleMove(SingleMove),
}

/// Checks the arena's only contestant. If it was built to be debugged, the files for gdb go into `debug_in`.
pub fn check(arena: &Arena, kind: CheckKind, debug_in: Option<&Path>) -> Result<Check> {
    let built = &arena.contestants[0];
    if debug_in.is_some() && built.build.failure().is_none() && !can_debug(&built.build.language) {
        let name = text::plain(built.name());
        let language = &built.build.language;
        refuse!(
            "--debug builds C, C++ and Rust from source, and {name} is none of them ({language}); leave it out"
        );
    }
    let single = |run| SingleMove::of(arena, run, debug_in).map(CheckResult::SingleMove);
    for note in &built.build.notes {
        arena.context.note(format!("note: {note}"));
    }
    let result = match (built.describe_build_failure(), kind) {
        (Some(why), _) => CheckResult::BuildFailed(why),
        (None, CheckKind::SampleGames { seed, games, store }) => {
            CheckResult::SampleGames(SampleGames::play(arena, &seed, games, &store)?)
        }
        (None, CheckKind::Recorded { recorded, seed }) => single(recorded.run(arena, seed)?)?,
        (None, CheckKind::UnjudgedMove { input, seed }) => {
            single(single_move::play_unjudged(arena, input, seed)?)?
        }
        (None, CheckKind::OneMove { situation, seed }) => {
            single(single_move::play(arena, &situation, seed)?)?
        }
        (None, CheckKind::Everything { extras, options, requirements, store }) => {
            let examination = Examination::run(arena, &*extras, options, requirements, &store)?;
            if let Some(warning) = examination.findings.warning() {
                arena.context.warn(warning);
            }
            CheckResult::Examination(examination)
        }
    };
    let gates = match &result {
        CheckResult::BuildFailed(_) => vec![Gate::new("no forfeits", false, "it does not build")],
        CheckResult::Examination(examination) => examination.gates(),
        CheckResult::SampleGames(games) => games.gates(),
        CheckResult::SingleMove(single) => vec![single.gate()],
    };
    Ok(Check { name: built.name().into(), limits: built.bot.limits, result, gates })
}
