//! Which of a project's files import which, and so which of them can start a program.

use std::collections::BTreeSet;
use std::path::Path;

use super::role::FileRole;
use super::syntax::Linking;
use super::{CodeFile, Project};
use crate::pattern::Pattern;

/// A file of one of these names is imported by the name of its folder.
const FOLDER_MODULES: [&str; 3] = ["__init__", "mod", "index"];

fn identifiers(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| c.is_whitespace() || ",./\\()".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub(super) fn lowercase(name: Option<&std::ffi::OsStr>) -> String {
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
            let mut modules = BTreeSet::new();
            let mut members = BTreeSet::new();
            for found in syntax.imports.find_all(self.text(file)) {
                let module = Vec::from_iter(identifiers(found.group("module").unwrap_or_default()));
                let package = module.last().cloned().unwrap_or_else(|| lowercase(file.folder().file_name()));
                members.extend(
                    identifiers(found.group("members").unwrap_or_default())
                        .map(|word| (package.clone(), word)),
                );
                modules.extend(module);
            }
            let is_imported = |other: &CodeFile| {
                let (folder, stem) = &other.import_name;
                let goes_by_folder =
                    FOLDER_MODULES.contains(&stem.as_str()) || syntax.linking == Linking::Folder;
                modules.contains(if goes_by_folder { folder } else { stem })
                    || members.contains(&other.import_name)
            };
            let is_other = |other: &CodeFile| {
                other.path != file.path && other.role != FileRole::Tool && other.is_in_language_of(file)
            };
            (0..self.code.len())
                .filter(|&at| is_other(&self.code[at]) && is_imported(&self.code[at]))
                .collect()
        })
    }

    /// These files, and all that they import, directly or not.
    pub(super) fn with_imports<'f>(&'f self, files: &[&'f CodeFile]) -> Vec<&'f CodeFile> {
        let mut reached = files.to_vec();
        let mut next = 0;
        let mut seen = BTreeSet::from_iter(files.iter().map(|file| &file.path));
        while let Some(&importer) = reached.get(next) {
            reached.extend(
                self.imports_of(importer)
                    .iter()
                    .map(|&at| &self.code[at])
                    .filter(|file| seen.insert(&file.path)),
            );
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
        let has_start = |file: &CodeFile| {
            file.syntax.is_none_or(|syntax| {
                syntax.starts.find_all(self.text(file)).any(|found| found.group("setup").is_none())
            })
        };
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

    /// The sources of compiled languages that start nothing, and that none of the `programs` imports. A linker
    /// may still put them into any program of their language.
    pub(super) fn unclaimed_helpers<'f>(&'f self, programs: &[&'f CodeFile]) -> Vec<&'f CodeFile> {
        let claimed: BTreeSet<&Path> =
            self.with_imports(programs).iter().map(|file| file.path.as_path()).collect();
        let helpers = self.sources().filter(|file| file.role == FileRole::Own && !file.is_script());
        helpers.filter(|file| !claimed.contains(&*file.path) && !self.starts(file)).collect()
    }

    /// The files in whose program the pattern may occur: in their own code, in what they import, or in one of `helpers`.
    pub(super) fn reaching<'f>(&'f self, pattern: &Pattern, helpers: &[&'f CodeFile]) -> BTreeSet<&'f Path> {
        let readable = |at: &usize| self.code[*at].role != FileRole::Tool;
        let mut importers = vec![Vec::new(); self.code.len()];
        for importer in (0..self.code.len()).filter(readable) {
            self.imports_of(&self.code[importer])
                .iter()
                .for_each(|&imported| importers[imported].push(importer));
        }
        let mut open = Vec::from_iter(
            (0..self.code.len()).filter(readable).filter(|&at| pattern.is_in(self.text(&self.code[at]))),
        );
        let mut reaching = BTreeSet::new();
        while let Some(at) = open.pop() {
            if reaching.insert(self.code[at].path.as_path()) {
                open.extend(&importers[at]);
            }
        }
        let linked = Vec::from_iter(helpers.iter().filter(|helper| reaching.contains(&*helper.path)));
        let is_linked = |file: &&CodeFile| linked.iter().any(|helper| helper.is_in_language_of(file));
        reaching.extend(self.sources().filter(is_linked).map(|file| file.path.as_path()));
        reaching
    }
}
