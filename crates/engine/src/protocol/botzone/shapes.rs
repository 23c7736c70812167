//! How a JSON message becomes a line of Botzone's simple form, and a line becomes a response.

use indexmap::IndexMap;
use referee_games::{Foul, words};
use referee_record::{Json, JudgeTerms, MessageForm};

/// The shapes of Botzone's own games: the keys of a game's first request, and those of its responses.
const USUAL: [(&[&str], &[&str]); 4] = [
    (&["x0", "y0", "x1", "y1", "x2", "y2"], &["x0", "y0", "x1", "y1", "x2", "y2"]),
    (&["x0", "y0", "x1", "y1"], &["x0", "y0", "x1", "y1"]),
    (&["block", "color"], &["block", "x", "y", "o"]),
    (&["x", "y"], &["x", "y"]),
];

/// A shape is the keys of an object, in the order in which a line gives their values.
#[derive(Default)]
pub struct LineShapes {
    /// Without any keys, a response is its line as a string.
    response: Vec<String>,
    /// Further shapes that a request may have.
    requests: Vec<Vec<String>>,
    /// Whether the first request is still to choose among the usual shapes.
    is_open: bool,
}

fn owned(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|&key| key.into()).collect()
}

impl LineShapes {
    pub fn of(judge: &JudgeTerms, form: MessageForm) -> LineShapes {
        let response = judge.simple_fields.clone();
        let requests = judge.request_fields.clone();
        LineShapes {
            is_open: form == MessageForm::SimpleWithDefaultFields && response.is_empty(),
            response,
            requests,
        }
    }

    pub fn of_fields(keys: &[&str]) -> LineShapes {
        LineShapes { response: owned(keys), ..LineShapes::default() }
    }

    pub(super) fn choose_by(&mut self, request: &Json) {
        let Some(object) = request.fields().filter(|_| std::mem::take(&mut self.is_open)) else { return };
        if let Some((request, response)) =
            USUAL.iter().find(|(keys, _)| keys.iter().all(|key| object.contains_key(*key)))
        {
            self.requests = vec![owned(request)];
            self.response = owned(response);
        }
    }

    /// An object gives its values, in the order of the longest shape that it has.
    pub(super) fn write(&self, message: &Json) -> String {
        let values = match message.fields() {
            Some(object) if self.response.is_empty() => Some(object.into_values().collect()),
            Some(object) => {
                let shapes = self.requests.iter().chain([&self.response]);
                let fitting = shapes.filter(|keys| keys.iter().all(|key| object.contains_key(key)));
                let keys = fitting.max_by_key(|keys| keys.len()).unwrap_or(&self.response);
                Some(keys.iter().filter_map(|key| object.get(key).cloned()).collect())
            }
            None => message.items(),
        };
        match values {
            Some(values) => Vec::from_iter(values.iter().map(|value| self.write(value))).join(" "),
            None if message.as_str() == "null" => String::new(),
            None => message.text(),
        }
    }

    /// Words after the last field are ignored.
    pub(super) fn read(&self, line: &str) -> Result<Json, Foul> {
        if self.response.is_empty() {
            return Ok(Json::of(line.trim()));
        } else if line.split_whitespace().count() < self.response.len() {
            let shape = self.response.join(" ");
            return Err(Foul::Malformed(format!("wrote {}; a response is \"{shape}\"", words::quote(line))));
        }
        let values = line.split_whitespace().map(number_or_string);
        Ok(Json::of(&IndexMap::<_, _>::from_iter(self.response.iter().zip(values))))
    }
}

/// A whole number may have a `+` or leading zeros, which JSON does not allow.
fn number_or_string(word: &str) -> Json {
    if let Ok(whole) = word.parse::<i64>() {
        return Json::of(&whole);
    }
    let is_number = |_: &Json| word.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    Json::parse(word, 0).ok().filter(is_number).unwrap_or_else(|| Json::of(word))
}
