//! Whose reply it was on which the judge failed.

use std::collections::BTreeMap;

use referee_common::{Result, text};
use referee_games::Foul;
use referee_record::{ForfeitKind, Json, Seat};

use super::{AnswerError, JudgeAnswer, JudgeRules, absence, by_seat, read_answer};
use crate::rules::{JudgeFailure, NextStep, Turn};
use crate::runner::Runner;

/// A seat pads if its responses pass this many bytes, and are this many times those of every other seat.
const PADDING_BYTES: usize = 16 << 10;
const PADDING_TIMES: usize = 8;
/// The most characters that a forfeit keeps of the input on which the judge failed.
const MAX_KEPT_INPUT: usize = 8 << 20;

impl JudgeRules {
    pub(super) fn failure(&mut self, seats: Vec<Seat>, reason: String, latest: &str) -> JudgeFailure {
        let given = self.process.given_while_alive().unwrap_or_else(|| self.input(latest).into());
        let input = text::shorten(&given, MAX_KEPT_INPUT);
        JudgeFailure { seats, reason, input, stderr: self.process.stderr(), goes_on: false }
    }

    /// A judge that repeats responses can be pushed past any of its bounds by one seat's padding, and not
    /// only on that seat's turn. If a seat has padded, the `passed` bound is its fault.
    pub(super) fn blame_padding(&mut self, passed: &str, latest: &str) -> Option<Turn> {
        let (&seat, &most) = self.response_bytes.iter().max_by_key(|(_, bytes)| **bytes)?;
        let next =
            self.response_bytes.iter().filter(|(other, _)| **other != seat).map(|(_, bytes)| *bytes).max()?;
        if most <= PADDING_BYTES.max(next * PADDING_TIMES) {
            return None;
        }
        let reason =
            format!("{passed}, after {most} bytes of responses from this bot and {next} from the other");
        Some(NextStep::JudgeFailed(self.failure(vec![seat], reason, latest)).into())
    }

    /// The judge has failed on these responses. Among three or more, the game goes on if the judge can do
    /// without those that are to blame.
    pub(super) fn blame(
        &mut self,
        runner: &mut Runner,
        responses: BTreeMap<Seat, Json>,
        reason: String,
    ) -> Result<JudgeFailure> {
        let seats = self.seats_to_blame(runner, &responses)?;
        let rest = without(&responses, |seat| seats.contains(seat));
        let goes_on = self.players > 2
            && !seats.is_empty()
            && seats.iter().all(|seat| !self.out.contains(seat))
            && self.would_answer(runner, &rest)?;
        let failure = self.failure(seats, reason, &by_seat(responses.iter()));
        if goes_on {
            self.process = self.process.before_last_turn(runner)?;
            self.out.extend(&failure.seats);
            self.responses = rest;
        }
        Ok(JudgeFailure { goes_on, ..failure })
    }

    /// Takes a person's reply back, if the judge has failed on it or called it illegal. The same reply twice
    /// stands, since a game may leave no other. So does any, if the judge cannot be brought back to that turn.
    pub(super) fn take_back_persons_reply(
        &mut self,
        runner: &mut Runner,
        responses: &mut BTreeMap<Seat, Json>,
        answer: &Result<JudgeAnswer, AnswerError>,
    ) -> Result<Option<NextStep>> {
        let taken_back = self.taken_back.take();
        let is_new =
            |seat: &Seat| responses.get(seat).is_some_and(|reply| Some(reply) != taken_back.as_ref());
        let Some(seat) =
            self.person.filter(|seat| !self.is_in_setup && !self.out.contains(seat)).filter(is_new)
        else {
            return Ok(None);
        };
        let foul = match answer {
            Ok(JudgeAnswer { turn, .. }) => {
                let own = turn.illegal.iter().find(|illegal| illegal.seat == seat);
                own.map(|own| format!("made a move that the judge refuses: {}", own.reason))
            }
            // How it failed is not said, since that may show what is hidden.
            Err(AnswerError::Nonsense(_)) if self.seats_to_blame(runner, responses)? == [seat] => {
                Some("gave a reply on which the judge fails".into())
            }
            _ => None,
        };
        let Some(foul) = foul else { return Ok(None) };
        let restored = self.process.before_last_turn(runner)?;
        if !restored.repeats(&self.process) {
            return Ok(None);
        }
        self.process = restored;
        self.taken_back = responses.remove(&seat);
        self.responses = std::mem::take(responses);
        Ok(Some(NextStep::AskAgain {
            seat,
            foul: Foul::Illegal(foul + ". If you give it again, you forfeit"),
        }))
    }

    /// Finds out whose response made the judge fail. Where several seats responded together, the judge is
    /// tried with each response alone: beside absent seats if it can do without them, and else in all
    /// those seats. If no response fails alone, blame the seats that are out, whose verdicts the judge may
    /// not expect, and if there are none, blame all.
    fn seats_to_blame(&mut self, runner: &mut Runner, responses: &BTreeMap<Seat, Json>) -> Result<Vec<Seat>> {
        // A turn that asks nobody skips a seat that is out, or else follows from the last replies.
        if responses.is_empty() {
            return Ok(if self.out.is_empty() {
                self.last_asked.clone()
            } else {
                self.out.iter().copied().collect()
            });
        }
        let (out, still_in): (Vec<Seat>, Vec<Seat>) =
            responses.keys().partition(|seat| self.out.contains(seat));
        let mut blamed = Vec::new();
        if responses.len() > 1 {
            let takes_absences =
                self.players > 2 && self.would_answer(runner, &without(responses, |_| true))?;
            for &seat in &still_in {
                let alone = if takes_absences {
                    without(responses, |other| *other != seat)
                } else {
                    responses.keys().map(|&other| (other, responses[&seat].clone())).collect()
                };
                if !self.would_answer(runner, &alone)? {
                    blamed.push(seat);
                }
            }
        }
        Ok([blamed, out].into_iter().find(|seats| !seats.is_empty()).unwrap_or(still_in))
    }

    /// Whether the judge would have answered, had these been the last responses.
    fn would_answer(&mut self, runner: &mut Runner, responses: &BTreeMap<Seat, Json>) -> Result<bool> {
        let mut again = self.process.before_last_turn(runner)?;
        let run = again.answer(runner, &mut self.log, &self.initdata, &by_seat(responses.iter()))?;
        Ok(read_answer(&run, self.players).is_ok())
    }
}

/// These responses, with some seats shown as out.
fn without(responses: &BTreeMap<Seat, Json>, is_out: impl Fn(&Seat) -> bool) -> BTreeMap<Seat, Json> {
    let entry = |seat, response: &Json| {
        if is_out(seat) { absence(ForfeitKind::BrokeJudge) } else { response.clone() }
    };
    responses.iter().map(|(seat, response)| (*seat, entry(seat, response))).collect()
}
