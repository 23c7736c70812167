//! Replies that no honest bot gives, and that a judge must survive.

use referee_record::{ForfeitKind, Json, Notation};
use serde_json::{Value, json};

pub struct Junk {
    /// Follows "on".
    pub label: &'static str,
    /// A response, or a forfeit of which the judge is told.
    pub reply: Result<Json, ForfeitKind>,
}

/// `legal` is a response that the judge takes, if one is known.
pub fn all(notation: Notation, players: usize, legal: Option<&Json>) -> Vec<Junk> {
    let mut responses = vec![
        ("an empty reply", json!("")),
        ("a word", json!("junk")),
        ("a negative number", json!("-1")),
        ("a fraction", json!("1.5")),
        ("a number out of range", json!("99999999999999999999")),
        ("a huge reply", json!("9".repeat(60_000))),
        ("too many words", json!("1 1 1 1 1 1 1 1 1\n1 1 1")),
        ("characters outside ASCII", json!("²五\u{FFFD}")),
        ("quotes and control characters", json!("\"\\\0\u{1b}%s")),
    ];
    if notation == Notation::Json {
        responses.extend([
            ("null", Value::Null),
            ("a boolean", json!(true)),
            ("a JSON number", json!(-1e30)),
            ("an empty list", json!([])),
            ("an empty object", json!({})),
        ]);
        let legal = legal.and_then(|legal| serde_json::from_str::<Value>(legal.as_str()).ok());
        let parts =
            [("parts of the wrong type", json!([null])), ("parts out of range", json!(1_000_000_000))];
        responses.extend(
            parts.into_iter().filter_map(|(label, part)| Some((label, with_parts(legal.clone()?, &part)?))),
        );
    }
    let mut all =
        Vec::from_iter(responses.into_iter().map(|(label, it)| Junk { label, reply: Ok(Json::of(&it)) }));
    if players > 2 {
        all.push(Junk { label: "a seat that is out of time", reply: Err(ForfeitKind::Time) });
    }
    all
}

/// A list or an object, with `part` in place of each of its values.
fn with_parts(mut whole: Value, part: &Value) -> Option<Value> {
    match &mut whole {
        Value::Array(items) => items.fill(part.clone()),
        Value::Object(fields) => fields.values_mut().for_each(|value| *value = part.clone()),
        _ => return None,
    }
    Some(whole)
}
