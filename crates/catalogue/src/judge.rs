//! The judge's side of the protocol in docs/reference/judges.md, for a judge that is written in Rust.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};

use referee_record::{Adjudication, KEEP_RUNNING, SeatTerms};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub type BySeat<T> = BTreeMap<usize, T>;

/// It judges one game of two players, and keeps that game's state from one answer to the next.
pub trait Judge {
    /// Takes the replies to its last answer. The first call has none.
    fn answer(&mut self, replies: BySeat<SeatReply>) -> ShippedAnswer;
}

/// What a judge knows before the game.
pub struct GameSetting {
    pub initdata: String,
    pub seats: [SeatTerms; 2],
    pub adjudication: Adjudication,
}

#[derive(Deserialize)]
pub struct SeatReply {
    pub response: String,
    /// The milliseconds that its clock has left.
    pub clock: Option<u64>,
}

#[derive(Default, Serialize)]
pub struct ShippedAnswer {
    pub command: AnswerCommand,
    pub content: BySeat<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub setup: bool,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub until: BySeat<&'static str>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub choices: BySeat<Vec<OfferedChoice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<Value>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub views: BySeat<Value>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub labels: BySeat<String>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub record_as: BySeat<String>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub illegal: BySeat<String>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub bad_options: BySeat<BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "BySeat::is_empty")]
    pub stats: BySeat<BTreeMap<&'static str, f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initdata: Option<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AnswerCommand {
    #[default]
    Request,
    Finish,
}

#[derive(Default, Serialize)]
pub struct OfferedChoice {
    #[serde(rename = "move")]
    pub reply: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[usize; 2]>,
}

impl ShippedAnswer {
    /// Adds a request. The last line of its reply starts with `until`.
    pub fn ask(&mut self, seat: usize, request: String, until: &'static str) {
        self.content.insert(seat, request.into());
        self.until.insert(seat, until);
    }

    pub fn finish(scores: [f64; 2]) -> ShippedAnswer {
        let number = |score: f64| if score.fract() == 0.0 { Value::from(score as i64) } else { score.into() };
        let content = scores.into_iter().map(number).enumerate().collect();
        ShippedAnswer { command: AnswerCommand::Finish, content, ..ShippedAnswer::default() }
    }

    /// The end of a game in which these seats broke the rules, each in this way.
    pub fn forfeit(illegal: BySeat<String>) -> ShippedAnswer {
        let scores = [0, 1].map(|seat| f64::from(!illegal.contains_key(&seat)));
        ShippedAnswer { illegal, ..ShippedAnswer::finish(scores) }
    }
}

#[derive(Deserialize)]
struct FirstInput {
    log: Vec<Value>,
    #[serde(default)]
    settings: GivenSettings,
    initdata: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GivenSettings {
    seats: [SeatTerms; 2],
    adjudication: Adjudication,
}

/// Answers each line of the input, until that ends. The first line holds the game so far.
pub fn serve(
    input: impl BufRead,
    mut output: impl Write,
    start: impl FnOnce(GameSetting) -> Result<Box<dyn Judge>, String>,
) -> Result<(), String> {
    let mut lines = input.lines().map(|line| line.map_err(describe));
    let first_line = lines.next().ok_or("the judge has no input")??;
    let FirstInput { log, settings, initdata } = serde_json::from_str(&first_line).map_err(describe)?;
    let mut judge =
        start(GameSetting { initdata, seats: settings.seats, adjudication: settings.adjudication })?;
    let mut answer = judge.answer(BySeat::new());
    for replies in log.into_iter().skip(1).step_by(2) {
        answer = judge.answer(serde_json::from_value(replies).map_err(describe)?);
    }
    loop {
        // One write wakes the referee once.
        let text = format!("{}\n{KEEP_RUNNING}\n", serde_json::to_string(&answer).map_err(describe)?);
        output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(describe)?;
        let Some(line) = lines.next() else { return Ok(()) };
        answer = judge.answer(serde_json::from_str(&line?).map_err(describe)?);
    }
}

fn describe(error: impl ToString) -> String {
    error.to_string()
}

/// The start of a bot's text, in quotes, for a message.
pub fn quote(text: &str) -> String {
    format!("{:?}", referee_common::text::shorten(text.trim(), 60))
}
