//! A game in the compact form from which the page replays it.

use referee_record::{Evidence, ForfeitKind, GameRecord, Json, Move};
use serde::ser::{Serialize, SerializeSeq, Serializer};
use serde_json::Value;

/// The id, the moves, the forfeits, what a judge showed before the first move, and its numbers.
pub fn replay(game: &GameRecord) -> impl Serialize {
    let seat_of = |name: &str| game.names().iter().position(|&seated| seated == name).unwrap_or(0);
    let moves = game.moves.iter().map(|played| PackedMove { seat: seat_of(&played.by), played });
    let forfeits = game.forfeits.iter().map(|forfeit| PackedForfeit {
        by: &forfeit.by,
        kind: forfeit.kind,
        detail: &forfeit.detail,
        evidence: forfeit.evidence.as_ref(),
    });
    (
        &game.id,
        Vec::from_iter(moves),
        Vec::from_iter(forfeits),
        game.display.as_ref().map(Json::text),
        Vec::from_iter(game.scores.iter().map(Json::text)),
    )
}

#[derive(serde::Serialize)]
struct PackedForfeit<'a> {
    by: &'a str,
    kind: ForfeitKind,
    detail: &'a str,
    #[serde(flatten)]
    evidence: Option<&'a Evidence>,
}

struct PackedMove<'a> {
    seat: usize,
    played: &'a Move,
}

impl Serialize for PackedMove<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Move { text, time_ms, memory_kib, request, debug, display, .. } = self.played;
        let mut list = serializer.serialize_seq(None)?;
        list.serialize_element(&self.seat)?;
        list.serialize_element(text)?;
        list.serialize_element(time_ms)?;
        list.serialize_element(memory_kib)?;
        if request.is_some() || debug.is_some() || display.is_some() {
            let display = display.as_ref().map(Json::text);
            let parts = [("request", request), ("debug", debug), ("display", &display)];
            let present = parts.into_iter().filter_map(|(key, text)| Some((key, text.as_deref()?)));
            list.serialize_element(&Value::from_iter(present))?;
        }
        list.end()
    }
}
