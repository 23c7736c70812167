//! The other sources that a main source is built with.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use referee_common::text;
use referee_record::Language;

use super::role::FileRole;
use super::syntax::Linking;
use super::{CodeFile, Project, path_from};
use crate::pattern::Pattern;

static NAMES_MAIN: Pattern = Pattern::new(r"\bmain\b");

/// What a compiler is told of them, from the main source's folder.
#[derive(Clone, Default, PartialEq)]
pub struct Helpers {
    /// For `{siblings}`.
    pub sources: Vec<OsString>,
    pub flags: Vec<OsString>,
}

impl Project<'_> {
    /// The sets to try in turn when `main` does not build alone. A project may hold old versions and other
    /// programs, so neither the widest set nor the narrowest always works.
    pub fn helper_sets(&self, main: &Path, language: &Language) -> Vec<Helpers> {
        let Some((main, syntax)) = self.code_file(main).and_then(|main| Some((main, main.syntax?))) else {
            return Vec::new();
        };
        let is_sibling = |file: &&CodeFile| {
            let is_known = |ending: &std::ffi::OsStr| {
                language.siblings.iter().any(|known| ending.eq_ignore_ascii_case(known))
            };
            file.path != main.path
                && file.path.extension().is_some_and(is_known)
                && !file.path.ends_with("module-info.java")
        };
        let is_near = |file: &&CodeFile| match syntax.linking {
            Linking::Classes => file.path.starts_with(main.folder()),
            _ => file.folder() == main.folder(),
        };
        let own = self.code.iter().filter(|file| file.role == FileRole::Own);
        let included: BTreeSet<&Path> =
            own.flat_map(|file| self.included_by(file)).map(|file| &*file.path).collect();
        let is_helper = |file: &&CodeFile| {
            matches!(file.role, FileRole::Own | FileRole::Library)
                && !included.contains(&*file.path)
                && (syntax.linking == Linking::Classes || !self.starts(file))
        };
        let siblings = || self.sources().filter(is_sibling);
        let mut sets: Vec<Vec<&CodeFile>> = vec![
            siblings().filter(is_near).collect(),
            siblings().filter(is_near).filter(is_helper).collect(),
        ];
        if syntax.linking != Linking::Folder {
            let imported = self.with_imports(&[main]).into_iter().filter(is_sibling);
            sets.push(siblings().filter(is_helper).collect());
            sets.push(imported.filter(|file| !included.contains(&*file.path)).collect());
        }

        let mut distinct = Vec::new();
        for mut set in sets {
            set.sort_by_key(|file| &file.path);
            let mut helpers = Helpers::default();
            if syntax.linking == Linking::Search {
                let folders = BTreeSet::from_iter(
                    set.iter().map(|file| file.folder()).filter(|&it| it != main.folder()),
                );
                let flag = |folder| {
                    OsString::from_iter([
                        syntax.search_flag.as_ref(),
                        path_from(main.folder(), folder).as_os_str(),
                    ])
                };
                helpers.flags = folders.into_iter().map(flag).collect();
            } else {
                helpers.sources =
                    set.iter().map(|file| path_from(main.folder(), &file.path).into()).collect();
            }
            if helpers != Helpers::default() && !distinct.contains(&helpers) {
                distinct.push(helpers);
            }
        }
        distinct
    }

    /// If a build with these helpers leaves out a source that `main` refers to, a note that says so.
    pub fn note_on_helpers(&self, main: &Path, helpers: &Helpers) -> Option<String> {
        let main = self.code_file(main).filter(|_| !helpers.sources.is_empty())?;
        let included = BTreeSet::from_iter(
            self.code
                .iter()
                .filter(|it| it.role == FileRole::Own)
                .flat_map(|file| self.included_by(file))
                .map(|it| &it.path),
        );
        let is_left_out = |file: &&CodeFile| {
            let is_linked = helpers.sources.contains(&path_from(main.folder(), &file.path).into());
            !file.is_header && !is_linked && !included.contains(&file.path) && file.path != main.path
        };
        let is_linked_by_name = main.syntax?.linking == Linking::Project;
        let left_out = Vec::from_iter(
            self.with_imports(&[main]).into_iter().filter(is_left_out).map(|file| self.show(&file.path)),
        );
        let linked = text::list(helpers.sources.iter().map(|path| self.show(path.as_ref())));
        (is_linked_by_name && !left_out.is_empty())
            .then(|| format!("built with {linked}, and not with {}", text::list(left_out)))
    }

    /// Whether building `helper` with the sources beside it gives the program of `main`, and no other.
    pub(super) fn links_to(&self, helper: &Path, main: &Path) -> bool {
        let (Some(helper), Some(main)) = (self.code_file(helper), self.code_file(main)) else { return false };
        let beside =
            self.sources().filter(|file| file.folder() == helper.folder() && file.is_in_language_of(helper));
        !helper.is_script()
            && !NAMES_MAIN.is_in(self.text(helper))
            && beside.filter(|file| self.starts(file)).map(|file| &file.path).eq([&main.path])
    }
}
