//! Running the judge for one game: started for each turn with the whole log, or alive and given only
//! the newest responses.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use referee_common::Result;
use referee_exec::ReplyEnd;
use referee_record::{Json, KEEP_RUNNING, move_seed};

use super::log::JudgeLog;
use crate::bot::{Bot, BotCall, BotRun};
use crate::runner::{LiveSession, Runner};

pub struct JudgeProcess {
    pub judge: Arc<Bot>,
    seed: u64,
    /// See [`move_seed`].
    pub variation: u64,
    /// That with which it was last started.
    move_seed: u64,
    session: LiveSession,
    /// All that a live judge has been given since it was last started, turn by turn.
    given: Vec<String>,
    /// Of its answers in those turns.
    answer_hashes: Vec<u64>,
    /// What it has written to standard error since it was last started.
    stderr: VecDeque<u8>,
}

impl JudgeProcess {
    pub fn new(judge: Arc<Bot>, seed: u64) -> JudgeProcess {
        JudgeProcess {
            judge,
            seed,
            variation: 0,
            move_seed: 0,
            session: LiveSession::default(),
            given: Vec::new(),
            answer_hashes: Vec::new(),
            stderr: VecDeque::new(),
        }
    }

    /// Gets its answer to the `latest` responses, which are not in the log yet.
    pub fn answer(
        &mut self,
        runner: &mut Runner,
        log: &mut JudgeLog,
        initdata: &Json,
        latest: &str,
    ) -> Result<BotRun> {
        if self.session.is_alive() {
            let run = self.turn(runner, format!("{latest}\n"))?;
            if !run.has_only_exited() {
                return Ok(run);
            }
        }
        self.given.clear();
        self.answer_hashes.clear();
        self.stderr.clear();
        self.move_seed = move_seed(self.seed, &log.entry_count.to_le_bytes(), self.variation);
        let input = log.input(latest, initdata);
        if self.judge.profile.stays_alive {
            return self.turn(runner, input.into());
        }
        self.judge.run(runner, self.call(input)).inspect(|run| self.keep_stderr(run))
    }

    /// All that a live judge has been given since it was last started.
    pub fn given_while_alive(&self) -> Option<String> {
        self.judge.profile.stays_alive.then(|| self.given.concat())
    }

    pub fn stderr(&mut self) -> String {
        String::from_utf8_lossy(self.stderr.make_contiguous()).into()
    }

    fn keep_stderr(&mut self, run: &BotRun) {
        self.stderr.extend(run.report.iter().flat_map(|report| report.stderr.bytes()));
        self.stderr.drain(..self.stderr.len().saturating_sub(self.judge.stderr_kept));
    }

    /// The judge as it was before its last turn. A live judge need not be able to start from a log, so a new
    /// one is given the same turns.
    pub fn before_last_turn(&self, runner: &mut Runner) -> Result<JudgeProcess> {
        let mut again = JudgeProcess::new(self.judge.clone(), self.seed);
        again.variation = self.variation;
        again.move_seed = self.move_seed;
        for input in &self.given[..self.given.len().saturating_sub(1)] {
            again.turn(runner, input.clone())?;
        }
        Ok(again)
    }

    /// Whether it has given the answers with which `original` began. One with luck of its own has not.
    pub fn repeats(&self, original: &JudgeProcess) -> bool {
        original.answer_hashes.starts_with(&self.answer_hashes)
    }

    fn turn(&mut self, runner: &mut Runner, input: String) -> Result<BotRun> {
        let call = self.call(&input);
        let run = self.judge.turn(runner, call, &mut self.session, ReplyEnd::AfterMarker(KEEP_RUNNING));
        self.given.push(input);
        let run = run?;
        self.keep_stderr(&run);
        self.answer_hashes
            .push(BuildHasherDefault::<DefaultHasher>::new().hash_one(run.output.as_ref().ok()));
        Ok(run)
    }

    fn call<'a>(&self, input: &'a str) -> BotCall<'a> {
        BotCall {
            kept_files: &[],
            input,
            seed: self.seed,
            move_seed: self.move_seed,
            time_ms: self.judge.limits.time_ms,
            bank_ms: 0,
            clock_ms: None,
        }
    }
}
