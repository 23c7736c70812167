//! Rules that a judge holds, in Botzone's protocol.

mod answer;
mod blame;
mod log;
mod process;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use referee_common::{Error, Result, text};
use referee_games::Foul;
use referee_record::{
    Adjudication, ForfeitKind, Json, JudgeTerms, LengthBound, ProtocolKind, Seat, SeatTerms, Usage,
};
use serde::Serialize;

pub use answer::{AnswerError, JudgeAnswer};
use answer::{BadOption, NO_SEAT};
use log::JudgeLog;
use process::JudgeProcess;

use super::{NextStep, ReplyCost, Rules, Turn};
use crate::bot::{Bot, BotRun};
use crate::runner::Runner;

/// A game may have this many turns of setup for each of its `max_turns`.
const SETUPS_PER_TURN: u32 = 10;

pub struct JudgeRules {
    process: JudgeProcess,
    players: usize,
    max_turns: u32,
    settings: JudgeSettings,
    /// The judge's first answer may replace it.
    pub initdata: Json,
    /// If it is set, it is taken for the judge's first answer, and the judge is not asked for one.
    pub first_answer: Option<Json>,
    /// If it is set, a game is also too long once the judge's input passes this many bytes.
    pub max_input_bytes: Option<usize>,
    /// The seat of a person, who is asked again after a foul.
    pub person: Option<Seat>,
    /// The person's reply that has just been taken back.
    taken_back: Option<Json>,
    /// The judge's answers and the seats' responses so far, in turn.
    log: JudgeLog,
    turns: u32,
    answer_bytes: usize,
    /// How many of those turns were setups, and whether the latest was one.
    setups: u32,
    is_in_setup: bool,
    response_bytes: BTreeMap<Seat, usize>,
    /// This turn's responses so far, as the log will hold them.
    responses: BTreeMap<Seat, Json>,
    /// The seats that have forfeited, in a game that goes on.
    out: BTreeSet<Seat>,
    /// The seats of the latest turn that asked any.
    last_asked: Vec<Seat>,
}

/// The key `settings` of the judge's input.
#[derive(Serialize)]
struct JudgeSettings {
    bots: ProtocolKind,
    seats: Vec<SeatTerms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adjudication: Option<Adjudication>,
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
    /// In milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<u64>,
}

impl JudgeRules {
    pub fn new(judge: Arc<Bot>, terms: &JudgeTerms, seed: u64, initdata: Json) -> JudgeRules {
        JudgeRules {
            process: JudgeProcess::new(judge, seed),
            max_turns: terms.max_turns,
            settings: JudgeSettings {
                bots: terms.bots,
                seats: Vec::new(),
                adjudication: Some(terms.adjudication).filter(|own| *own != Adjudication::default()),
            },
            setups: 0,
            is_in_setup: false,
            players: terms.players,
            initdata,
            first_answer: None,
            out: BTreeSet::new(),
            last_asked: Vec::new(),
            max_input_bytes: None,
            person: None,
            taken_back: None,
            log: JudgeLog::new(),
            turns: 0,
            answer_bytes: 0,
            response_bytes: BTreeMap::new(),
            responses: BTreeMap::new(),
        }
    }

    /// Gives the judge other seeds for its moves, and the same `REFEREE_SEED`.
    pub(crate) fn vary_move_seeds(&mut self, variation: u64) {
        self.process.variation = variation;
    }

    /// Runs the judge for its first answer, and gives how that went, whatever it wrote.
    pub(crate) fn try_first_turn(&mut self, runner: &mut Runner) -> Result<BotRun> {
        self.process.answer(runner, &mut self.log, &self.initdata, "")
    }

    fn refuse_option(&self, BadOption { seat, name, reason }: BadOption) -> Error {
        let option = self.settings.seats.get(seat.0).and_then(|terms| terms.options.get(&name));
        let place = option.and_then(|option| option.place.as_deref()).unwrap_or("options");
        Error::Input(format!("{place}: {}", text::plain(&format!("{name}: {reason}"))))
    }

    /// Counts a turn, and says whether the game has now passed its limit on turns.
    fn count_turn(&mut self, step: &NextStep) -> bool {
        let NextStep::Ask(requests) = step else { return false };
        self.is_in_setup = requests.iter().any(|request| request.is_setup);
        self.setups += u32::from(self.is_in_setup);
        self.turns - self.setups > self.max_turns
            || self.setups > self.max_turns.saturating_mul(SETUPS_PER_TURN)
    }

    /// The judge's input, with `latest` at the end of the log.
    fn input(&mut self, latest: &str) -> &str {
        self.log.input(latest, &self.initdata)
    }
}

/// The log's entry for a seat that is out.
fn absence(kind: ForfeitKind) -> Json {
    Json::of(&LogEntry {
        output: None,
        response: Some(&Json::of(&())),
        verdict: verdict(kind),
        time: 0,
        memory: 0,
        clock: None,
    })
}

/// The text of an object whose keys are seats.
fn by_seat<'a>(responses: impl Iterator<Item = (&'a Seat, &'a Json)>) -> String {
    Json::of(&BTreeMap::from_iter(responses.map(|(seat, response)| (seat.0, response)))).as_str().into()
}

fn passed_a_limit(run: &BotRun) -> bool {
    let limits = [ForfeitKind::Time, ForfeitKind::Memory, ForfeitKind::BadOutput];
    run.output.as_ref().is_err_and(|reason| limits.contains(&reason.kind))
}

fn read_answer(run: &BotRun, players: usize) -> Result<JudgeAnswer, AnswerError> {
    JudgeAnswer::parse(run.output.as_ref().map_err(|reason| reason.detail.clone())?, players)
}

/// Botzone's word for a forfeit.
fn verdict(kind: ForfeitKind) -> &'static str {
    match kind {
        ForfeitKind::Time => "TLE",
        ForfeitKind::Memory => "MLE",
        ForfeitKind::Crash | ForfeitKind::Build | ForfeitKind::BrokeJudge => "RE",
        ForfeitKind::NoOutput | ForfeitKind::BadOutput | ForfeitKind::IllegalMove => "NJ",
    }
}

impl Rules for JudgeRules {
    fn take_seats(&mut self, seats: &[SeatTerms]) {
        self.settings.seats = seats.into();
        if !seats.iter().all(SeatTerms::is_empty) {
            self.log.settings = Some(Json::of(&self.settings));
        }
    }

    fn next_turn(&mut self, runner: &mut Runner) -> Result<Turn> {
        let mut responses = std::mem::take(&mut self.responses);
        let is_first_turn = self.turns == 0;
        let latest = if is_first_turn { String::new() } else { by_seat(responses.iter()) };
        if !responses.is_empty() {
            self.last_asked = responses.keys().copied().collect();
        }
        let too_much_output = || NextStep::TooLong(LengthBound::JudgeOutput).into();
        if self.answer_bytes > LengthBound::JUDGE_OUTPUT_MIB << 20 {
            let passed = format!("wrote more than {} MiB in this game", LengthBound::JUDGE_OUTPUT_MIB);
            return Ok(self.blame_padding(&passed, &latest).unwrap_or_else(too_much_output));
        }
        if self.max_input_bytes.is_some_and(|most| self.input(&latest).len() > most) {
            return Ok(too_much_output());
        }
        let run = match self.first_answer.take() {
            Some(answer) => BotRun { output: Ok(answer.as_str().into()), report: None },
            None => self.process.answer(runner, &mut self.log, &self.initdata, &latest)?,
        };
        let answer = read_answer(&run, self.players);
        if let Some(again) = self.take_back_persons_reply(runner, &mut responses, &answer)? {
            return Ok(again.into());
        }
        let JudgeAnswer { whole, mut turn, .. } = match answer {
            // Nobody can be out yet, so there is no seat to skip.
            Ok(JudgeAnswer { turn: Turn { step: NextStep::Ask(requests), .. }, .. })
                if is_first_turn && requests.is_empty() =>
            {
                return Ok(NextStep::JudgeFailed(self.failure(Vec::new(), NO_SEAT.into(), &latest)).into());
            }
            Ok(JudgeAnswer { bad_option: Some(option), .. }) => return Err(self.refuse_option(option)),
            Ok(answer) => answer,
            Err(AnswerError::NoSuchSeat(reason)) => return Err(Error::Input(format!("the judge {reason}"))),
            Err(AnswerError::Nonsense(reason)) if is_first_turn => {
                return Ok(NextStep::JudgeFailed(self.failure(Vec::new(), reason, &latest)).into());
            }
            Err(AnswerError::Nonsense(reason)) => {
                if passed_a_limit(&run)
                    && let Some(turn) = self.blame_padding(&reason, &latest)
                {
                    return Ok(turn);
                }
                return Ok(NextStep::JudgeFailed(self.blame(runner, responses, reason)?).into());
            }
        };
        if !is_first_turn {
            turn.initdata = None;
            self.log.push(&latest);
        } else if let Some(drawn) = &turn.initdata {
            self.initdata = drawn.clone();
        }
        let Usage { time_ms, memory_kib } = run.usage();
        let entry = LogEntry {
            output: Some(&whole),
            response: None,
            verdict: "OK",
            time: time_ms as u64,
            memory: memory_kib >> 10,
            clock: None,
        };
        self.log.push(Json::of(&entry).as_str());
        self.answer_bytes += whole.as_str().len();
        self.turns += 1;
        if self.count_turn(&turn.step) {
            turn.step = NextStep::TooLong(LengthBound::Turns);
        }
        self.out.extend(turn.illegal.iter().map(|illegal| illegal.seat));
        Ok(Turn { answer: Some(whole), ..turn })
    }

    fn confirm(&self) -> Result<()> {
        self.process.judge.check_files()
    }

    fn accept(
        &mut self,
        seat: Seat,
        response: Json,
        ReplyCost { usage, clock_ms }: ReplyCost,
    ) -> Result<Json, Foul> {
        *self.response_bytes.entry(seat).or_default() += response.as_str().len();
        let time = usage.time_ms.round() as u64;
        let memory = usage.memory_kib >> 10;
        let entry = LogEntry {
            output: None,
            response: Some(&response),
            verdict: "OK",
            time,
            memory,
            clock: clock_ms,
        };
        self.responses.insert(seat, Json::of(&entry));
        Ok(response)
    }

    fn accept_absence(&mut self, seat: Seat, kind: ForfeitKind) {
        self.responses.insert(seat, absence(kind));
        self.out.insert(seat);
    }
}
