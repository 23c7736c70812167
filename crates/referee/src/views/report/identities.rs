//! Finding students' names and ids in free text, such as a reply or an organizer's reason.

use std::collections::HashSet;
use std::ops::Range;

/// Shorter ones are too often something else, such as a move.
const FEWEST_BYTES: usize = 3;
const FEWEST_DIGITS: usize = 4;

/// Names and ids, each as its words in lower case.
#[derive(Default)]
pub struct Identities {
    all: HashSet<Vec<String>>,
    most_words: usize,
}

impl Identities {
    pub fn of<'a>(names_and_ids: impl IntoIterator<Item = &'a str>) -> Identities {
        let all = HashSet::from_iter(names_and_ids.into_iter().map(|text| lowercase(text, &words(text))));
        Identities { most_words: all.iter().map(Vec::len).max().unwrap_or(0), all }
    }

    /// Whether the text holds one that is too long to be there by chance.
    pub fn is_any_in(&self, text: &str) -> bool {
        self.find(text).into_iter().map(|place| &text[place]).any(|found| {
            let is_number = found.bytes().all(|byte| byte.is_ascii_digit());
            found.len() >= if is_number { FEWEST_DIGITS } else { FEWEST_BYTES }
        })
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
        let places = words(text);
        let words = lowercase(text, &places);
        let mut found = Vec::new();
        let mut start = 0;
        while start < words.len() {
            let ends = start + 1..=words.len().min(start + self.most_words);
            let end = ends.rev().find(|&end| self.all.contains(&words[start..end]));
            found.extend(end.map(|end| places[start].start..places[end - 1].end));
            start = end.unwrap_or(start + 1);
        }
        found
    }
}

/// Each run of ASCII letters and digits is a word. So is any other letter by itself, since Chinese has no spaces.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (start, character) in text.char_indices().filter(|(_, character)| character.is_alphanumeric()) {
        let end = start + character.len_utf8();
        match words.last_mut() {
            Some(word) if word.end == start && text.as_bytes()[start - 1..end].is_ascii() => word.end = end,
            _ => words.push(start..end),
        }
    }
    words
}

fn lowercase(text: &str, words: &[Range<usize>]) -> Vec<String> {
    words.iter().map(|word| text[word.clone()].to_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_names_and_ids_are_found_in_any_case_and_script() {
        let identities = Identities::of(["Ada Ash", "Bo", "李 雷", "1201", "7", "Zoë"]);
        assert_eq!(identities.masked("ADA_ASH, bo (1201) and zoë"), "…, … (…) and …");
        assert_eq!(identities.masked("抄袭了李雷的; both 12012 ada"), "抄袭了…的; both 12012 ada");
        assert_eq!(
            ["by ada ash", "1201", "bo 7", "e2e4"].map(|text| identities.is_any_in(text)),
            [true, true, false, false]
        );
    }
}
