//! Reading what a judge wrote.

use referee_common::text;
use referee_games::words;
use referee_record::{Json, Seat};

use crate::rules::{IllegalMove, NextStep, Request};

/// The players of a judge's game.
const PLAYERS: usize = 2;

pub struct JudgeAnswer {
    /// All that it wrote, for the log.
    pub whole: Json,
    pub display: Option<Json>,
    pub initdata: Option<Json>,
    /// [`NextStep::Ask`] or [`NextStep::Over`].
    pub step: NextStep,
}

/// The values of an object whose keys are seats.
fn by_seat(object: Option<&Json>) -> impl Iterator<Item = (Seat, Json)> {
    let mut fields = object.and_then(Json::fields).unwrap_or_default();
    Seat::all(PLAYERS).filter_map(move |seat| Some((seat, fields.swap_remove(&seat.0.to_string())?)))
}

impl JudgeAnswer {
    /// The error is in words that follow "the judge".
    pub fn parse(output: &str) -> Result<JudgeAnswer, String> {
        let wrote = || words::quote(output);
        let whole = Json::parse(output, Json::MAX_DEPTH)
            .map_err(|error| format!("wrote {}, which {error}", wrote()))?;
        let mut fields = whole.fields().unwrap_or_default();
        let step = match fields.get("command").and_then(Json::string).as_deref() {
            Some("request") => requests(fields.get("content"))?,
            Some("finish") => ending(fields.get("content"), fields.get("illegal"))?,
            _ => {
                return Err(format!(
                    "wrote {}, whose command is neither \"request\" nor \"finish\"",
                    wrote()
                ));
            }
        };
        Ok(JudgeAnswer {
            whole,
            display: fields.swap_remove("display"),
            initdata: fields.swap_remove("initdata"),
            step,
        })
    }
}

fn requests(content: Option<&Json>) -> Result<NextStep, String> {
    let requests: Vec<Request> = by_seat(content).map(|(seat, message)| Request { seat, message }).collect();
    if requests.is_empty() {
        return Err("made a request whose content has neither \"0\" nor \"1\"".into());
    }
    Ok(NextStep::Ask(requests))
}

/// A score is a number, or a string that holds one.
fn ending(content: Option<&Json>, illegal: Option<&Json>) -> Result<NextStep, String> {
    let scores: Vec<f64> = by_seat(content)
        .filter_map(|(_, score)| score.text().parse().ok())
        .filter(|score: &f64| !score.is_nan())
        .collect();
    if scores.len() < PLAYERS {
        return Err("finished without a number for each of \"0\" and \"1\"".into());
    }
    let illegal = by_seat(illegal)
        .map(|(seat, reason)| IllegalMove { seat, reason: text::shorten(&reason.text(), 500) });
    Ok(NextStep::Over { scores, illegal: illegal.collect() })
}
