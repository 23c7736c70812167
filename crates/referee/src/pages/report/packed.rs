//! A game in the compact form from which the page replays it.

use referee_record::{Evidence, Forfeit, ForfeitKind, GameRecord, Json, Move};
use serde::Serialize;

use crate::extras::GameExtras;
use crate::extras::page_data::MoveNotes;
use crate::picture::Picture;

/// The id, the moves, the forfeits, what was shown before the first move, the scores, and the rules' notes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackedReplay<'a>(
    &'a str,
    Vec<PackedMove<'a>>,
    Vec<ShownForfeit<'a>>,
    Option<Picture>,
    Vec<String>,
    Option<MoveNotes>,
);

/// The seat, the move, its time in ms, its memory in KiB, and more if there is more.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum PackedMove<'a> {
    Short(usize, &'a str, f64, u64),
    Long(usize, &'a str, f64, u64, Box<Exchange<'a>>),
}

/// What a move may have besides its text and its cost.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Exchange<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    debug: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    display: Option<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct ShownForfeit<'a> {
    by: &'a str,
    kind: ForfeitKind,
    detail: &'a str,
    /// The number of moves before it.
    after_moves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<&'a str>,
    /// The reply that the judge refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    response: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    judge_stderr: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<&'a Evidence>,
}

pub fn replay<'a>(game: &'a GameRecord, extras: Option<&dyn GameExtras>) -> PackedReplay<'a> {
    PackedReplay(
        &game.id,
        game.moves.iter().map(|played| packed_move(played, game)).collect(),
        game.forfeits.iter().map(|forfeit| shown_forfeit(forfeit, game)).collect(),
        game.display.as_ref().map(Picture::of),
        game.scores.iter().map(Json::text).collect(),
        extras.map(|extras| extras.move_notes(&game.moves)),
    )
}

fn packed_move<'a>(played: &'a Move, game: &GameRecord) -> PackedMove<'a> {
    let Move { by, text, time_ms, memory_kib, stderr, label, request, debug, display } = played;
    let seat = game.names().iter().position(|seated| seated == by).unwrap_or(0);
    if request.is_none() && debug.is_none() && display.is_none() && stderr.is_empty() {
        return PackedMove::Short(seat, text, *time_ms, *memory_kib);
    }
    let exchange = Exchange {
        label: label.as_deref(),
        request: request.as_deref(),
        debug: debug.as_deref(),
        display: display.as_ref().map(Picture::of),
        stderr: unless_empty(stderr),
    };
    PackedMove::Long(seat, text, *time_ms, *memory_kib, Box::new(exchange))
}

fn shown_forfeit<'a>(forfeit: &'a Forfeit, game: &'a GameRecord) -> ShownForfeit<'a> {
    let refused = game.move_behind(forfeit);
    ShownForfeit {
        by: &forfeit.by,
        kind: forfeit.kind,
        detail: &forfeit.detail,
        after_moves: game.moves_before(forfeit),
        request: refused.map_or(&forfeit.request, |played| &played.request).as_deref(),
        response: refused.map(|played| played.text.as_str()),
        judge_stderr: unless_empty(&forfeit.judge_stderr),
        evidence: forfeit.evidence.as_ref(),
    }
}

fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}
