//! How a game's requests and responses are written in its record.

use crate::json::Json;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// Responses as text, and no requests: the game gives those again from the moves.
    MovesOnly,
    /// A string as it is, and any other value as JSON.
    Text,
    Json,
}

impl Notation {
    pub fn write_request(self, request: &Json) -> Option<String> {
        (self != Notation::MovesOnly).then(|| self.write_response(request))
    }

    /// Whether a recorded request is this one, as it was written or with its numbers in their shortest form.
    pub fn is_request(self, recorded: &str, request: &Json) -> bool {
        let as_value = || serde_json::from_str::<serde_json::Value>(request.as_str());
        self.write_request(request).is_some_and(|written| {
            written == recorded
                || as_value().is_ok_and(|value| !value.is_string() && Json::of(&value).as_str() == recorded)
        })
    }

    pub fn write_response(self, response: &Json) -> String {
        match self {
            Notation::MovesOnly | Notation::Text => response.text(),
            Notation::Json => response.as_str().into(),
        }
    }

    /// `None` if the text is not in this notation.
    pub fn read_response(self, text: &str) -> Option<Json> {
        match self {
            Notation::MovesOnly | Notation::Text => Some(Json::of(text)),
            Notation::Json => Json::parse(text, usize::MAX).ok(),
        }
    }
}
