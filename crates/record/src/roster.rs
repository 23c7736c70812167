//! Who is in the class, and which submission is whose.

use serde::{Deserialize, Serialize};

use crate::contestant::Contestant;
use crate::is_default;
use crate::manifest::Manifest;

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
    /// Their name in public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<String>,
    /// The name of their submission. Without one they are absent.
    pub contestant: Option<String>,
}

impl Manifest {
    /// Whose submission it is, on the roster.
    pub fn student(&self, contestant: &str) -> Option<&Student> {
        self.roster
            .as_ref()?
            .students
            .iter()
            .find(|student| student.contestant.as_deref() == Some(contestant))
    }

    /// Those on the roster who have no submission.
    pub fn absent(&self) -> impl Iterator<Item = &Student> {
        self.roster.iter().flat_map(|roster| &roster.students).filter(|student| student.contestant.is_none())
    }

    /// The id from the platform's download, or else from the roster.
    pub fn id_of<'a>(&'a self, who: &'a Contestant) -> Option<&'a str> {
        who.id.as_deref().or_else(|| Some(&self.student(&who.name)?.id))
    }
}
