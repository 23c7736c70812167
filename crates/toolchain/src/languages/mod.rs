//! The languages, as rows of data.

mod placeholders;
pub mod python;
pub mod second_tries;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use referee_common::{Result, System, refuse, text};
use referee_record::{Container, Language, Manifest};

pub use placeholders::{PLACEHOLDERS, Placeholders};

#[derive(Clone)]
pub struct Languages {
    rows: Vec<Language>,
    /// The names of the rows that a tournament file has changed or added.
    changed: Vec<String>,
    /// The virtual or conda environment whose interpreter is used in place of the one on `PATH`.
    pub python_environment: Option<PathBuf>,
}

/// The name of the row that builds a Cargo project.
pub const CARGO: &str = "rust-cargo";

impl Default for Languages {
    fn default() -> Languages {
        let mut file: BTreeMap<String, Vec<Language>> =
            toml::from_str(include_str!("languages.toml")).expect("the embedded languages are valid");
        Languages {
            rows: file.remove("language").unwrap_or_default(),
            changed: Vec::new(),
            python_environment: None,
        }
    }
}

impl Languages {
    /// The usual rows, with the changes that a manifest records. Only what a tournament file can set is
    /// taken from those: a `warm` command, which runs outside the sandbox, is always our own.
    pub fn of(manifest: &Manifest) -> Result<Languages> {
        let python_environment = manifest.python_environment.clone();
        let mut languages = Languages { python_environment, ..Languages::default() };
        for change in &manifest.languages {
            if let Some(problem) = change.problem() {
                refuse!("the recorded language {:?} cannot be used: {problem}", change.name);
            }
            let Language { extensions, package, build, run, env, read, known_good, .. } = change.clone();
            let row = languages.row_mut(&change.name);
            *row = Language { extensions, package, build, run, env, read, known_good, ..row.clone() };
        }
        Ok(languages)
    }

    /// The command itself, or for `python3` the interpreter of the tournament's environment.
    pub fn in_environment(&self, command: &str) -> String {
        match self.python_environment.as_deref().filter(|_| command == "python3") {
            Some(environment) => python::interpreter_in(environment).to_string_lossy().into(),
            None => command.into(),
        }
    }

    pub fn is_changed(&self, row: &Language) -> bool {
        self.changed.contains(&row.name)
    }

    /// Whether one of the usual rows builds or runs with this command.
    pub fn is_usual_command(command: &str) -> bool {
        let starts_with_it = |words: &[String]| words.first().is_some_and(|first| first == command);
        Languages::default().rows.iter().any(|row| starts_with_it(&row.build) || starts_with_it(&row.run))
    }

    /// The row of this name, to be changed; it is added if it is new. A dialect with one extension and
    /// commands of its own is dropped, so that only the changed commands are tried.
    pub fn row_mut(&mut self, name: &str) -> &mut Language {
        self.changed.push(name.into());
        self.rows.retain(|row| match row.container {
            Some(_) => row.name != name,
            None => row.like.as_deref() != Some(name) || row.extensions.len() != 1,
        });
        let at = self.rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            self.rows.insert(0, Language { name: name.into(), ..Language::default() });
            0
        });
        self.rows[at].gives_way = false;
        &mut self.rows[at]
    }

    /// Removes a row that gives way, for a tournament file that gives its own language of that name.
    pub fn remove_if_it_gives_way(&mut self, name: &str) {
        self.rows.retain(|row| !(row.gives_way && row.name == name));
    }

    pub fn row(&self, name: &str) -> Option<&Language> {
        self.rows.iter().find(|row| row.name == name)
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
        let mut rows = self.rows_with_extension(path);
        if rows.iter().any(|row| !row.gives_way) {
            rows.retain(|row| !row.gives_way);
        }
        rows
    }

    /// The rows whose commands build and run a file. For a container, that is the row of the program inside.
    pub fn commands_for(&self, path: &Path) -> Vec<&Language> {
        let rows = self.for_file(path).into_iter();
        rows.filter_map(|row| if row.container.is_some() { self.row(row.family()) } else { Some(row) })
            .collect()
    }

    pub fn container_of(&self, path: &Path) -> Option<Container> {
        self.for_file(path).first()?.container
    }

    fn rows_with_extension(&self, path: &Path) -> Vec<&Language> {
        let Some(ending) = path.extension().and_then(OsStr::to_str) else { return Vec::new() };
        let with = |ending: &str| -> Vec<&Language> {
            self.rows.iter().filter(|row| row.extensions.iter().any(|known| known == ending)).collect()
        };
        Some(with(ending)).filter(|rows| !rows.is_empty()).unwrap_or_else(|| with(&ending.to_lowercase()))
    }

    pub fn knows(&self, path: &Path) -> bool {
        !self.for_file(path).is_empty()
    }

    /// Whether the file is a source in a language that does not give way.
    pub fn takes_precedence(&self, path: &Path) -> bool {
        self.for_file(path).iter().any(|row| !row.gives_way)
    }

    /// Such as ".c, .cpp, .pas".
    pub fn endings(&self) -> String {
        text::list(self.main_rows().map(|row| format!(".{}", row.extensions[0])))
    }
}

/// The packages are Debian's.
pub fn how_to_install(package: &str) -> String {
    match System::THIS {
        System::Linux => format!("install the package {package}"),
        System::MacOs | System::Windows => "install it, and put its folder on PATH".into(),
    }
}

pub fn is_header(file: &Path) -> bool {
    file.extension().is_some_and(|ending| {
        ["h", "hh", "hpp", "hxx", "inc"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    })
}
