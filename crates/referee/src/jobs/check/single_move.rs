//! One move on a given `game.in`, with all that the bot printed.

use std::path::Path;
use std::sync::Arc;

use referee_common::Result;
use referee_engine::Bot;
use referee_exec::{CallerThread, Output};
use referee_games::{Foul, words};
use referee_record::{ForfeitReason, GameKind, JudgeTerms, MoveFiles};
use serde::Serialize;

use super::debugger;
use crate::arena::Arena;
use crate::extras::examiner::PeakUsage;
use crate::extras::one_move::{self, MoveResult, Situation};
use crate::gates::Gate;

/// The most bytes that are kept of standard error.
const MAX_TEXT: usize = 1 << 20;

#[derive(Serialize)]
pub struct SingleMove {
    passed: bool,
    #[serde(rename = "move")]
    accepted: Option<String>,
    forfeit: Option<ForfeitReason>,
    pub input: String,
    pub output: String,
    pub stdout: String,
    pub stderr: String,
    /// The command that opens the move in gdb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gdb: Option<String>,
    #[serde(flatten)]
    pub usage: PeakUsage,
    /// `None` in a protocol without files.
    #[serde(skip)]
    pub files: Option<MoveFiles>,
    #[serde(skip)]
    if_accepted: &'static str,
}

/// A move that has been run.
pub(super) struct MoveRun {
    pub input: String,
    pub result: MoveResult,
    /// The words that follow "the move" if it is no forfeit.
    pub if_accepted: &'static str,
}

/// The arena's bot, with room for all that it prints.
pub(super) fn talkative_bot(arena: &Arena) -> Arc<Bot> {
    let mut bot = Bot::clone(&arena.contestants[0].bot);
    bot.stderr_kept = MAX_TEXT;
    Arc::new(bot)
}

pub(super) fn play(arena: &Arena, situation: &Arc<dyn Situation>, seed: u64) -> Result<MoveRun> {
    let mut runner = arena.runner(CallerThread::Other);
    let result = one_move::play(&talkative_bot(arena), &arena.terms.game, situation, seed, &mut runner)?;
    Ok(MoveRun { input: situation.input(), result, if_accepted: "is legal" })
}

/// An input for which any reply will do.
struct AnyReply(String);

impl Situation for AnyReply {
    fn input(&self) -> String {
        self.0.clone()
    }

    fn accept(&self, reply: &str) -> Result<String, Foul> {
        Ok(reply.trim().into())
    }
}

pub(super) fn play_unjudged(arena: &Arena, input: String, seed: u64) -> Result<MoveRun> {
    // The input is already in the bot's form, so the protocol must not wrap it again.
    let bots = Some(arena.terms.game.protocol()).filter(|bots| !bots.rules().has_forms).unwrap_or_default();
    let game = GameKind::Judge(Box::new(JudgeTerms { bots, ..JudgeTerms::default() }));
    let situation: Arc<dyn Situation> = Arc::new(AnyReply(input));
    let mut runner = arena.runner(CallerThread::Other);
    let result = one_move::play(&talkative_bot(arena), &game, &situation, seed, &mut runner)?;
    let unjudged = "was not put to the judge, and may be illegal: that needs a saved input, unchanged and beside its .json file";
    Ok(MoveRun { input: situation.input(), result, if_accepted: unjudged })
}

impl SingleMove {
    /// `debug_in` is where a folder for gdb is made, if the bot was built for it.
    pub(super) fn of(arena: &Arena, run: MoveRun, debug_in: Option<&Path>) -> Result<SingleMove> {
        let built = &arena.contestants[0];
        let MoveRun { input, result, if_accepted } = run;
        let gdb =
            debug_in.map(|parent| debugger::prepare(built, &input, &result.variables, parent)).transpose()?;
        let mut usage = PeakUsage::default();
        usage.add(result.usage);
        let [output, stdout, stderr] =
            result.report.map(|run| [run.output, run.stdout, run.stderr].map(shown)).unwrap_or_default();
        Ok(SingleMove {
            passed: result.verdict.is_ok(),
            accepted: result.verdict.clone().ok(),
            forfeit: result.verdict.err(),
            input,
            output,
            stdout,
            stderr,
            usage,
            gdb,
            files: arena.terms.protocol().io.is_none().then(|| built.bot.files.clone()),
            if_accepted,
        })
    }

    pub(super) fn gate(&self) -> Gate {
        let if_accepted = self.if_accepted;
        let detail = match &self.forfeit {
            Some(reason) => reason.to_string(),
            None => format!(
                "the move {} {if_accepted}",
                self.accepted.as_deref().unwrap_or_default().replace('\n', ", ")
            ),
        };
        Gate::new("no forfeits", self.passed, detail)
    }
}

fn shown(output: Output) -> String {
    let text = words::decode(output.bytes());
    let kept = output.bytes().len();
    match output {
        Output::Data { size, .. } if size > kept as u64 => {
            format!("{text}\n({kept} of {size} bytes were kept)\n")
        }
        _ => text,
    }
}
