//! Reading what a judge wrote.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use referee_common::text;
use referee_games::words;
use referee_record::{GameStats, Json, Seat, read_stats};

use crate::protocol::without_keep_running;
use crate::rules::{IllegalMove, NextStep, Request, Turn};

pub(super) const NO_SEAT: &str = "made a request whose content names no seat, such as \"0\"";

/// The most characters of a move's label.
const MAX_LABEL: usize = 100;

pub struct JudgeAnswer {
    /// All that it wrote, for the log.
    pub whole: Json,
    /// Its step is [`NextStep::Ask`] or [`NextStep::Over`].
    pub turn: Turn,
    /// The first of the organizer's options that a bot does not take.
    pub bad_option: Option<BadOption>,
}

pub struct BadOption {
    pub seat: Seat,
    pub name: String,
    pub reason: String,
}

/// In words that follow "the judge".
pub enum AnswerError {
    /// It asked or scored a seat that the game does not have, which no bot is to blame for.
    NoSuchSeat(String),
    Nonsense(String),
}

impl From<String> for AnswerError {
    fn from(reason: String) -> AnswerError {
        AnswerError::Nonsense(reason)
    }
}

/// The values of an object whose keys are seats.
fn by_seat(object: Option<&Json>, players: usize) -> impl Iterator<Item = (Seat, Json)> {
    let mut fields = object.and_then(Json::fields).unwrap_or_default();
    Seat::all(players).filter_map(move |seat| Some((seat, fields.swap_remove(&seat.0.to_string())?)))
}

impl JudgeAnswer {
    pub fn parse(output: &str, players: usize) -> Result<JudgeAnswer, AnswerError> {
        let output = without_keep_running(output);
        let wrote = || words::quote(output);
        let whole = Json::parse(output, Json::MAX_DEPTH)
            .map_err(|error| format!("wrote {}, which {error}", wrote()))?;
        let mut fields = whole.fields().unwrap_or_default();
        refuse_other_seats(fields.get("content"), players)?;
        let step = match fields.get("command").and_then(Json::string).as_deref() {
            Some("request") => requests(&fields, players)?,
            Some("finish") => ending(fields.get("content"), players)?,
            _ => {
                return Err(format!(
                    "wrote {}, whose command is neither \"request\" nor \"finish\"",
                    wrote()
                )
                .into());
            }
        };
        let illegal = by_seat(fields.get("illegal"), players)
            .map(|(seat, reason)| IllegalMove { seat, reason: text::shorten(&reason.text(), 500) });
        let labels = by_seat(fields.get("labels"), players)
            .map(|(seat, label)| (seat, text::shorten(&label.text(), MAX_LABEL)));
        let turn = Turn {
            illegal: illegal.collect(),
            views: by_seat(fields.get("views"), players).collect(),
            labels: labels.collect(),
            record_as: by_seat(fields.get("record_as"), players).collect(),
            stats: stats(fields.get("stats").filter(|_| matches!(step, NextStep::Over { .. })), players),
            display: fields.swap_remove("display"),
            initdata: fields.swap_remove("initdata"),
            answer: None,
            step,
        };
        Ok(JudgeAnswer { whole, turn, bad_option: bad_option(fields.get("bad_options"), players) })
    }
}

fn stats(object: Option<&Json>, players: usize) -> Vec<GameStats> {
    let mut all = vec![GameStats::new(); players];
    for (seat, numbers) in by_seat(object, players) {
        all[seat.0] = read_stats(&numbers);
    }
    if all.iter().all(GameStats::is_empty) { Vec::new() } else { all }
}

fn bad_option(object: Option<&Json>, players: usize) -> Option<BadOption> {
    by_seat(object, players).find_map(|(seat, reasons)| {
        let (name, reason) = reasons.fields()?.into_iter().next()?;
        Some(BadOption { seat, name, reason: text::shorten(&reason.text(), 500) })
    })
}

fn refuse_other_seats(content: Option<&Json>, players: usize) -> Result<(), AnswerError> {
    let keys = content.and_then(Json::fields).unwrap_or_default().into_keys();
    match keys.filter_map(|key| key.parse::<u32>().ok()).max() {
        Some(seat) if seat as usize >= players => Err(AnswerError::NoSuchSeat(format!(
            "names the seat \"{seat}\", but `players` is {players}; set players under [judge], or --players, to the game's number"
        ))),
        _ => Ok(()),
    }
}

fn requests(answer: &IndexMap<String, Json>, players: usize) -> Result<NextStep, String> {
    let part = |key: &str| BTreeMap::from_iter(by_seat(answer.get(key), players));
    let contents = part("content");
    let lines = part("lines");
    let until = part("until");
    let is_setup = answer.get("setup").is_some_and(|setup| setup.as_str() == "true");
    let mut choices = part("choices");
    let is_empty = answer.get("content").is_none_or(|content| ["{}", "null"].contains(&content.as_str()));
    if contents.is_empty() && !is_empty {
        return Err(NO_SEAT.into());
    }
    let request = |(seat, message)| Request {
        seat,
        message,
        // In the other protocols a judge may have its own use for this key, so what is no count is passed over.
        lines: lines.get(&seat).and_then(|count| count.text().parse().ok()).unwrap_or(1),
        until: until.get(&seat).and_then(Json::string),
        is_setup,
        choices: choices.remove(&seat),
    };
    Ok(NextStep::Ask(contents.into_iter().map(request).collect()))
}

/// A score is a number, or a string that holds one.
fn ending(content: Option<&Json>, players: usize) -> Result<NextStep, String> {
    let scores: Vec<Json> =
        by_seat(content, players).map(|(_, score)| score).filter(|it| it.number().is_some()).collect();
    if scores.len() < players {
        return Err(format!("finished without a number for each seat; `players` is {players}"));
    }
    Ok(NextStep::Over { scores })
}
