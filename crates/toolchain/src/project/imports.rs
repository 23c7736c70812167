//! Which of a project's files import which, and so which of them can start a program.

use std::collections::BTreeSet;
use std::path::Path;

use super::role::FileRole;
use super::syntax::Linking;
use super::{CodeFile, Project};

/// A file of one of these names is imported by the name of its folder.
const FOLDER_MODULES: [&str; 3] = ["__init__", "mod", "index"];

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| c.is_whitespace() || ",./\\()".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn lowercase(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

impl CodeFile {
    pub(super) fn is_script(&self) -> bool {
        self.syntax.is_none_or(|syntax| syntax.linking == Linking::Imported)
    }
}

impl Project<'_> {
    /// A C source counts as imported with the header of its name.
    fn imports_of<'f>(&self, file: &'f CodeFile) -> &'f [usize] {
        file.imports.get_or_init(|| {
            let Some(syntax) = file.syntax else { return Vec::new() };
            let (mut modules, mut members) = (BTreeSet::new(), BTreeSet::new());
            for found in syntax.imports.find_all(self.text(file)) {
                let module = Vec::from_iter(words(found.group("module").unwrap_or_default()));
                let package = module.last().cloned().unwrap_or_else(|| lowercase(file.folder().file_name()));
                members.extend(
                    words(found.group("members").unwrap_or_default()).map(|word| (package.clone(), word)),
                );
                modules.extend(module);
            }
            let is_imported = |other: &CodeFile| {
                let (stem, folder) =
                    (lowercase(other.path.file_stem()), lowercase(other.folder().file_name()));
                let goes_by_folder = FOLDER_MODULES.contains(&&*stem) || syntax.linking == Linking::Folder;
                modules.contains(if goes_by_folder { &folder } else { &stem })
                    || members.contains(&(folder, stem))
            };
            let is_other = |other: &CodeFile| {
                other.path != file.path && other.role != FileRole::Tool && other.is_in_language_of(file)
            };
            (0..self.code.len())
                .filter(|&at| is_other(&self.code[at]) && is_imported(&self.code[at]))
                .collect()
        })
    }

    /// The file, and all that it imports, directly or not.
    pub(super) fn with_imports<'f>(&'f self, file: &'f CodeFile) -> Vec<&'f CodeFile> {
        let (mut reached, mut seen, mut next) = (vec![file], BTreeSet::new(), 0);
        while let Some(&importer) = reached.get(next) {
            let new = self
                .imports_of(importer)
                .iter()
                .filter(|&&at| self.code[at].path != file.path && seen.insert(at));
            reached.extend(new.map(|&at| &self.code[at]));
            next += 1;
        }
        reached
    }

    /// The files whose whole text `file` takes in with `#include`.
    pub(super) fn included_by<'f>(&'f self, file: &'f CodeFile) -> impl Iterator<Item = &'f CodeFile> {
        let found = file.syntax.into_iter().flat_map(|syntax| syntax.imports.find_all(self.text(file)));
        let name = |module: &str| lowercase(Path::new(&module.replace('\\', "/")).file_name());
        let names: BTreeSet<String> = found
            .filter(|found| found.whole().starts_with('#'))
            .filter_map(|found| found.group("module").map(name))
            .collect();
        let imported = self.imports_of(file).iter().map(|&at| &self.code[at]);
        imported.filter(move |other| names.contains(&lowercase(other.path.file_name())))
    }

    /// Whether it has a `main`, or, for a script, any statement that runs at its top level.
    pub(super) fn starts(&self, file: &CodeFile) -> bool {
        let has_start =
            |file: &CodeFile| file.syntax.is_none_or(|syntax| syntax.starts.is_in(self.text(file)));
        has_start(file) || self.included_by(file).any(has_start)
    }

    /// The author's own sources that have an entry point, and are no part of another.
    pub(super) fn programs(&self) -> Vec<&CodeFile> {
        let mut parts = BTreeSet::new();
        for file in self.code.iter().filter(|file| file.role == FileRole::Own) {
            if file.is_script() {
                parts.extend(self.imports_of(file).iter().map(|&at| &self.code[at].path));
            } else {
                parts.extend(self.included_by(file).map(|included| &included.path));
            }
        }
        let is_program = |file: &&CodeFile| match file.is_script() {
            true => !self.text(file).trim().is_empty() && !file.path.ends_with("__init__.py"),
            false => self.starts(file),
        };
        self.sources()
            .filter(|file| file.role == FileRole::Own && !parts.contains(&file.path))
            .filter(is_program)
            .collect()
    }

    /// All the code that may end up in the program of `main`: what it imports, and, in a compiled language,
    /// the helpers that none of the `programs` imports.
    pub(super) fn code_in<'f>(&'f self, main: &'f CodeFile, programs: &[&'f CodeFile]) -> Vec<&'f CodeFile> {
        let mut code = self.with_imports(main);
        if !main.is_script() {
            let imported = programs.iter().flat_map(|program| self.with_imports(program)).chain(code.clone());
            let claimed: BTreeSet<&Path> = imported.map(|file| file.path.as_path()).collect();
            let helpers =
                self.sources().filter(|file| file.role == FileRole::Own && file.is_in_language_of(main));
            let unclaimed = helpers.filter(|file| !claimed.contains(&*file.path) && !self.starts(file));
            code.extend(unclaimed.flat_map(|file| self.with_imports(file)));
        }
        code
    }
}
