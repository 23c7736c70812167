//! Rules that an organizer's judge holds. The judge is started once a turn with the whole log, in
//! Botzone's protocol.

mod answer;

use std::collections::BTreeMap;
use std::sync::Arc;

use referee_common::{Error, Result};
use referee_games::Foul;
use referee_record::{JudgeTerms, Seat, Usage};
use serde_json::{Value, json};

pub use answer::JudgeAnswer;

use super::{JudgeFailure, NextStep, Rules, Turn};
use crate::bot::{Bot, BotRun};
use crate::runner::Runner;

/// A log must fit among a move's files, so a game whose log passes this is ended like one that is too long.
const MAX_LOG_BYTES: usize = 8 << 20;

pub struct JudgeRules {
    judge: Arc<Bot>,
    max_turns: usize,
    seed: u64,
    initdata: Value,
    /// The judge's answers and the seats' responses, in turn.
    log: Vec<Value>,
    /// This turn's responses so far, as the log will hold them.
    responses: BTreeMap<Seat, Value>,
}

impl JudgeRules {
    pub fn new(judge: Arc<Bot>, terms: &JudgeTerms, seed: u64) -> JudgeRules {
        JudgeRules {
            judge,
            max_turns: terms.max_turns as usize,
            seed,
            initdata: terms.initdata.clone(),
            log: Vec::new(),
            responses: BTreeMap::new(),
        }
    }

    fn input(&self, log: &[Value]) -> String {
        json!({"log": log, "initdata": self.initdata}).to_string() + "\n"
    }

    fn run_judge(&self, runner: &mut Runner, input: &str) -> Result<BotRun> {
        self.judge.run(runner, input, self.seed, self.judge.limits.time_ms)
    }

    /// Finds out whose response made the judge fail. Where two seats responded together, the judge is
    /// tried with each response in both seats. If neither response fails alone, blame both.
    fn seats_to_blame(&self, runner: &mut Runner, responses: &BTreeMap<Seat, Value>) -> Result<Vec<Seat>> {
        let mut blamed = Vec::new();
        if responses.len() > 1 {
            let mut log = self.log.clone();
            for (&seat, response) in responses {
                log.pop();
                log.push(log_entry(responses.keys().map(|&seat| (seat, response))));
                if read_answer(&self.run_judge(runner, &self.input(&log))?).is_err() {
                    blamed.push(seat);
                }
            }
        }
        Ok(if blamed.is_empty() { responses.keys().copied().collect() } else { blamed })
    }
}

fn log_entry<'a>(responses: impl Iterator<Item = (Seat, &'a Value)>) -> Value {
    responses.map(|(seat, response)| (seat.0.to_string(), response.clone())).collect()
}

fn read_answer(run: &BotRun) -> Result<JudgeAnswer, String> {
    JudgeAnswer::parse(run.output.as_ref().map_err(|reason| reason.detail.clone())?)
}

impl Rules for JudgeRules {
    fn next_turn(&mut self, runner: &mut Runner) -> Result<Turn> {
        let responses = std::mem::take(&mut self.responses);
        let is_first_turn = responses.is_empty();
        if !is_first_turn {
            self.log.push(log_entry(responses.iter().map(|(&seat, response)| (seat, response))));
        }
        let input = self.input(&self.log);
        if input.len() > MAX_LOG_BYTES {
            return Ok(NextStep::TooLong.into());
        }
        let run = self.run_judge(runner, &input)?;
        let JudgeAnswer { whole, mut step } = match read_answer(&run) {
            Ok(answer) => answer,
            Err(reason) if is_first_turn => {
                let input = input.trim_end();
                return Err(Error::Machine(format!(
                    "the judge failed before any reply: {reason}\nIts input was: {input}"
                )));
            }
            Err(reason) => {
                let seats = self.seats_to_blame(runner, &responses)?;
                return Ok(NextStep::JudgeFailed(JudgeFailure { seats, reason, input }).into());
            }
        };
        let display = whole.get("display").cloned();
        let initdata = whole.get("initdata").filter(|_| is_first_turn).cloned();
        if let Some(drawn) = &initdata {
            self.initdata = drawn.clone();
        }
        let Usage { time_ms, memory_kib } = run.usage();
        self.log.push(
            json!({"output": whole, "verdict": "OK", "time": time_ms as u64, "memory": memory_kib >> 10}),
        );
        if matches!(step, NextStep::Ask(_)) && self.log.len() / 2 >= self.max_turns {
            step = NextStep::TooLong;
        }
        Ok(Turn { step, display, initdata })
    }

    fn accept(&mut self, seat: Seat, response: Value, usage: Usage) -> Result<Value, Foul> {
        let (time, memory) = (usage.time_ms.round() as u64, usage.memory_kib >> 10);
        self.responses
            .insert(seat, json!({"response": response, "verdict": "OK", "time": time, "memory": memory}));
        Ok(response)
    }
}
