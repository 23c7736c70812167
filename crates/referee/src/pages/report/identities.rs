//! Finding students' names and ids in free text, such as a reply or an organizer's reason.

use std::collections::HashSet;
use std::ops::Range;

use referee_common::names::NormalName;

/// Shorter ones are too often something else, such as a move.
const FEWEST_BYTES: usize = 3;
const FEWEST_DIGITS: usize = 4;

/// Names and ids, in each of their spellings.
#[derive(Default)]
pub struct Identities {
    spellings: HashSet<String>,
    most_words: usize,
}

impl Identities {
    pub fn of<'a>(names_and_ids: impl IntoIterator<Item = &'a str>) -> Identities {
        let mut identities = Identities::default();
        for text in names_and_ids {
            let mut words = normal_words(text, &word_ranges(text));
            identities.most_words = identities.most_words.max(words.len());
            // The surname may come first or last.
            for _ in 0..words.len() {
                identities.spellings.insert(spelling(&words));
                words.rotate_left(1);
            }
        }
        identities
    }

    /// Whether the text holds one that is too long to be there by chance. A text of nothing but numbers holds none.
    pub fn is_any_in(&self, text: &str) -> bool {
        let is_long =
            |found: &str| found.len() >= if is_number(found) { FEWEST_DIGITS } else { FEWEST_BYTES };
        text.contains(char::is_alphabetic) && self.find(text).into_iter().any(|place| is_long(&text[place]))
    }

    /// The text with dots in place of each.
    pub fn masked(&self, text: &str) -> String {
        let mut masked = text.to_owned();
        for place in self.find(text).into_iter().rev() {
            masked.replace_range(place, "…");
        }
        masked
    }

    /// The places are in order, and do not overlap.
    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let places = word_ranges(text);
        let words = normal_words(text, &places);
        let mut found = Vec::new();
        let mut start = 0;
        while start < words.len() {
            let ends = start + 1..=words.len().min(start + self.most_words);
            let end = ends.rev().find(|&end| self.spellings.contains(&spelling(&words[start..end])));
            found.extend(end.map(|end| places[start].start..places[end - 1].end));
            start = end.unwrap_or(start + 1);
        }
        found
    }
}

#[derive(Clone, Copy, PartialEq)]
enum CharacterKind {
    /// With or without an accent.
    Latin,
    Digit,
    /// A letter of another script. Each is a word by itself, since Chinese has no spaces.
    Other,
}

/// The runs of Latin letters, and of digits.
fn word_ranges(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut last_kind = None;
    for (start, character) in text.char_indices() {
        let kind = match character {
            '0'..='9' => Some(CharacterKind::Digit),
            '\u{300}'..='\u{36F}' => last_kind,
            _ if !character.is_alphanumeric() => None,
            ..='\u{24F}' | '\u{1E00}'..='\u{1EFF}' => Some(CharacterKind::Latin),
            _ => Some(CharacterKind::Other),
        };
        let end = start + character.len_utf8();
        match (kind, words.last_mut()) {
            (None, _) => {}
            (Some(CharacterKind::Latin | CharacterKind::Digit), Some(word)) if kind == last_kind => {
                word.end = end
            }
            _ => words.push(start..end),
        }
        last_kind = kind;
    }
    words
}

fn normal_words(text: &str, words: &[Range<usize>]) -> Vec<String> {
    let normal = |word: &Range<usize>| NormalName::of(&text[word.clone()]).spellings().next();
    words.iter().map(|word| normal(word).unwrap_or_default()).collect()
}

/// The words joined, so that `AdaAsh` is `Ada Ash`. Numbers stay apart, so that `12 01` is not `1201`.
fn spelling(words: &[String]) -> String {
    words.iter().flat_map(|word| [word.as_str(), if is_number(word) { " " } else { "" }]).collect()
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_names_and_ids_are_found_in_any_spelling_and_script() {
        let identities = Identities::of(["Ada Ash", "Bo", "李 雷", "1201", "7", "Zoë", "Elm, Renée"]);
        assert_eq!(identities.masked("ADA_ASH, bo (1201) and zoë"), "…, … (…) and …");
        assert_eq!(identities.masked("抄袭了李雷的; both 12012 ada"), "抄袭了…的; both 12012 ada");
        assert_eq!(identities.masked("Renee Elm; Rene\u{301}e Elm; AshAda s1201"), "…; …; … s…");
        assert_eq!(
            ["by ada ash", "id 1201", "1201", "to 12 01", "bo 7", "e2e4"]
                .map(|text| identities.is_any_in(text)),
            [true, true, false, false, false, false]
        );
    }
}
