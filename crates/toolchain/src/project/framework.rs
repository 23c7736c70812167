//! What a build must know of a project that has a framework's files beside the contestant's.

use std::collections::BTreeSet;
use std::path::Path;

use super::syntax::Linking;
use super::{CodeFile, Project};

impl Project<'_> {
    pub fn has_entry_point(&self, path: &Path) -> bool {
        self.code_file(path).is_some_and(|file| !file.is_header && self.starts(file))
    }

    /// Whether the compiler of `main` must be given this source by name. A driver may load a class by its name alone.
    pub fn is_compiled_beside(&self, path: &Path, main: &Path) -> bool {
        let (Some(file), Some(main)) = (self.code_file(path), self.code_file(main)) else { return false };
        let is_included = self.code.iter().any(|other| self.included_by(other).any(|it| it.path == path));
        file.path != main.path
            && !file.is_header
            && !is_included
            && file.is_in_language_of(main)
            && main.syntax.is_some_and(|syntax| matches!(syntax.linking, Linking::Classes | Linking::Project))
    }

    /// These files, and the sources and headers that name one of them or a header that depends on one.
    pub fn dependents_of<'p>(&'p self, paths: impl Iterator<Item = &'p Path>) -> BTreeSet<&'p Path> {
        let mut unsearched = Vec::from_iter(paths);
        let mut dependents = BTreeSet::from_iter(unsearched.iter().copied());
        while let Some(named) = unsearched.pop() {
            for file in self.code.iter().filter(|file| self.has_name_of(file, named)) {
                if dependents.insert(&file.path) && file.is_header {
                    unsearched.push(&file.path);
                }
            }
        }
        dependents
    }

    fn has_name_of(&self, file: &CodeFile, other: &Path) -> bool {
        self.text(file).contains(&self.show(other.file_stem().unwrap_or_default().as_ref()))
    }
}
