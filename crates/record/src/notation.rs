//! How a game's requests and responses are written in its record.

use referee_common::text;
use serde_json::Value;

use crate::terms::{GameKind, ProtocolKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// Responses as text, and no requests: a built-in game gives those again from the moves.
    MovesOnly,
    /// A string as it is, and any other value as JSON.
    Text,
    Json,
}

impl Notation {
    pub fn of(game: &GameKind) -> Notation {
        match game.judge().map(|judge| judge.bots) {
            None => Notation::MovesOnly,
            Some(ProtocolKind::Files) => Notation::Text,
            Some(ProtocolKind::Botzone) => Notation::Json,
        }
    }

    pub fn write_request(self, request: &Value) -> Option<String> {
        (self != Notation::MovesOnly).then(|| self.write_response(request))
    }

    pub fn write_response(self, response: &Value) -> String {
        match self {
            Notation::MovesOnly | Notation::Text => text::of_json(response),
            Notation::Json => response.to_string(),
        }
    }

    /// `None` if the text is not in this notation.
    pub fn read_response(self, text: &str) -> Option<Value> {
        match self {
            Notation::MovesOnly | Notation::Text => Some(text.into()),
            Notation::Json => serde_json::from_str(text).ok(),
        }
    }
}
