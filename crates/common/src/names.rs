//! Comparing the names of people and teams, which each platform writes in its own way.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A longer text is not a name, and is only compared as a whole.
const MAX_WORDS: usize = 12;

/// The same text with each accent joined to its letter. File names from macOS have them apart.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// A name without its letter case, accents and punctuation.
#[derive(Clone, Debug)]
pub struct NormalName {
    words: Vec<String>,
}

impl NormalName {
    pub fn of(name: &str) -> NormalName {
        let is_accent = |c: &char| is_combining_mark(*c) && !c.is_alphabetic();
        let letters: String = name.nfkd().filter(|c| !is_accent(c)).flat_map(char::to_lowercase).collect();
        let words = letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        NormalName { words: words.map(String::from).collect() }
    }

    /// Its words joined, starting with each in turn: `adaash` and `ashada`. Two names that share one are the same.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let starts = if self.words.len() > MAX_WORDS { 1 } else { self.words.len() };
        (0..starts).map(|start| self.words[start..].concat() + &self.words[..start].concat())
    }

    pub fn is_same(&self, other: &NormalName) -> bool {
        self.spellings().any(|own| other.spellings().any(|spelling| spelling == own))
    }

    /// Whether it is `other` with some words left out, as "Ada Ash" is "Ada Mary Ash".
    pub fn is_part_of(&self, other: &NormalName) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| other.words.contains(word))
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_same(one: &str, other: &str) -> bool {
        NormalName::of(one).is_same(&NormalName::of(other))
    }

    #[test]
    fn case_accents_punctuation_and_the_place_of_the_surname_do_not_count() {
        for other in ["Ash, Renée", "RENEE ASH", "ashrenée", "Rene\u{301}e\u{A0}Ash"] {
            assert!(are_same("Renée Ash", other), "{other}");
        }
        assert!(are_same("雷 李", "李雷"));
    }

    #[test]
    fn other_letters_or_none_make_another_name() {
        for (one, other) in [("Amy Ash", "May Ash"), ("Team 12", "Team 21"), ("🦊", "🦉"), ("राम", "रमा")]
        {
            assert!(!are_same(one, other), "{one}");
        }
    }
}
