//! A game in the compact form from which the page replays it.

use referee_record::{Evidence, ForfeitKind, GameRecord, Json, Move};
use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::views::picture::Picture;

/// The id, the moves, the forfeits, what a judge showed before the first move, and its numbers.
pub fn replay(game: &GameRecord) -> impl Serialize {
    let seat_of = |name: &str| game.names().iter().position(|&seated| seated == name).unwrap_or(0);
    let moves = game.moves.iter().map(|played| PackedMove { seat: seat_of(&played.by), played });
    let forfeits = game.forfeits.iter().map(|forfeit| {
        let refused = game.move_behind(forfeit);
        PackedForfeit {
            by: &forfeit.by,
            kind: forfeit.kind,
            detail: &forfeit.detail,
            request: refused.map_or(&forfeit.request, |played| &played.request).as_deref(),
            response: refused.map(|played| played.text.as_str()),
            judge_stderr: &forfeit.judge_stderr,
            evidence: forfeit.evidence.as_ref(),
        }
    });
    (
        &game.id,
        Vec::from_iter(moves),
        Vec::from_iter(forfeits),
        game.display.as_ref().map(Picture::of),
        Vec::from_iter(game.scores.iter().map(Json::text)),
    )
}

#[derive(serde::Serialize)]
struct PackedForfeit<'a> {
    by: &'a str,
    kind: ForfeitKind,
    detail: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<&'a str>,
    /// The reply that the judge refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    response: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    judge_stderr: &'a str,
    #[serde(flatten)]
    evidence: Option<&'a Evidence>,
}

/// What a move may have besides its text and its cost.
#[derive(serde::Serialize)]
struct Exchange<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    debug: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    display: Option<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<&'a str>,
}

struct PackedMove<'a> {
    seat: usize,
    played: &'a Move,
}

impl Serialize for PackedMove<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Move { text, time_ms, memory_kib, stderr, request, debug, display, .. } = self.played;
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&self.seat)?;
        list.serialize_element(text)?;
        list.serialize_element(time_ms)?;
        list.serialize_element(memory_kib)?;
        if request.is_some() || debug.is_some() || display.is_some() || !stderr.is_empty() {
            let stderr = Some(stderr.as_str()).filter(|text| !text.is_empty());
            let request = request.as_deref();
            let debug = debug.as_deref();
            list.serialize_element(&Exchange {
                request,
                debug,
                stderr,
                display: display.as_ref().map(Picture::of),
            })?;
        }
        list.end()
    }
}
