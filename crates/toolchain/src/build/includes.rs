//! Finding the headers of a C or C++ project as its author's machine did: in a folder that the IDE knew
//! of, or, as on Windows, whatever their letter case and with `\` between folders.
//!
//! The `#include` lines of the working copy are rewritten. A search path would do less, and would let a
//! project's `time.h` hide the system's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use referee_common::text;

use super::compile::Compilation;
use crate::pattern::Pattern;
use crate::project::{Project, folder_of, is_in_tool_folder, path_from};

static INCLUDE: Pattern = Pattern::new(r#"#[ \t]*include[ \t]*(?<opening>["<])(?<name>[^">\n]+)[">]"#);
/// As gcc says it, and as clang does.
static NOT_FOUND: Pattern =
    Pattern::new(r"fatal error: (?:(?<name>[^\n]+): No such file|'(?<quoted>[^\n]+)' file not found)");

/// The header that a compiler's error says was not found.
pub fn missing_header(error: &str) -> Option<&str> {
    missing_headers(error).next()
}

fn missing_headers(log: &str) -> impl Iterator<Item = &str> {
    NOT_FOUND.find_all(log).filter_map(|found| found.group("name").or(found.group("quoted")))
}

pub struct IncludeRepair<'a> {
    project: &'a Project<'a>,
    /// The headers that the compiler did not find. Once there is one, the project's other headers in
    /// quotes are looked for too, which saves a run of the compiler for each.
    missing: &'a BTreeSet<String>,
    is_like_windows: bool,
}

struct FoundHeader {
    /// What to write after `#include`.
    written: String,
    needs_windows: bool,
}

impl<'a> IncludeRepair<'a> {
    pub fn new(compilation: &'a Compilation, missing: &'a BTreeSet<String>) -> IncludeRepair<'a> {
        IncludeRepair {
            project: compilation.project,
            missing,
            is_like_windows: !compilation.builder.settings.strict,
        }
    }

    /// A header that the log says is missing, and that a further repair would find.
    pub fn next_header(&self, log: &str) -> Option<String> {
        let can_repair = |name: &&str| {
            let missing = BTreeSet::from([name.to_string()]);
            let repair = IncludeRepair { missing: &missing, ..*self };
            !self.missing.contains(*name) && repair.all().iter().any(|(repaired, _)| repaired == name)
        };
        missing_headers(log).find(can_repair).map(String::from)
    }

    pub fn apply(&self, file: &Path, source: &[u8]) -> Vec<u8> {
        INCLUDE.replace_all(source, |found| {
            let header = self.find(file, found.group("name")?, found.group("opening")? == "\"")?;
            Some(format!("#include {}", header.written))
        })
    }

    pub fn note(&self) -> Option<String> {
        let names: BTreeSet<&str> =
            self.all().iter().filter(|(_, it)| it.needs_windows).map(|&(name, _)| name).collect();
        (!names.is_empty()).then(|| format!("built with headers found as on Windows: {}", text::list(names)))
    }

    /// Each include that is rewritten.
    fn all(&self) -> Vec<(&str, FoundHeader)> {
        let mut all = Vec::new();
        for file in
            self.project.code_paths().filter(|file| !self.missing.is_empty() && !is_in_tool_folder(file))
        {
            for found in INCLUDE.find_all(self.project.code_of(file)) {
                let name = found.group("name").unwrap_or_default();
                all.extend(
                    self.find(file, name, found.group("opening") == Some("\"")).map(|header| (name, header)),
                );
            }
        }
        all
    }

    /// `None` if the line is to stay as it is.
    fn find(&self, file: &Path, name: &str, is_quoted: bool) -> Option<FoundHeader> {
        let folder = folder_of(file);
        let is_missing = self.missing.contains(name);
        let is_beside = || is_quoted && self.project.folder.join(folder).join(name).is_file();
        if self.missing.is_empty() || !(is_quoted || is_missing) || is_beside() {
            return None;
        }
        let as_windows = |path: &str| PathBuf::from(path.replace('\\', "/").to_lowercase());
        let exact = self.nearest(folder, |path| path.ends_with(without_dots(name.as_ref())));
        let loose = || {
            let wanted = without_dots(&as_windows(name));
            self.nearest(folder, |path| as_windows(&self.project.show(path)).ends_with(&wanted))
        };
        if let Some(header) = exact.or_else(|| self.is_like_windows.then(loose).flatten()) {
            let path = path_from(folder, header);
            let path = path.to_str().filter(|path| !path.contains(['"', '\n']))?;
            return Some(FoundHeader { written: format!("\"{path}\""), needs_windows: exact.is_none() });
        }
        // The system's own headers have names in lower case.
        let system = as_windows(name).to_string_lossy().replace("//", "/");
        let is_system = system.starts_with("bits/")
            || ["windows.h", "conio.h", "tchar.h"].contains(&&*system)
            || Path::new("/usr/include").join(without_dots(system.as_ref())).is_file();
        let is_new = is_missing && self.is_like_windows && is_system && system != name;
        is_new.then(|| FoundHeader { written: format!("<{system}>"), needs_windows: true })
    }

    /// The fitting file that shares most folders with `folder`, unless another shares as many.
    fn nearest(&self, folder: &Path, fits: impl Fn(&Path) -> bool) -> Option<&'a Path> {
        let shared = |path: &Path| folder.iter().zip(path).take_while(|(one, other)| one == other).count();
        let rank = |path: &Path| (std::cmp::Reverse(shared(path)), path.iter().count());
        let files = self.project.files.iter().map(PathBuf::as_path);
        let fitting: Vec<&Path> = files.filter(|path| fits(path) && !is_in_tool_folder(path)).collect();
        let best = fitting.iter().copied().min_by_key(|path| rank(path))?;
        (fitting.iter().filter(|path| rank(path) == rank(best)).count() == 1).then_some(best)
    }
}

/// What is left of a path without `.`, `..` and a leading `/`.
fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, std::path::Component::Normal(_))).collect()
}
