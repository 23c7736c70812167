//! The languages, as rows of data.

mod placeholders;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use referee_common::text;
use referee_record::Language;

pub use placeholders::{PLACEHOLDERS, Placeholders};

#[derive(Clone)]
pub struct Languages {
    rows: Vec<Language>,
    /// The names of the rows that a tournament file has changed or added.
    changed: Vec<String>,
}

impl Default for Languages {
    fn default() -> Languages {
        let mut file: BTreeMap<String, Vec<Language>> =
            toml::from_str(include_str!("languages.toml")).expect("the embedded languages are valid");
        Languages { rows: file.remove("language").unwrap_or_default(), changed: Vec::new() }
    }
}

impl Languages {
    /// The usual rows, with these in place of the rows of the same names.
    pub fn with(changes: &[Language]) -> Languages {
        let mut languages = Languages::default();
        for row in changes {
            *languages.row_mut(&row.name) = row.clone();
        }
        languages
    }

    /// The row of this name, to be changed; it is added if it is new. A `like` row with no extra
    /// file extension is dropped, so that only the changed commands are tried.
    pub fn row_mut(&mut self, name: &str) -> &mut Language {
        self.changed.push(name.into());
        self.rows.retain(|row| row.like.as_deref() != Some(name) || row.extensions.len() > 1);
        let at = self.rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            self.rows.insert(0, Language { name: name.into(), ..Language::default() });
            0
        });
        &mut self.rows[at]
    }

    pub fn changes(&self) -> Vec<Language> {
        self.rows.iter().filter(|row| self.changed.contains(&row.name)).cloned().collect()
    }

    /// The rows that are not dialects.
    pub fn main_rows(&self) -> impl Iterator<Item = &Language> {
        self.rows.iter().filter(|row| row.like.is_none())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.main_rows().map(|row| row.name.as_str())
    }

    /// The rows to try for a file, in order. Letter case matters only where it tells two rows apart.
    pub fn for_file(&self, path: &Path) -> Vec<&Language> {
        let Some(ending) = path.extension().and_then(OsStr::to_str) else { return Vec::new() };
        let with = |ending: &str| -> Vec<&Language> {
            self.rows.iter().filter(|row| row.extensions.iter().any(|known| known == ending)).collect()
        };
        Some(with(ending)).filter(|rows| !rows.is_empty()).unwrap_or_else(|| with(&ending.to_lowercase()))
    }

    pub fn knows(&self, path: &Path) -> bool {
        !self.for_file(path).is_empty()
    }

    /// Such as ".c, .cpp, .pas".
    pub fn endings(&self) -> String {
        text::list(self.main_rows().map(|row| format!(".{}", row.extensions[0])))
    }
}

pub fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|ending| {
        ["h", "hh", "hpp", "hxx", "inc"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    })
}
