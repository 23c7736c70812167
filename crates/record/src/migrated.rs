//! What [`migrate`](crate::migrate) writes into a manifest.

use referee_common::LocalEncoding;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// Marks a folder whose games were played under the rules of an earlier format. Resuming it removes the mark.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OlderRules {
    /// The Swiss rounds as they were played, if today's rules would draw others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swiss_rounds: Vec<Vec<PlayedPairing>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayedPairing {
    /// A bye has only the first.
    pub names: (String, Option<String>),
}

/// Marks a contestant who entered under an earlier format. The mark stays, and its kept copy may have other line ends.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MigratedEntry {
    /// An entry of this name is this contestant.
    #[serde(skip_serializing_if = "is_default")]
    pub entry_name: Option<String>,
    /// The names in its archive may have been read in this encoding.
    #[serde(skip_serializing_if = "is_default")]
    pub file_name_encoding: Option<LocalEncoding>,
}
