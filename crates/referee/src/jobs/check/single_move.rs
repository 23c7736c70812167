//! One move on a given `game.in`, with all that the bot printed.

use std::sync::Arc;

use referee_common::Result;
use referee_common::text::quoted;
use referee_engine::Bot;
use referee_exec::{CallerThread, Output};
use referee_games::words;
use referee_record::{ForfeitReason, MoveLimits};
use serde::Serialize;

use super::CheckResult;
use super::report::describe_usage;
use crate::arena::Arena;
use crate::builtin::examiner::PeakUsage;
use crate::builtin::one_move::{self, Situation};
use crate::views::gates::Gate;

/// The most bytes that are read of the `game.in`, and kept of standard error.
pub const MAX_TEXT: usize = 1 << 20;

#[derive(Serialize)]
struct SingleMove {
    passed: bool,
    #[serde(rename = "move")]
    accepted: Option<String>,
    forfeit: Option<ForfeitReason>,
    input: String,
    output: String,
    stdout: String,
    stderr: String,
    #[serde(flatten)]
    usage: PeakUsage,
}

pub(super) fn play(arena: &Arena, situation: &Arc<dyn Situation>, seed: u64) -> Result<CheckResult> {
    let mut bot = Bot::clone(&arena.contestants[0].bot);
    bot.stderr_kept = MAX_TEXT;
    let (limits, mut runner) = (bot.limits, arena.runner(CallerThread::Other));
    let result = one_move::play(&Arc::new(bot), &arena.terms.game, situation, seed, &mut runner)?;
    let mut usage = PeakUsage::default();
    usage.add(result.usage);
    let [output, stdout, stderr] =
        result.report.map(|run| [run.output, run.stdout, run.stderr].map(shown)).unwrap_or_default();
    let single = SingleMove {
        passed: result.verdict.is_ok(),
        accepted: result.verdict.clone().ok(),
        forfeit: result.verdict.err(),
        input: situation.input(),
        output,
        stdout,
        stderr,
        usage,
    };
    Ok(CheckResult { text: single.text(limits), gates: vec![single.gate()], json: serde_json::json!(single) })
}

impl SingleMove {
    fn gate(&self) -> Gate {
        let detail = match &self.forfeit {
            Some(reason) => reason.to_string(),
            None => format!(
                "the move {} is legal",
                self.accepted.as_deref().unwrap_or_default().replace('\n', ", ")
            ),
        };
        Gate::new("no forfeits", self.passed, detail)
    }

    fn text(&self, limits: MoveLimits) -> String {
        let section = |(name, text): (&str, &String)| match text.as_str() {
            "" => format!("{name}: nothing\n"),
            text => format!("{name}:\n{}", quoted(text)),
        };
        let texts = [&self.input, &self.output, &self.stdout, &self.stderr];
        let sections = ["game.in", "game.out", "standard output", "standard error"].into_iter().zip(texts);
        format!("{}\n{}", sections.map(section).collect::<String>(), describe_usage(self.usage, limits))
    }
}

fn shown(output: Output) -> String {
    let (text, kept) = (words::decode(output.bytes()), output.bytes().len());
    match output {
        Output::Data { size, .. } if size > kept as u64 => {
            format!("{text}\n({kept} of {size} bytes were kept)\n")
        }
        _ => text,
    }
}
