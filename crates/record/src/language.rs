//! How one language is built and run. A manifest keeps the rows that its tournament file changed.

use std::collections::BTreeMap;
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
    /// The name and the text of each file that is put in the folder above a submission. A runtime that
    /// searches upwards for such a file stops there, and never comes to one of the machine's.
    #[serde(skip_serializing)]
    pub outer_files: BTreeMap<String, String>,
    /// Whether its files give way to another language's: to a row with the same extension, and where
    /// only the names of two files decide which is the program.
    #[serde(skip_serializing)]
    pub gives_way: bool,
    /// Such a row has no commands. The program in its files is run by the row that it is `like`.
    #[serde(skip_serializing)]
    pub container: Option<Container>,
}

/// A kind of file that holds a program, and is not a plain source.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Container {
    /// A Jupyter notebook. Its code cells are the source.
    Notebook,
    /// Compiled Java classes, with a manifest that names the one to start.
    Jar,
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
