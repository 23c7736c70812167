//! A TOML document, whose errors name their line, their key and the fix.

use std::fmt::Display;
use std::path::Path;

use referee_common::{Error, Result, text};
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

pub type TomlValue<'a> = Spanned<DeValue<'a>>;

/// How serde's name for a kind of value begins, and what a user would call that kind.
const KINDS: [(&str, &str); 5] = [
    ("a string", "text in quotes"),
    ("path string", "a path in quotes"),
    ("a boolean", "true or false, without quotes"),
    ("a sequence", "a list, such as [\"a\", \"b\"]"),
    ("a map", "a table, such as [KEY]"),
];

pub struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    pub root: TomlValue<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(path: &'a Path, text: &'a str) -> Result<Document<'a>> {
        match DeTable::parse(text) {
            Ok(root) => Ok(Document {
                path,
                text,
                root: Spanned::new(root.span(), DeValue::Table(root.into_inner())),
            }),
            Err(error) => Err(syntax_error(path, text, &error)),
        }
    }

    /// Reads the value that stands under these keys. A number is given to `T` as its text, like the value of a flag.
    /// `other_keys` may stand in that value too, and the caller has taken them out.
    pub fn read<T: DeserializeOwned>(
        &self,
        keys: &[&str],
        mut value: TomlValue,
        other_keys: &[&str],
    ) -> Result<T> {
        write_numbers_as_text(value.get_mut());
        serde_path_to_error::deserialize(ValueDeserializer::from(value)).map_err(|error| {
            let inner_keys = error.path().iter().filter_map(|segment| match segment {
                Segment::Map { key } => Some(key.as_str()),
                _ => None,
            });
            self.reword(
                &Vec::from_iter(keys.iter().copied().chain(inner_keys)),
                error.inner().message(),
                other_keys,
            )
        })
    }

    /// What is wrong with the value under these keys.
    pub fn error(&self, keys: &[&str], problem: impl Display) -> Error {
        let key = text::plain(keys.last().unwrap_or(&""));
        error_at(self.path, self.text, self.offset_of(keys), &format!("{key}: {problem}"))
    }

    /// The file and the line of the value under these keys.
    pub fn place_of(&self, keys: &[&str]) -> String {
        place_at(self.path, self.text, self.offset_of(keys))
    }

    /// The last of these keys is none of the `known` ones.
    fn unknown_key(&self, keys: &[&str], known: &[&str]) -> Error {
        let key = keys.last().unwrap_or(&"");
        let nearest = text::nearest(key, known.iter().copied()).unwrap_or_default();
        let known = known.join(", ");
        let message = format!(
            "unknown key {key:?}; did you mean {nearest:?}? The keys that may stand here are {known}"
        );
        error_at(self.path, self.text, self.offset_of(keys), &message)
    }

    /// Puts a message of serde's into a user's words.
    fn reword(&self, keys: &[&str], message: &str, other_keys: &[&str]) -> Error {
        let expected = message.rsplit_once(", expected ").map_or("", |(_, expected)| expected);
        if message.starts_with("unknown field ") {
            let fields = expected.split('`').skip(1).step_by(2);
            return self.unknown_key(keys, &Vec::from_iter(fields.chain(other_keys.iter().copied())));
        }
        let kind =
            KINDS.iter().find(|(name, _)| message.starts_with("invalid ") && expected.starts_with(name));
        match kind {
            Some((_, kind)) => {
                self.error(keys, format!("expected {}", kind.replace("KEY", &text::plain(&keys.join(".")))))
            }
            None => self.error(keys, message),
        }
    }

    /// Where the innermost of these keys is written.
    fn offset_of(&self, keys: &[&str]) -> usize {
        let mut offset = 0;
        let mut value = &self.root;
        for &key in keys {
            let entry = value.get_ref().as_table().and_then(|table| table.get_key_value(key));
            let Some((written_key, inner)) = entry else { break };
            offset = written_key.span().start;
            value = inner;
        }
        offset
    }
}

/// Undoes what editors and web pages do to a text, except between quotes.
pub fn clean(saved: &str) -> String {
    let saved = saved.trim_end_matches('\x1A');
    let mut cleaned = String::new();
    for token in toml_parser::Source::new(saved).lex() {
        let written = &saved[token.span().start()..token.span().end()];
        let is_quoted = token.kind().encoding().is_some();
        cleaned += &if is_quoted { written.into() } else { text::with_plain_spaces(written) };
    }
    cleaned
}

/// The error is a number that JSON does not have.
pub fn to_json(value: &DeValue) -> Result<serde_json::Value, String> {
    match value {
        DeValue::String(text) => Ok(text.as_ref().into()),
        DeValue::Boolean(value) => Ok((*value).into()),
        DeValue::Datetime(time) => Ok(time.to_string().into()),
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, inner)| Ok((key.get_ref().clone(), to_json(inner.get_ref())?))).collect()
        }
        DeValue::Integer(_) | DeValue::Float(_) => {
            let number = number_as_text(value).unwrap_or_default();
            serde_json::from_str(number.trim_start_matches('+'))
                .map_err(|_| format!("JSON has no number {number}"))
        }
    }
}

fn write_numbers_as_text(value: &mut DeValue) {
    if let Some(text) = number_as_text(value) {
        *value = DeValue::String(text.into());
    }
    match value {
        DeValue::Array(items) => items.iter_mut().for_each(|item| write_numbers_as_text(item.get_mut())),
        DeValue::Table(table) => {
            table.iter_mut().for_each(|(_, inner)| write_numbers_as_text(inner.get_mut()))
        }
        _ => {}
    }
}

/// A whole number is written in decimal. Any other keeps its digits, so the seeds 1.5 and 1.50 differ.
fn number_as_text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::Integer(number) => {
            let decimal = i128::from_str_radix(number.as_str(), number.radix());
            Some(decimal.map_or(number.as_str().into(), |decimal| decimal.to_string()))
        }
        DeValue::Float(number) => Some(number.as_str().into()),
        _ => None,
    }
}

fn place_at(path: &Path, text: &str, offset: usize) -> String {
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    format!("{}, line {line}", path.display())
}

fn error_at(path: &Path, text: &str, offset: usize, message: &str) -> Error {
    Error::Input(format!("{}: {message}", place_at(path, text, offset)))
}

fn syntax_error(path: &Path, text: &str, error: &toml::de::Error) -> Error {
    let offset = error.span().map_or(0, |span| span.start);
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or("").trim();
    let advice = match line {
        _ if line.contains(['“', '”', '‘', '’']) => "; use straight quotes",
        _ if line.contains('\\') => "; write paths with /",
        _ => "",
    };
    error_at(path, text, offset, &format!("{}{advice}\n    {}", error.message(), text::shorten(line, 100)))
}
