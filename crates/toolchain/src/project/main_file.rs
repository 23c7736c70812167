//! Which of a submission's files is the program, or why none is. `main_rules` chooses among several.

use std::path::Path;

use referee_common::text;
use referee_record::IoMode;

use super::main_rules::{MainFileChoice, best_named, name_rank};
use super::role::FileRole;
use super::{CodeFile, Project};
use crate::archive;
use crate::executable;

/// Installed packages, which not even a name makes the program.
const PACKAGE_FOLDERS: [&str; 3] = ["venv", "site-packages", "node_modules"];

pub struct MainFile<'a> {
    pub path: &'a Path,
    /// Why it is the program, if there was any doubt.
    pub reason: Option<String>,
    /// The other files that might have been.
    pub passed_over: Vec<&'a Path>,
}

impl<'a> Project<'a> {
    /// The error is in words for the submission's author.
    pub fn choose_main(&'a self, io: IoMode) -> Result<MainFile<'a>, String> {
        let by_name = self.main_by_name();
        let is_sole = |path: &Path| self.sources().all(|file| file.path == path);
        let first_source = self.sources().next().map(|file| &*file.path);
        if let Some(path) = by_name.or(first_source).filter(|path| is_sole(path)) {
            return Ok(MainFile { path, reason: None, passed_over: Vec::new() });
        }
        let choice = MainFileChoice::new(self, io);
        let (path, reason) = match choice.keep_or_replace(by_name) {
            Some(chosen) => chosen,
            None => choice.narrow().map_err(|left| self.explain_no_choice(&left))?,
        };
        let named =
            self.sources().filter(|file| file.role == FileRole::Own && name_rank(&file.path).is_some());
        let mut passed_over: Vec<&Path> =
            choice.programs.iter().copied().chain(named).map(|file| &*file.path).collect();
        passed_over.extend(by_name);
        passed_over.sort();
        passed_over.dedup();
        passed_over.retain(|other| *other != path);
        let is_in_doubt = !passed_over.is_empty() || by_name != Some(path);
        Ok(MainFile { path, reason: is_in_doubt.then_some(reason), passed_over })
    }

    /// The file that `[main]` names. The name may have the folders that were removed from around the
    /// submission, or lack some of its own.
    pub fn find_main(&self, name: &str) -> Result<&Path, String> {
        let name = name.replace('\\', "/");
        let wanted = Path::new(name.trim_start_matches("./"));
        let programs =
            || self.files.iter().filter(|file| self.languages.knows(file) || self.is_executable(file));
        let longest = programs()
            .filter(|file| wanted.ends_with(self.show(file)))
            .max_by_key(|file| file.iter().count());
        let longer: Vec<_> =
            programs().filter(|file| Path::new(&self.show(file)).ends_with(wanted)).collect();
        match (longest, &longer[..]) {
            (Some(file), _) | (None, &[file]) => Ok(file),
            _ => Err(text::list(
                programs().filter(|file| FileRole::of(file) != FileRole::Tool).map(|file| self.show(file)),
            )),
        }
    }

    /// Whether `main` gives the program that the names of the files alone would. Any other is part of the version.
    pub fn is_main_by_name(&self, main: &Path) -> bool {
        self.main_by_name().is_some_and(|named| named == main || self.links_to(named, main))
    }

    /// The sources that have an entry point, where there are several sources.
    pub fn program_paths(&self) -> Vec<&Path> {
        if self.has_one_source() {
            Vec::new()
        } else {
            self.programs().into_iter().filter(|file| self.starts(file)).map(|file| &*file.path).collect()
        }
    }

    pub(super) fn is_executable(&self, file: &Path) -> bool {
        executable::is_executable(&self.folder.join(file))
    }

    fn executables(&self) -> Vec<&Path> {
        self.files.iter().map(|file| &**file).filter(|file| self.is_executable(file)).collect()
    }

    /// The only source, or else the one named `game` or `main`. Without a source, the same among executables.
    fn main_by_name(&self) -> Option<&Path> {
        let is_installed =
            |path: &Path| path.iter().any(|part| PACKAGE_FOLDERS.iter().any(|folder| part == *folder));
        let sources = self.sources().map(|file| &*file.path);
        let sources: Vec<&Path> =
            sources.filter(|path| self.languages.takes_precedence(path) && !is_installed(path)).collect();
        match &if sources.is_empty() { self.executables() } else { sources }[..] {
            [only] => Some(only),
            several => best_named(several),
        }
    }

    /// `left` are the candidates that no rule tells apart.
    fn explain_no_choice(&self, left: &[&CodeFile]) -> String {
        if left.is_empty() {
            return self.explain_no_program();
        }
        let names = text::list(left.iter().map(|file| self.show(&file.path)));
        format!("it has several sources ({names}) that could be the program; {NAME_ONE}")
    }

    /// Why there is no program, where no source has an entry point.
    fn explain_no_program(&self) -> String {
        let list = |paths: Vec<&Path>| text::list(paths.into_iter().map(|path| self.show(path)));
        let sources: Vec<&Path> =
            self.sources().filter(|file| file.role != FileRole::Tool).map(|file| &*file.path).collect();
        if self.files.is_empty() {
            "the folder is empty".into()
        } else if !sources.is_empty() {
            format!(
                "it has several sources ({}), and none with an entry point such as main; {NAME_ONE}",
                list(sources)
            )
        } else if !self.executables().is_empty() {
            format!("it has several executables ({}); {NAME_ONE}", list(self.executables()))
        } else {
            self.files.iter().find_map(|file| self.explain_file(file)).unwrap_or_else(|| {
                let names = list(self.files.iter().map(|file| &**file).collect());
                format!(
                    "it has only {names}, in no known language; the known ones are {}",
                    self.languages.endings()
                )
            })
        }
    }

    fn explain_file(&self, file: &Path) -> Option<String> {
        let name = self.show(file);
        let ending = self.show(file.extension()?.as_ref()).to_lowercase();
        if ending == "exe" {
            Some(format!("{name} is a Windows program, which cannot run here; hand in its source"))
        } else if archive::kind_of(file).is_some() {
            Some(format!(
                "{name} is an archive inside an archive, or one of several; hand in one zip of the source"
            ))
        } else if self.languages.knows(&file.with_extension("")) {
            Some(format!("{name} ends in .{ending}; rename it to {}", self.show(&file.with_extension(""))))
        } else {
            archive::refusal(&name)
        }
    }
}

const NAME_ONE: &str =
    "name exactly one of them game or main, or name it under [main] in the tournament file";
