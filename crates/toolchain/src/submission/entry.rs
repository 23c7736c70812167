//! One file or folder at the top of a contest, and whether it can be somebody's submission.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use referee_common::names::composed;
use referee_common::{Error, Reading, Result, files, text};
use referee_record::folder::holds_only_results;

use super::snapshot::is_junk;
use super::{IntakeOptions, file_kinds, layout};
use crate::{archive, executable};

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
    /// Clearly a hand-in, which will not build.
    Unusable,
    Document,
    /// The tournament's own, or excluded from it, for this reason.
    SetAside(&'static str),
    /// Perhaps somebody's attempt to enter, which fails for this reason.
    Unknown(String),
}

pub struct Entry {
    pub path: PathBuf,
    pub file_name: String,
    /// What a layout reads. It is the file's name, unless a receipt says whose file it is.
    pub layout_name: String,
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
        let mut stem = stem_of(&name.text, &path, options.languages.knows(&path));
        if path.is_file() && file_kinds::has_two_endings(&path, options.languages) {
            stem = stem.rsplit_once('.').map_or(stem, |(start, _)| start);
        }
        let mut entry = Entry {
            path,
            stem: stem.into(),
            layout_name: name.text.clone(),
            file_name: name.text,
            reading: name.reading,
            kind: EntryKind::Link,
        };
        entry.kind = entry.classify(options, reserved);
        entry
    }

    /// The words by which a tournament file may name it.
    pub fn raw_names(&self) -> Vec<String> {
        let without_ending = self.file_name.rsplit_once('.').filter(|_| !self.path.is_dir());
        let names = [&self.file_name, &self.stem].map(String::as_str).into_iter();
        let names = names.chain(without_ending.map(|(stem, _)| stem));
        names.flat_map(|name| [name.into(), composed(name)]).collect()
    }

    /// A file that cannot be read is reported when the submission is taken.
    pub fn start_of_text(&self) -> String {
        let mut bytes = Vec::new();
        if self.path.is_file() {
            let _ = fs::File::open(&self.path).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
        }
        text::decode(&bytes)
    }

    pub fn can_play(&self) -> bool {
        matches!(self.kind, EntryKind::Submission | EntryKind::Executable | EntryKind::Link)
    }

    pub fn is_hand_in(&self) -> bool {
        self.can_play() || self.kind == EntryKind::Unusable
    }

    fn classify(&self, options: &IntakeOptions, reserved: &[PathBuf]) -> EntryKind {
        let path = &self.path;
        let languages = options.languages;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let enterable = path.is_dir() || archive::kind_of(path).is_some() || languages.knows(path);
        let real = files::resolve(path);
        let is_students = || options.intake.is_on_roster(&self.stem);
        let is_from_platform =
            || layout::PLATFORMS.iter().any(|&kind| layout::parse(kind, &self.file_name).is_some());
        if !enterable && file_kinds::is_document(path) && !is_students() {
            EntryKind::Document
        } else if path.is_symlink() && (enterable || extension.is_empty()) {
            EntryKind::Link
        } else if holds_only_results(path) && !is_from_platform() {
            EntryKind::SetAside("results")
        } else if reserved.iter().any(|other| other.starts_with(&real)) {
            EntryKind::SetAside("used for something else in this tournament")
        } else if enterable && (path.is_dir() || path.is_file()) {
            EntryKind::Submission
        } else if !path.is_symlink() && executable::is_executable(path) {
            EntryKind::Executable
        } else if !path.is_symlink() && (file_kinds::is_meant_as_program(path, languages) || is_students()) {
            EntryKind::Unusable
        } else {
            EntryKind::Unknown(format!(
                "not a source, a zip or a Linux executable; to enter it, hand in the source ({}), \
                 or add its language under [languages] in a tournament file",
                languages.endings()
            ))
        }
    }
}
