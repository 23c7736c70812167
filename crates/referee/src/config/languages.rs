//! `[languages.NAME]`, which changes or adds a row of the table of languages.

use std::path::{Path, PathBuf};

use referee_common::{files, text};
use referee_toolchain::{Languages, PLACEHOLDERS, python};
use serde::Deserialize;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LanguageConfig {
    /// The file extensions of its sources
    extensions: Option<Vec<String>>,
    /// The command that compiles or checks a source
    build: Option<CommandWords>,
    /// The command that starts a program
    run: Option<CommandWords>,
    /// A source that builds and ends with status 0, to test the machine
    known_good: Option<String>,
    /// The package to name if a command is missing
    package: Option<String>,
    /// Environment variables, each as NAME=VALUE
    env: Vec<String>,
    /// The paths that it needs besides the system's libraries
    read: Vec<PathBuf>,
    /// For Python, the folder of a virtual or conda environment [default: the activated one]
    environment: Option<PathBuf>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<String>")]
struct CommandWords(Vec<String>);

/// A mistyped placeholder would fail every build, and be taken for the contestants' fault.
impl TryFrom<Vec<String>> for CommandWords {
    type Error = String;

    fn try_from(words: Vec<String>) -> Result<CommandWords, String> {
        let all = words.join(" ").replace("${", "");
        let names = all.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
        let mut unknown = names.filter(|name| {
            name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic()) && !PLACEHOLDERS.contains(name)
        });
        match unknown.next() {
            Some(name) => {
                let nearest = text::nearest(name, PLACEHOLDERS).unwrap_or_default();
                Err(format!("unknown placeholder {{{name}}}; did you mean {{{nearest}}}?"))
            }
            None => Ok(CommandWords(words)),
        }
    }
}

impl LanguageConfig {
    /// `base` is the folder of the tournament file.
    pub fn apply(mut self, name: &str, languages: &mut Languages, base: &Path) -> Result<(), String> {
        if let Some(environment) = self.environment.take() {
            let environment = files::resolve(&base.join(environment));
            let interpreter = python::interpreter_in(&environment);
            if name != "python" {
                return Err("only [languages.python] takes an `environment`".into());
            } else if !interpreter.is_file() {
                return Err(format!(
                    "its environment has no {}; make it with `python3 -m venv {}`, or name another",
                    interpreter.display(),
                    text::shell_word(&environment)
                ));
            }
            languages.python_environment = Some(environment);
            // The row itself stays the usual one, whose programs start warm.
            if self == LanguageConfig::default() {
                return Ok(());
            }
        }
        if self.extensions.is_some() {
            languages.remove_if_it_gives_way(name);
        }
        let row = languages.row_mut(name);
        if let Some(extensions) = self.extensions {
            row.extensions = extensions.iter().map(|ending| ending.trim_start_matches('.').into()).collect();
        }
        if let Some(CommandWords(build)) = self.build {
            row.build = build;
        }
        if let Some(CommandWords(run)) = self.run {
            row.run = run;
            // A `run` of the organizer's may expect more of a program than that it prints 5.
            row.known_good.clear();
        }
        if let Some(known_good) = self.known_good {
            row.known_good = known_good;
        }
        if let Some(package) = self.package {
            row.package = package;
        }
        row.env.extend(self.env);
        row.read.extend(self.read.iter().map(|path| files::resolve(&base.join(path))));
        row.problem().map_or(Ok(()), |problem| Err(problem.into()))
    }
}
