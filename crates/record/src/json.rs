//! JSON that a bot or a judge wrote. It is kept as text, so every number keeps its digits, and a value
//! takes no more memory than its text.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// One JSON value, on one line and with no space between its parts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Box<RawValue>);

/// In words that follow "which".
#[derive(Debug)]
pub enum JsonError {
    Syntax(serde_json::Error),
    TooDeep { most: usize },
}

impl std::fmt::Display for JsonError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            JsonError::Syntax(error) => write!(f, "is not one JSON value ({error})"),
            JsonError::TooDeep { most } => write!(f, "is nested more than {most} levels deep"),
        }
    }
}

impl Json {
    /// The deepest value that a record may hold. A journal line adds three levels, and common JSON
    /// readers stop at 128.
    pub const MAX_DEPTH: usize = 120;

    /// Reads a value with at most `most` arrays and objects inside each other. Strings are written
    /// again with as few escapes as possible, and everything else stays as it is.
    pub fn parse(text: &str, most: usize) -> Result<Json, JsonError> {
        let mut rest = serde_json::from_str::<&RawValue>(text).map_err(JsonError::Syntax)?.get();
        let mut compact = String::with_capacity(rest.len());
        let mut depth = 0;
        while let Some(next) = rest.chars().next() {
            if next == '"' {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
                let string = strings.next().expect("a quote starts a string").map_err(JsonError::Syntax)?;
                compact += Json::of(&string).as_str();
                rest = &rest[strings.byte_offset()..];
                continue;
            }
            match next {
                '[' | '{' if depth == most => return Err(JsonError::TooDeep { most }),
                '[' | '{' => depth += 1,
                ']' | '}' => depth -= 1,
                _ => {}
            }
            if !next.is_ascii_whitespace() {
                compact.push(next);
            }
            rest = &rest[next.len_utf8()..];
        }
        RawValue::from_string(compact).map(Json).map_err(JsonError::Syntax)
    }

    /// Reads what a person typed. What is not JSON is a string, unless it starts like an object.
    pub fn parse_or_quote(text: &str) -> Result<Json, JsonError> {
        match Json::parse(text, Json::MAX_DEPTH) {
            Err(JsonError::Syntax(_)) if !text.starts_with('{') => Ok(Json::of(text)),
            parsed => parsed,
        }
    }

    /// A value of our own. It may hold `Json`s, which are copied as they are.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Json {
        Json(serde_json::value::to_raw_value(value).expect("our types have string keys"))
    }

    /// Its JSON text.
    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    /// `None` unless it is a string.
    pub fn string(&self) -> Option<String> {
        let inside = self.as_str().strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') { self.read_if('"') } else { Some(inside.into()) }
    }

    /// `None` unless it is an array.
    pub fn items(&self) -> Option<Vec<Json>> {
        self.read_if('[')
    }

    /// In their order. `None` unless it is an object.
    pub fn fields(&self) -> Option<IndexMap<String, Json>> {
        self.read_if('{')
    }

    /// `None` unless it is a number, or a string that holds one.
    pub fn number(&self) -> Option<f64> {
        self.text().parse().ok().filter(|number: &f64| !number.is_nan())
    }

    /// A string's own text, and the JSON text of any other value.
    pub fn text(&self) -> String {
        self.string().unwrap_or_else(|| self.as_str().into())
    }

    fn read_if<'a, T: Deserialize<'a>>(&'a self, start: char) -> Option<T> {
        if self.as_str().starts_with(start) { serde_json::from_str(self.as_str()).ok() } else { None }
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Json) -> bool {
        self.as_str() == other.as_str()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_digits_and_strings_their_value() {
        let numbers = "[0.1000000000000000055511151231257827,123456789012345678901234567890,-0,1.50,1E+400]";
        assert_eq!(Json::parse(&numbers.replace(',', " ,\r\n\t"), 1).unwrap().as_str(), numbers);
        let spaced = r#" { "\u4e94 [" : "a\/\"\\" , "b" : [ true , null ] } "#;
        assert_eq!(Json::parse(spaced, 2).unwrap().as_str(), r#"{"五 [":"a/\"\\","b":[true,null]}"#);
    }

    #[test]
    fn depth_counts_arrays_and_objects_outside_strings() {
        let nested = |depth: usize| format!("{}\"[[{{\"{}", "[".repeat(depth), "]".repeat(depth));
        assert!(Json::parse(&nested(5), 5).is_ok());
        for depth in [6, 200_000] {
            assert_eq!(
                Json::parse(&nested(depth), 5).unwrap_err().to_string(),
                "is nested more than 5 levels deep"
            );
        }
    }

    #[test]
    fn what_is_not_one_value_is_refused() {
        for text in ["", "1 2", "[1,]", "NaN", r#""\ud800""#, "\"a\nb\"", "{1:2}"] {
            assert!(matches!(Json::parse(text, 5), Err(JsonError::Syntax(_))), "{text}");
        }
    }
}
