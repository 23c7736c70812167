//! The files through which a bot plays.

use std::path::Path;

use referee_common::file_names;
use serde::{Deserialize, Serialize};

const MAX_NAME_BYTES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveFiles {
    pub input: String,
    pub output: String,
    /// Whether the other files that a bot writes last until its game ends.
    pub keep: bool,
}

impl Default for MoveFiles {
    fn default() -> MoveFiles {
        MoveFiles { input: "game.in".into(), output: "game.out".into(), keep: false }
    }
}

impl MoveFiles {
    /// Why the two names cannot be used, if they cannot.
    pub fn problem(&self) -> Option<String> {
        let is_plain = |name: &&str| {
            (1..=MAX_NAME_BYTES).contains(&name.len())
                && !name.contains(|c: char| c == '/' || c.is_control())
                && file_names::suits_windows(name.as_bytes())
        };
        match self.names().into_iter().find(|name| !is_plain(name)) {
            Some(name) => Some(format!("{name:?} is not a plain file name, such as \"input.txt\"")),
            None if self.input.eq_ignore_ascii_case(&self.output) => {
                Some("`input` and `output` must be two different files".into())
            }
            None => None,
        }
    }

    pub fn names(&self) -> [&str; 2] {
        [&self.input, &self.output]
    }

    /// Whether a part of the path has one of the two names, in any letter case.
    pub fn is_in_path(&self, path: &Path) -> bool {
        path.iter().any(|part| self.names().iter().any(|name| part.eq_ignore_ascii_case(name)))
    }
}
