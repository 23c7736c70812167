//! A course's framework, as the manifest records it.

use std::path::{Path, PathBuf};

use referee_common::text;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameworkTerms {
    /// The hash of its files.
    pub hash: String,
    /// The program of every entry, with one for each language.
    pub main: Vec<String>,
    /// The names or globs of which an entry needs one.
    pub expects: Vec<String>,
    /// Its files that a contestant's copy replaces.
    pub editable: Vec<String>,
}

impl FrameworkTerms {
    /// Where a results folder keeps its files.
    pub fn kept_in(&self, results: &Path) -> PathBuf {
        results.join("framework").join(text::slug(self.hash.get(..12).unwrap_or("")))
    }
}
