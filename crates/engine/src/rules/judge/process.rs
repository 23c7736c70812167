//! Running the judge for one game: started for each turn with the whole log, or alive and given only
//! the newest responses.

use std::sync::Arc;

use referee_common::Result;
use referee_exec::ReplyEnd;
use referee_record::Json;

use super::log::JudgeLog;
use crate::bot::{Bot, BotCall, BotRun};
use crate::protocol::KEEP_RUNNING;
use crate::runner::{LiveSession, Runner};

pub struct JudgeProcess {
    pub judge: Arc<Bot>,
    seed: u64,
    session: LiveSession,
    /// All that a live judge has been given since it was last started, turn by turn.
    given: Vec<String>,
}

impl JudgeProcess {
    pub fn new(judge: Arc<Bot>, seed: u64) -> JudgeProcess {
        JudgeProcess { judge, seed, session: LiveSession::default(), given: Vec::new() }
    }

    /// Gets its answer to the `latest` responses, which are not in the log yet.
    pub fn answer(
        &mut self,
        runner: &mut Runner,
        log: &mut JudgeLog,
        initdata: &Json,
        latest: &str,
    ) -> Result<BotRun> {
        if !self.judge.form.live {
            return self.judge.run(runner, self.call(log.input(latest, initdata)));
        }
        if self.session.is_alive() {
            let run = self.turn(runner, format!("{latest}\n"))?;
            if !run.has_only_exited() {
                return Ok(run);
            }
        }
        self.given.clear();
        self.turn(runner, log.input(latest, initdata).into())
    }

    /// The judge as it was before its last turn. A live judge need not be able to start from a log, so a new
    /// one is given the same turns.
    pub fn before_last_turn(&self, runner: &mut Runner) -> Result<JudgeProcess> {
        let mut again = JudgeProcess::new(self.judge.clone(), self.seed);
        for input in &self.given[..self.given.len().saturating_sub(1)] {
            again.turn(runner, input.clone())?;
        }
        Ok(again)
    }

    fn turn(&mut self, runner: &mut Runner, input: String) -> Result<BotRun> {
        let call = self.call(&input);
        let run = self.judge.turn(runner, call, &mut self.session, ReplyEnd::AfterMarker(KEEP_RUNNING));
        self.given.push(input);
        run
    }

    fn call<'a>(&self, input: &'a str) -> BotCall<'a> {
        BotCall { input, seed: self.seed, time_ms: self.judge.limits.time_ms, bank_ms: 0 }
    }
}
