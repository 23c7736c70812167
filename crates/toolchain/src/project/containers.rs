//! When a notebook or a jar is a project's program, and when it is only a file beside the sources.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use referee_record::Container;

use super::role::FileRole;
use super::{CodeFile, Project};

/// Where a project keeps the jars that it uses.
const JAR_FOLDERS: [&str; 2] = ["lib", "libs"];

impl Project<'_> {
    /// The paths of the notebooks and jars that cannot be the program.
    pub(super) fn passed_over_containers(&self) -> BTreeSet<&Path> {
        let containers = Vec::from_iter(self.sources().filter(|file| file.container.is_some()));
        if containers.is_empty() {
            return BTreeSet::new();
        }
        let is_library = |file: &CodeFile| {
            file.container == Some(Container::Jar)
                && JAR_FOLDERS.iter().any(|name| file.folder().ends_with(name))
        };
        let plays = |file: &CodeFile| self.uses_move_files.is_in(self.text(file));
        let only_notebooks_play = containers.iter().any(|file| plays(file))
            && !self.sources().any(|file| file.container.is_none() && plays(file))
            && !self.files.iter().any(|path| self.is_executable(path));
        let has_other_program = self.has_program_beside(&containers) && !only_notebooks_play;
        let has_more_than_libraries = !containers.iter().all(|file| is_library(file));
        let passed_over = containers
            .iter()
            .filter(|file| has_other_program || (has_more_than_libraries && is_library(file)));
        passed_over.map(|file| file.path.as_path()).collect()
    }

    /// Whether it has an executable or a source. A module that only serves a notebook does not count.
    fn has_program_beside(&self, containers: &[&CodeFile]) -> bool {
        let imported = BTreeSet::from_iter(self.with_imports(containers).into_iter().map(|file| &file.path));
        let is_program = |path: &PathBuf| match self.code_file(path) {
            None => self.is_executable(path),
            Some(file) if file.is_header || file.container.is_some() => false,
            Some(file) => !imported.contains(path) || self.starts(file),
        };
        self.files.iter().filter(|path| FileRole::of(path) != FileRole::Tool).any(is_program)
    }
}
