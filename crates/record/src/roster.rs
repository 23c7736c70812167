//! Who is in the class, and which submission is whose.

use referee_common::names::NormalName;
use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// Of the sheet that it was read from.
    pub hash: String,
    pub students: Vec<Student>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// Such as their email address or their login.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_ids: Vec<String>,
    /// Their name in public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<String>,
    /// All members of a team have one submission.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<String>,
    /// The name of their submission. Without one they are absent.
    pub contestant: Option<String>,
}

impl Student {
    /// Whether the word is their id, their name or their team's.
    pub fn goes_by(&self, word: &str) -> bool {
        let name = NormalName::of(word);
        self.id == word
            || std::iter::once(&self.name).chain(&self.team).any(|own| NormalName::of(own).is_same(&name))
    }
}
