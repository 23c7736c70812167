//! How one language is built and run. A manifest keeps the rows that its tournament file changed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Language {
    pub name: String,
    /// If this row is a dialect, the main language. Limits and results use that name.
    pub like: Option<String>,
    /// The first is the one that the tools expect.
    pub extensions: Vec<String>,
    /// The Debian package that brings its tools.
    pub package: String,
    pub build: Vec<String>,
    pub build_env: Vec<String>,
    /// Fills `{cache}` once, with no contestant's code. Each build then gets a read-only view of it.
    pub warm: Vec<String>,
    pub run: Vec<String>,
    pub env: Vec<String>,
    pub read: Vec<PathBuf>,
    /// Sources with these extensions are added if the compiler's log holds `siblings_on`.
    pub siblings: Vec<String>,
    pub siblings_on: String,
    /// The source of a program that prints 5. If that fails too, a failure is the machine's and not a contestant's.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub known_good: String,
    /// Whether a machine may lack its tools. Its files are then of no known language.
    #[serde(skip_serializing)]
    pub optional: bool,
}

impl Language {
    /// Why this row cannot be used, if it cannot.
    pub fn problem(&self) -> Option<&'static str> {
        if self.extensions.is_empty() || self.run.is_empty() {
            Some("a new language needs extensions and run, such as run = [\"ruby\", \"{source}\"]")
        } else if self.extensions.iter().any(|ending| ending.contains(['/', '\0'])) {
            Some("an extension cannot hold a /")
        } else {
            None
        }
    }

    /// The main language's name, for a dialect too.
    pub fn family(&self) -> &str {
        self.like.as_ref().unwrap_or(&self.name)
    }
}
