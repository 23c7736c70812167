//! Who is in the class, and which submission is whose.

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
    /// Their name in public.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<String>,
    /// The name of their submission. Without one they are absent.
    pub contestant: Option<String>,
}
