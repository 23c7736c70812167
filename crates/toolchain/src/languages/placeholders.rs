//! The words in braces in a language's commands.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

/// Every placeholder that a language's row may use.
pub const PLACEHOLDERS: [&str; 11] =
    ["source", "out", "siblings", "flags", "libraries", "cache", "main", "memory", "heap", "spare", "stack"];

/// The values of the placeholders in a command.
#[derive(Clone, Default)]
pub struct Placeholders(BTreeMap<&'static str, Vec<OsString>>);

impl Placeholders {
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<OsString>) -> Placeholders {
        self.with_all(name, [value])
    }

    /// A placeholder that stands alone becomes one word for each value.
    #[must_use]
    pub fn with_all(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Placeholders {
        self.0.insert(name, values.into_iter().map(Into::into).collect());
        self
    }

    pub fn expand(&self, words: &[String]) -> Vec<OsString> {
        let whole = |word: &str| self.0.get(word.strip_prefix('{')?.strip_suffix('}')?).cloned();
        words.iter().flat_map(|word| whole(word).unwrap_or_else(|| vec![self.fill(word)])).collect()
    }

    /// A value is never searched for placeholders itself, so a file may be named `{out}.c`.
    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or(""));
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((self.0.get(name)?, rest))) {
                Some((values, rest)) => filled.extend([&*values.join(OsStr::new(" ")), rest.as_ref()]),
                None => filled.push(format!("{{{piece}")),
            }
        }
        filled
    }
}
