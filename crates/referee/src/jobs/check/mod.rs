//! Tests one bot against everything that an opponent can do, or a judge against everything that a bot can write.

mod debugger;
mod judge;
mod judged_games;
mod recorded_move;
mod report;
mod saved_game;
mod saved_inputs;
mod single_move;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use referee_common::{Result, refuse, text};
use referee_record::Seed;
use referee_toolchain::can_debug;
use serde_json::{Value, json};

pub use judge::check_judge;
pub use recorded_move::RecordedMove;
pub use saved_game::SavedGame;
pub use saved_inputs::{InputStore, SavedInput};

use crate::arena::{Arena, Runners};
use crate::extras::examiner::{CheckOptions, Examiner, Question};
use crate::extras::one_move::{self, Situation};
use crate::extras::{GameExtras, Requirements};
use crate::views::gates::{Assessment, Gate};
use report::CheckReport;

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
    JudgedGames { seed: Seed, games: u32, store: InputStore },
    /// One move of a game that has been played. `seed` replaces the bot's own.
    Recorded { recorded: RecordedMove<'a>, seed: Option<u64> },
    /// One move on an input that belongs to no known game.
    UnjudgedMove { input: String, seed: u64 },
}

/// What one kind of check found.
struct CheckResult {
    text: String,
    gates: Vec<Gate>,
    json: Value,
}

/// Checks the arena's only contestant. If it was built to be debugged, the files for gdb go into `debug_in`.
pub fn check(
    arena: &Arena,
    game_title: &str,
    kind: CheckKind,
    debug_in: Option<&Path>,
) -> Result<Assessment> {
    let built = &arena.contestants[0];
    if debug_in.is_some() && built.build.failure().is_none() && !can_debug(&built.build.language) {
        let name = text::plain(built.name());
        let language = &built.build.language;
        refuse!(
            "--debug builds C, C++ and Rust from source, and {name} is none of them ({language}); leave it out"
        );
    }
    let describe = |run| single_move::describe(arena, run, debug_in);
    for note in &built.build.notes {
        arena.context.note(format!("note: {note}"));
    }
    let result = match (built.describe_build_failure(), kind) {
        (Some(why), _) => build_failed(why),
        (None, CheckKind::JudgedGames { seed, games, store }) => {
            judged_games::play(arena, &seed, games, &store)?
        }
        (None, CheckKind::Recorded { recorded, seed }) => describe(recorded.run(arena, seed)?)?,
        (None, CheckKind::UnjudgedMove { input, seed }) => {
            describe(single_move::play_unjudged(arena, input, seed)?)?
        }
        (None, CheckKind::OneMove { situation, seed }) => {
            describe(single_move::play(arena, &situation, seed)?)?
        }
        (None, CheckKind::Everything { extras, options, requirements, store }) => {
            examine(arena, &*extras, options, requirements, &store)?
        }
    };
    let title = format!("Check of {} at {game_title}", text::plain(built.name()));
    Ok(Assessment { title, body: result.text, gates: result.gates, json: result.json })
}

fn build_failed(why: String) -> CheckResult {
    let gates = vec![Gate::new("no forfeits", false, "it does not build")];
    let json =
        json!({"passed": false, "exhaustive": false, "forfeits": {"build": 1}, "build": why, "gates": gates});
    CheckResult { text: why, gates, json }
}

fn examine(
    arena: &Arena,
    extras: &dyn GameExtras,
    options: CheckOptions,
    requirements: Requirements,
    store: &InputStore,
) -> Result<CheckResult> {
    let bot = &arena.contestants[0].bot;
    let runners = Runners::new(arena);
    let context = &arena.context;
    let status = context.status_line();
    let runs = AtomicU64::new(0);
    let run = |question: &Question| {
        status.show(format!("{} moves run", runs.fetch_add(1, Relaxed)));
        runners
            .with(|runner| one_move::play(bot, &arena.terms.game, &question.situation, question.seed, runner))
    };
    let mut examiner = Examiner::new(options, &run, &context.cancel);
    let findings = arena.pool.install(|| extras.examine(&mut examiner))?;
    context.cancel.check()?;
    let report = CheckReport::new(&*findings, examiner, bot.limits, store)?;
    drop(status);
    if let Some(warning) = findings.warning() {
        context.warn(warning);
    }
    let gates = report.gates(requirements);
    Ok(CheckResult { text: report.text(), json: report.json(&gates), gates })
}
