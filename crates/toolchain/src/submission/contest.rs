//! Which entries of a contest folder are contestants.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::Skipped;
use referee_record::folder::{holds_only_results, is_results};

use super::snapshot::is_junk;
use super::spec::{BotSource, BotSpec, Intake};
use crate::executable;
use crate::languages::Languages;

/// The extensions of documents that an organizer keeps among the entries.
const DOCUMENTS: [&str; 13] =
    ["md", "toml", "csv", "tsv", "xls", "xlsx", "ods", "numbers", "json", "html", "log", "in", "out"];

enum EntryKind {
    Submission,
    Executable,
    Link,
    Skipped { reason: String, warning: bool },
}

struct FolderEntry {
    path: PathBuf,
    file_name: String,
    /// The file's name without its extension, or the folder's name.
    stem: String,
    kind: EntryKind,
}

#[derive(Default)]
pub struct ContestListing {
    pub bots: Vec<BotSpec>,
    pub skipped: Vec<Skipped>,
}

/// `reserved` are the referee's own folders, which are never taken for contestants.
pub fn list(
    folder: &Path,
    intake: &Intake,
    languages: &Languages,
    reserved: &[&Path],
    context: &Context,
) -> Result<ContestListing> {
    if is_results(folder) {
        refuse!("{} holds results, not submissions; see them with `referee standings`", folder.display());
    }
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(Error::input_io("list", folder))?;
    paths.retain(|path| !path.file_name().is_some_and(is_junk));
    paths.sort();
    let named = intake.bots.iter().filter_map(|bot| match &bot.source {
        BotSource::Path(path) => Some(path.as_path()),
        _ => None,
    });
    let reserved = reserved.iter().copied().chain(intake.judge.as_deref()).chain(named);
    let reserved: Vec<PathBuf> = reserved.map(files::resolve).collect();
    let entries: Vec<FolderEntry> =
        paths.into_iter().map(|path| FolderEntry::new(path, intake, languages, &reserved)).collect();

    for word in intake.exclude.iter().chain(intake.names.keys()) {
        if !entries.iter().any(|entry| entry.is_called(word)) {
            context.warn(format!(
                "the tournament file names {word:?}, but {} has no such entry",
                folder.display()
            ));
        }
    }
    let sources = entries.iter().filter(|entry| matches!(entry.kind, EntryKind::Submission));
    let sources: HashSet<&String> = sources.map(|entry| &entry.stem).collect();
    let (mut specs, mut skipped) = (Vec::new(), Vec::new());
    for entry in &entries {
        let mut skip = |reason: &str, warning| {
            skipped.push(Skipped { name: entry.file_name.clone(), reason: reason.into(), warning });
        };
        let given = intake.names.get(&entry.file_name).or(intake.names.get(&entry.stem));
        let mut enter = |source| {
            specs.push(BotSpec { name: Some(given.unwrap_or(&entry.stem).clone()), source, io: None })
        };
        match &entry.kind {
            EntryKind::Executable | EntryKind::Skipped { warning: true, .. }
                if sources.contains(&entry.stem) =>
            {
                skip("the source of the same name is used", false);
            }
            EntryKind::Skipped { reason, warning } => skip(reason, *warning),
            EntryKind::Link => enter(BotSource::Link),
            EntryKind::Submission | EntryKind::Executable => enter(BotSource::Path(entry.path.clone())),
        }
    }
    Ok(ContestListing { bots: specs, skipped })
}

impl FolderEntry {
    /// `reserved` are the paths that the tournament uses for something else.
    fn new(path: PathBuf, intake: &Intake, languages: &Languages, reserved: &[PathBuf]) -> FolderEntry {
        let file_name = text::file_name(path.file_name().unwrap_or_default());
        let stem = if path.is_dir() {
            file_name.clone()
        } else {
            text::file_name(path.file_stem().unwrap_or_default())
        };
        let mut entry = FolderEntry { path, file_name, stem, kind: EntryKind::Submission };
        entry.kind = entry.classify(intake, languages, reserved);
        entry
    }

    fn is_called(&self, word: &str) -> bool {
        [&self.file_name, &self.stem].iter().any(|name| *name == word.trim_end_matches('/'))
    }

    fn classify(&self, intake: &Intake, languages: &Languages, reserved: &[PathBuf]) -> EntryKind {
        let path = &self.path;
        let quietly = |reason: &str| EntryKind::Skipped { reason: reason.into(), warning: false };
        let extension = text::file_name(path.extension().unwrap_or_default()).to_lowercase();
        let enterable = path.is_dir() || extension == "zip" || languages.knows(path);
        let real = files::resolve(path);
        if intake.exclude.iter().any(|word| self.is_called(word)) {
            quietly("excluded")
        } else if !enterable && (self.stem.eq_ignore_ascii_case("readme") || DOCUMENTS.contains(&&*extension))
        {
            quietly("not a program")
        } else if path.is_symlink() && (enterable || extension.is_empty()) {
            EntryKind::Link
        } else if holds_only_results(path) {
            quietly("results")
        } else if reserved.iter().any(|other| other.starts_with(&real)) {
            quietly("used for something else in this tournament")
        } else if enterable && (path.is_dir() || path.is_file()) {
            EntryKind::Submission
        } else if !path.is_symlink() && executable::is_executable(path) {
            EntryKind::Executable
        } else {
            let reason = format!(
                "not a source, a zip or a Linux executable; to enter it, hand in the source ({}), \
                 or add its language under [languages] in a tournament file",
                languages.endings()
            );
            EntryKind::Skipped { reason, warning: true }
        }
    }
}
