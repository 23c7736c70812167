//! Reading what a judge wrote.

use referee_common::text;
use referee_games::words;
use referee_record::Seat;
use serde_json::Value;

use crate::rules::{IllegalMove, NextStep, Request};

/// The players of a judge's game.
const PLAYERS: usize = 2;

pub struct JudgeAnswer {
    /// All that it wrote, for the log.
    pub whole: Value,
    /// [`NextStep::Ask`] or [`NextStep::Over`].
    pub step: NextStep,
}

/// The values of an object whose keys are seats.
fn by_seat(object: &Value) -> impl Iterator<Item = (Seat, &Value)> {
    Seat::all(PLAYERS).filter_map(|seat| Some((seat, object.get(seat.0.to_string())?)))
}

impl JudgeAnswer {
    /// The error is in words that follow "the judge".
    pub fn parse(output: &str) -> Result<JudgeAnswer, String> {
        let wrote = || words::quote(output);
        let whole: Value = serde_json::from_str(output)
            .map_err(|error| format!("wrote {}, which is not one JSON value ({error})", wrote()))?;
        let step = match whole["command"].as_str() {
            Some("request") => requests(&whole)?,
            Some("finish") => ending(&whole)?,
            _ => {
                return Err(format!(
                    "wrote {}, whose command is neither \"request\" nor \"finish\"",
                    wrote()
                ));
            }
        };
        Ok(JudgeAnswer { whole, step })
    }
}

fn requests(whole: &Value) -> Result<NextStep, String> {
    let requests: Vec<Request> = by_seat(&whole["content"])
        .map(|(seat, message)| Request { seat, message: message.clone() })
        .collect();
    if requests.is_empty() {
        return Err("made a request whose content has neither \"0\" nor \"1\"".into());
    }
    Ok(NextStep::Ask(requests))
}

fn ending(whole: &Value) -> Result<NextStep, String> {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let scores: Vec<f64> = by_seat(&whole["content"]).filter_map(|(_, score)| number(score)).collect();
    if scores.len() < PLAYERS {
        return Err("finished without a number for each of \"0\" and \"1\"".into());
    }
    let illegal = by_seat(&whole["illegal"])
        .map(|(seat, reason)| IllegalMove { seat, reason: text::shorten(&text::of_json(reason), 500) });
    Ok(NextStep::Over { scores, illegal: illegal.collect() })
}
