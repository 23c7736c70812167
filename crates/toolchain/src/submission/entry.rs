//! One file or folder at the top of a contest, and whether it can be somebody's submission.

use std::fs;
use std::path::{Path, PathBuf};

use referee_common::{Error, Reading, Result, files};
use referee_record::folder::holds_only_results;

use super::IntakeOptions;
use super::snapshot::is_junk;
use crate::{archive, executable};

/// The extensions of documents that an organizer keeps among the entries.
const DOCUMENTS: [&str; 13] =
    ["md", "toml", "csv", "tsv", "xls", "xlsx", "ods", "numbers", "json", "html", "log", "in", "out"];

/// An executable's name loses only one of these. In `bot-1.2` or `j.smith`, the dot is part of the name.
const EXECUTABLE_ENDINGS: [&str; 17] = [
    "exe", "bin", "elf", "out", "run", "sh", "bash", "zsh", "pl", "rb", "lua", "php", "tcl", "awk", "r",
    "jl", "ts",
];

#[derive(PartialEq)]
pub enum EntryKind {
    /// A source, a folder or an archive.
    Submission,
    Executable,
    Link,
    Document,
    /// The tournament's own, or excluded from it, for this reason.
    SetAside(&'static str),
    /// Perhaps somebody's attempt to enter, which fails for this reason.
    Unknown(String),
}

pub struct Entry {
    pub path: PathBuf,
    pub file_name: String,
    pub reading: Reading,
    /// The name of its contestant in the plain layout.
    pub stem: String,
    pub kind: EntryKind,
}

/// A file's or a folder's name without an ending that only says what kind of file it is.
pub fn stem_of<'a>(name: &'a str, path: &Path, is_source: bool) -> &'a str {
    if path.is_dir() {
        return name;
    } else if let Some((stem, _)) = archive::split_name(name) {
        return stem;
    }
    let is_known = |ending: &str| is_source || EXECUTABLE_ENDINGS.contains(&&*ending.to_lowercase());
    match name.rsplit_once('.') {
        Some((stem, ending))
            if !stem.is_empty() && (is_known(ending) || !executable::is_executable(path)) =>
        {
            stem
        }
        _ => name,
    }
}

impl Entry {
    /// The entries of a folder, sorted. `reserved` are the paths that the tournament uses for something else.
    pub fn list(folder: &Path, options: &IntakeOptions, reserved: &[PathBuf]) -> Result<Vec<Entry>> {
        let listing =
            fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = listing.map_err(Error::input_io("list", folder))?;
        paths.retain(|path| !path.file_name().is_some_and(is_junk));
        paths.sort();
        let mut entries: Vec<Entry> =
            paths.into_iter().map(|path| Entry::new(path, options, reserved)).collect();
        let is_excluded =
            options.intake.exclusion(&Vec::from_iter(entries.iter().flat_map(Entry::raw_names)));
        for entry in entries.iter_mut().filter(|entry| entry.raw_names().iter().any(|name| is_excluded(name)))
        {
            entry.kind = EntryKind::SetAside("excluded");
        }
        Ok(entries)
    }

    fn new(path: PathBuf, options: &IntakeOptions, reserved: &[PathBuf]) -> Entry {
        let name = options.encoding.decode(path.file_name().unwrap_or_default().as_encoded_bytes());
        let stem = stem_of(&name.text, &path, options.languages.knows(&path)).into();
        let mut entry =
            Entry { path, file_name: name.text, reading: name.reading, stem, kind: EntryKind::Link };
        entry.kind = entry.classify(options, reserved);
        entry
    }

    /// The words by which a tournament file may name it.
    pub fn raw_names(&self) -> Vec<String> {
        let without_ending = self.file_name.rsplit_once('.').filter(|_| !self.path.is_dir());
        let names = [&self.file_name, &self.stem].map(String::as_str).into_iter();
        names.chain(without_ending.map(|(stem, _)| stem)).map(String::from).collect()
    }

    pub fn can_play(&self) -> bool {
        matches!(self.kind, EntryKind::Submission | EntryKind::Executable | EntryKind::Link)
    }

    fn classify(&self, options: &IntakeOptions, reserved: &[PathBuf]) -> EntryKind {
        let (path, languages) = (&self.path, options.languages);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let enterable = path.is_dir() || archive::kind_of(path).is_some() || languages.knows(path);
        let real = files::resolve(path);
        if !enterable && (self.stem.eq_ignore_ascii_case("readme") || DOCUMENTS.contains(&&*extension)) {
            EntryKind::Document
        } else if path.is_symlink() && (enterable || extension.is_empty()) {
            EntryKind::Link
        } else if holds_only_results(path) {
            EntryKind::SetAside("results")
        } else if reserved.iter().any(|other| other.starts_with(&real)) {
            EntryKind::SetAside("used for something else in this tournament")
        } else if enterable && (path.is_dir() || path.is_file()) {
            EntryKind::Submission
        } else if !path.is_symlink() && executable::is_executable(path) {
            EntryKind::Executable
        } else if let Some(why) = archive::refusal(&self.file_name).or(languages.missing_package(path)) {
            EntryKind::Unknown(why)
        } else {
            EntryKind::Unknown(format!(
                "not a source, a zip or a Linux executable; to enter it, hand in the source ({}), \
                 or add its language under [languages] in a tournament file",
                languages.endings()
            ))
        }
    }
}
