//! A regular expression of ours, compiled when it is first used. `\w`, `\b` and `(?i)` know only ASCII.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern {
    source: Cow<'static, str>,
    regex: OnceLock<Regex>,
}

pub struct PatternMatch<'a>(Captures<'a>);

impl Pattern {
    pub const fn new(source: &'static str) -> Pattern {
        Pattern { source: Cow::Borrowed(source), regex: OnceLock::new() }
    }

    fn regex(&self) -> &Regex {
        let compile = || RegexBuilder::new(&self.source).unicode(false).build();
        self.regex.get_or_init(|| compile().expect("our own patterns are valid"))
    }

    pub fn is_in(&self, text: impl AsRef<[u8]>) -> bool {
        self.regex().is_match(text.as_ref())
    }

    pub fn find<'a>(&self, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Option<PatternMatch<'a>> {
        self.regex().captures(text.as_ref()).map(PatternMatch)
    }

    pub fn find_all<'a>(
        &self,
        text: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> impl Iterator<Item = PatternMatch<'a>> {
        self.regex().captures_iter(text.as_ref()).map(PatternMatch)
    }

    /// Each match for which `replacement` gives a text is replaced by it.
    pub fn replace_all(
        &self,
        text: &[u8],
        mut replacement: impl FnMut(&PatternMatch) -> Option<String>,
    ) -> Vec<u8> {
        let mut replaced = Vec::with_capacity(text.len());
        let mut copied = 0;
        for found in self.find_all(text) {
            if let Some(new) = replacement(&found) {
                let range = found.range();
                replaced.extend(text[copied..range.start].iter().chain(new.as_bytes()));
                copied = range.end;
            }
        }
        replaced.extend(&text[copied..]);
        replaced
    }
}

impl From<String> for Pattern {
    fn from(source: String) -> Pattern {
        Pattern { source: source.into(), regex: OnceLock::new() }
    }
}

impl<'a> PatternMatch<'a> {
    /// What a named group matched, if it took part and is UTF-8.
    pub fn group(&self, name: &str) -> Option<&'a str> {
        str::from_utf8(self.0.name(name)?.as_bytes()).ok()
    }

    pub fn range(&self) -> Range<usize> {
        self.0.get_match().range()
    }

    pub fn whole(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.0.get_match().as_bytes())
    }
}
