//! The copies of submissions in a results folder. They must survive git, zip and CI artifacts.
//!
//! A copy is `submissions/NAME/HASH/`. If a file's name would not survive, the copy is `HASH.renamed/`
//! instead, where each file has a number for its name, and `names.json` lists the real names in order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use referee_common::{Error, Result, file_names, files, refuse, system, text};
use referee_record::{Contestant, Recipe, migrate};

use super::Submission;
use super::snapshot::{Snapshot, is_junk};

const NAMES: &str = "names.json";
/// What is escaped in `names.json`, besides all that is not ASCII.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

fn renamed_in(who: &Contestant, results: &Path) -> PathBuf {
    who.kept_in(results).with_extension("renamed")
}

/// The folder of the copy, in either form. A link that leads out of the results is no copy.
fn find(who: &Contestant, results: &Path) -> Option<PathBuf> {
    [who.kept_in(results), renamed_in(who, results)]
        .into_iter()
        .find(|path| path.is_dir() && files::is_inside(results, path))
}

/// Keeps a copy of the submission, unless there is one.
pub fn write(who: &Contestant, submission: &Submission, results: &Path) -> Result<()> {
    if find(who, results).is_some() {
        return Ok(());
    }
    let Some(snapshot) = submission.original_files()? else { return Ok(()) };
    if has_portable_names(&snapshot) {
        return files::create_folder_once(&who.kept_in(results), |copy| snapshot.write(copy));
    }
    files::create_folder_once(&renamed_in(who, results), |copy| {
        let mut names = Vec::new();
        for (path, bytes) in snapshot.files() {
            names.push(percent_encode(&system::path_to_bytes(path), ESCAPED).to_string());
            fs::write(copy.join(names.len().to_string()), bytes)?;
        }
        fs::write(copy.join(NAMES), text::pretty_json(&names))
    })
}

/// Whether Windows, macOS and GitHub's artifacts take every name, and tell them all apart.
fn has_portable_names(snapshot: &Snapshot) -> bool {
    let mut spellings = HashMap::new();
    let mut files_and_folders = snapshot.files().flat_map(|(path, _)| path.ancestors());
    files_and_folders.all(|path| {
        String::from_utf8(system::path_to_bytes(path)).is_ok_and(|path| {
            file_names::suits_windows(path.as_bytes())
                && !path.contains(char::is_control)
                && !path.split('/').any(|part| part.starts_with('.'))
                && *spellings.entry(path.to_lowercase()).or_insert(path.clone()) == path
        })
    })
}

/// Copies what one results folder keeps of a contestant into another.
pub fn copy(who: &Contestant, from: &Path, to: &Path) -> Result<()> {
    let (Some(kept), None) = (find(who, from), find(who, to)) else { return Ok(()) };
    let target = who.kept_in(to).with_file_name(kept.file_name().unwrap_or_default());
    files::create_folder_once(&target, |copy| files::copy_folder(&kept, copy))
}

/// Fails if the copy has been changed. Results may be published without their submissions, so a missing one passes.
pub fn verify(who: &Contestant, results: &Path) -> Result<()> {
    if find(who, results).is_some() { read(who, results).map(drop) } else { Ok(()) }
}

/// The files as they were handed in. `None` for a contestant that has no files.
pub(super) fn read(who: &Contestant, results: &Path) -> Result<Option<Snapshot>> {
    if !matches!(who.recipe, Recipe::Files | Recipe::Command { .. }) {
        return Ok(None);
    }
    // Git and many archives drop an empty folder.
    if who.hash == Snapshot::default().hash() {
        return Ok(Some(Snapshot::default()));
    }
    let Some(kept) = find(who, results) else {
        refuse!(
            "{} is missing, so the submission of {} cannot be built again",
            who.kept_in(results).display(),
            who.name
        );
    };
    let found = if kept == renamed_in(who, results) { read_renamed(&kept) } else { Snapshot::of_copy(&kept) };
    match restore(found.map_err(Error::input_io("read", &kept))?, who) {
        Some(snapshot) => Ok(Some(snapshot)),
        None => {
            refuse!("{} is not the submission that {} handed in: its hash differs", kept.display(), who.name)
        }
    }
}

fn read_renamed(kept: &Path) -> io::Result<Snapshot> {
    let numbered = Snapshot::of_copy(kept)?;
    let content =
        |name: &str| numbered.files().find(|(path, _)| *path == Path::new(name)).map(|(_, bytes)| bytes);
    let names: Vec<String> = serde_json::from_slice(content(NAMES).unwrap_or_default()).unwrap_or_default();
    Ok(Snapshot::of_files((1..).zip(names).filter_map(|(number, name): (u32, String)| {
        let path = system::path_from_bytes(&Vec::from_iter(percent_decode_str(&name)));
        Some((path.clone(), content(&number.to_string())?.to_vec()))
            .filter(|_| files::is_plain_relative(&path))
    })))
}

/// The files as they were handed in, if `found` has only gained junk files.
fn restore(found: Snapshot, who: &Contestant) -> Option<Snapshot> {
    if found.hash() == who.hash {
        return Some(found);
    }
    let (paths, contents): (Vec<&Path>, Vec<&[u8]>) =
        found.files().filter(|(path, _)| !path.iter().any(is_junk)).unzip();
    let unchanged = Vec::from_iter(contents.iter().map(|bytes| bytes.to_vec()));
    let converted = who.migrated.iter().flat_map(|_| migrate::with_other_line_ends(&contents));
    let snapshot = |contents: Vec<Vec<u8>>| Snapshot::of_files(paths.iter().map(PathBuf::from).zip(contents));
    [unchanged].into_iter().chain(converted).map(snapshot).find(|snapshot| snapshot.hash() == who.hash)
}
