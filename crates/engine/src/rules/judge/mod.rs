//! Rules that an organizer's judge holds. The judge is started once a turn with the whole log, in
//! Botzone's protocol.

mod answer;
mod log;

use std::collections::BTreeMap;
use std::sync::Arc;

use referee_common::{Error, Result, text};
use referee_games::Foul;
use referee_record::{ForfeitKind, Json, JudgeTerms, Seat, Usage};
use serde::Serialize;

pub use answer::JudgeAnswer;
use log::JudgeLog;

use super::{JudgeFailure, NextStep, Rules, Turn};
use crate::bot::{Bot, BotRun};
use crate::runner::Runner;

/// A game is too long once the judge's own answers pass this.
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// A seat pads if its responses pass this many bytes, and are this many times those of every other seat.
const PADDING_BYTES: usize = 16 << 10;
const PADDING_TIMES: usize = 8;
/// The most characters that a forfeit keeps of the input on which the judge failed.
const MAX_KEPT_INPUT: usize = 8 << 20;

pub struct JudgeRules {
    judge: Arc<Bot>,
    max_turns: u32,
    seed: u64,
    /// The judge's first answer may replace it.
    pub initdata: Json,
    /// If it is set, a game is also too long once the judge's input passes this many bytes.
    pub max_input_bytes: Option<usize>,
    /// The judge's answers and the seats' responses so far, in turn.
    log: JudgeLog,
    turns: u32,
    answer_bytes: usize,
    response_bytes: BTreeMap<Seat, usize>,
    /// This turn's responses so far, as the log will hold them.
    responses: BTreeMap<Seat, Json>,
}

/// One answer or one response in the log.
#[derive(Serialize)]
struct LogEntry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<&'a Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response: Option<&'a Json>,
    verdict: &'static str,
    /// In milliseconds.
    time: u64,
    /// In MiB.
    memory: u64,
}

impl JudgeRules {
    pub fn new(judge: Arc<Bot>, terms: &JudgeTerms, seed: u64) -> JudgeRules {
        JudgeRules {
            judge,
            max_turns: terms.max_turns,
            seed,
            initdata: Json::of(&terms.initdata),
            max_input_bytes: None,
            log: JudgeLog::new(),
            turns: 0,
            answer_bytes: 0,
            response_bytes: BTreeMap::new(),
            responses: BTreeMap::new(),
        }
    }

    /// The judge's input, with `latest` at the end of the log.
    fn input(&mut self, latest: &str) -> &str {
        self.log.input(latest, &self.initdata)
    }

    fn run_judge(&mut self, runner: &mut Runner, latest: &str) -> Result<BotRun> {
        self.judge.run(runner, self.log.input(latest, &self.initdata), self.seed, self.judge.limits.time_ms)
    }

    fn failure(&mut self, seats: Vec<Seat>, reason: String, latest: &str) -> Turn {
        let input = text::shorten(self.input(latest), MAX_KEPT_INPUT);
        NextStep::JudgeFailed(JudgeFailure { seats, reason, input }).into()
    }

    /// A judge that repeats responses can be pushed past any of its bounds by one seat's padding, and not
    /// only on that seat's turn. If a seat has padded, the `passed` bound is its fault.
    fn blame_padding(&mut self, passed: &str, latest: &str) -> Option<Turn> {
        let (&seat, &most) = self.response_bytes.iter().max_by_key(|(_, bytes)| **bytes)?;
        let next =
            self.response_bytes.iter().filter(|(other, _)| **other != seat).map(|(_, bytes)| *bytes).max()?;
        if most <= PADDING_BYTES.max(next * PADDING_TIMES) {
            return None;
        }
        let reason =
            format!("{passed}, after {most} bytes of responses from this bot and {next} from the other");
        Some(self.failure(vec![seat], reason, latest))
    }

    /// Finds out whose response made the judge fail. Where two seats responded together, the judge is
    /// tried with each response in both seats. If neither response fails alone, blame both.
    fn seats_to_blame(&mut self, runner: &mut Runner, responses: &BTreeMap<Seat, Json>) -> Result<Vec<Seat>> {
        let mut blamed = Vec::new();
        if responses.len() > 1 {
            for (&seat, response) in responses {
                let in_every_seat = by_seat(responses.keys().map(|seat| (seat, response)));
                if read_answer(&self.run_judge(runner, &in_every_seat)?).is_err() {
                    blamed.push(seat);
                }
            }
        }
        Ok(if blamed.is_empty() { responses.keys().copied().collect() } else { blamed })
    }
}

/// The text of an object whose keys are seats.
fn by_seat<'a>(responses: impl Iterator<Item = (&'a Seat, &'a Json)>) -> String {
    Json::of(&BTreeMap::from_iter(responses.map(|(seat, response)| (seat.0, response)))).as_str().into()
}

fn passed_a_limit(run: &BotRun) -> bool {
    let limits = [ForfeitKind::Time, ForfeitKind::Memory, ForfeitKind::BadOutput];
    run.output.as_ref().is_err_and(|reason| limits.contains(&reason.kind))
}

fn read_answer(run: &BotRun) -> Result<JudgeAnswer, String> {
    JudgeAnswer::parse(run.output.as_ref().map_err(|reason| reason.detail.clone())?)
}

impl Rules for JudgeRules {
    fn next_turn(&mut self, runner: &mut Runner) -> Result<Turn> {
        let (responses, is_first_turn) = (std::mem::take(&mut self.responses), self.turns == 0);
        let latest = if is_first_turn { String::new() } else { by_seat(responses.iter()) };
        if self.answer_bytes > MAX_ANSWER_BYTES {
            let passed = format!("wrote more than {} MiB in this game", MAX_ANSWER_BYTES >> 20);
            return Ok(self.blame_padding(&passed, &latest).unwrap_or(NextStep::TooLong.into()));
        }
        if self.max_input_bytes.is_some_and(|most| self.input(&latest).len() > most) {
            return Ok(NextStep::TooLong.into());
        }
        let run = self.run_judge(runner, &latest)?;
        let JudgeAnswer { whole, display, mut initdata, mut step } = match read_answer(&run) {
            Ok(answer) => answer,
            Err(reason) if is_first_turn => {
                let input = self.input(&latest).trim_end();
                return Err(Error::Machine(format!(
                    "the judge failed before any reply: {reason}\nIts input was: {input}"
                )));
            }
            Err(reason) => {
                if passed_a_limit(&run)
                    && let Some(turn) = self.blame_padding(&reason, &latest)
                {
                    return Ok(turn);
                }
                let seats = self.seats_to_blame(runner, &responses)?;
                return Ok(self.failure(seats, reason, &latest));
            }
        };
        if !is_first_turn {
            initdata = None;
            self.log.push(&latest);
        } else if let Some(drawn) = &initdata {
            self.initdata = drawn.clone();
        }
        let Usage { time_ms, memory_kib } = run.usage();
        let entry = LogEntry {
            output: Some(&whole),
            response: None,
            verdict: "OK",
            time: time_ms as u64,
            memory: memory_kib >> 10,
        };
        self.log.push(Json::of(&entry).as_str());
        self.answer_bytes += whole.as_str().len();
        self.turns += 1;
        if matches!(step, NextStep::Ask(_)) && self.turns > self.max_turns {
            step = NextStep::TooLong;
        }
        Ok(Turn { step, display, initdata })
    }

    fn confirm(&self) -> Result<()> {
        self.judge.check_files()
    }

    fn accept(&mut self, seat: Seat, response: Json, usage: Usage) -> Result<Json, Foul> {
        *self.response_bytes.entry(seat).or_default() += response.as_str().len();
        let (time, memory) = (usage.time_ms.round() as u64, usage.memory_kib >> 10);
        let entry = LogEntry { output: None, response: Some(&response), verdict: "OK", time, memory };
        self.responses.insert(seat, Json::of(&entry));
        Ok(response)
    }
}
