//! The languages, as rows of data.

mod placeholders;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use referee_common::{Result, refuse, text};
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
    /// The usual rows, with the changes that a manifest records. Only what a tournament file can set is
    /// taken from those: a `warm` command, which runs outside the sandbox, is always our own.
    pub fn with(changes: &[Language]) -> Result<Languages> {
        let mut languages = Languages::default();
        for change in changes {
            if let Some(problem) = change.problem() {
                refuse!("the recorded language {:?} cannot be used: {problem}", change.name);
            }
            let Language { extensions, package, build, run, env, read, known_good, .. } = change.clone();
            let row = languages.row_mut(&change.name);
            *row = Language { extensions, package, build, run, env, read, known_good, ..row.clone() };
        }
        Ok(languages)
    }

    pub fn is_changed(&self, row: &Language) -> bool {
        self.changed.contains(&row.name)
    }

    /// Whether one of the usual rows builds or runs with this command.
    pub fn is_usual_command(command: &str) -> bool {
        let starts_with_it = |words: &[String]| words.first().is_some_and(|first| first == command);
        Languages::default().rows.iter().any(|row| starts_with_it(&row.build) || starts_with_it(&row.run))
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
        self.rows.iter().filter(|row| self.is_changed(row)).cloned().collect()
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
