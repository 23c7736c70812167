//! Values that a manifest may state where the referee would otherwise work them out.

use referee_common::LocalEncoding;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// Who met in a round.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StatedPairing {
    /// A bye has only the first.
    pub names: (String, Option<String>),
}

/// How to know a contestant's entry and its kept copy again. It stays through every resume.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatedEntry {
    /// An entry of this name is this contestant.
    #[serde(skip_serializing_if = "is_default")]
    pub entry_name: Option<String>,
    /// The names in its archive may have been read in this encoding.
    #[serde(skip_serializing_if = "is_default")]
    pub file_name_encoding: Option<LocalEncoding>,
    /// Whether git may have converted the line ends of its kept copy.
    #[serde(skip_serializing_if = "is_default")]
    pub line_ends_may_differ: bool,
}
