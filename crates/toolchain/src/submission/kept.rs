//! The copies of submissions and of the framework in a results folder. They must survive git, zip and CI artifacts.
//!
//! A copy is `submissions/NAME/HASH/` or `framework/HASH/`. If a file's name would not survive, the copy is `HASH.renamed/`
//! instead, where each file has a number for its name, and `names.json` lists the real names in order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use referee_common::{Error, Result, file_names, files, refuse, system, text};
use referee_record::{Contestant, FrameworkTerms, Recipe, migrate};

use super::snapshot::{Snapshot, is_junk};
use super::{Framework, Submission};

const NAMES: &str = "names.json";
/// What is escaped in `names.json`, besides all that is not ASCII.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

/// Whose files a copy holds.
#[derive(Clone, Copy)]
pub enum KeptOwner<'a> {
    Contestant(&'a Contestant),
    Framework(&'a FrameworkTerms),
}

impl<'a> From<&'a Contestant> for KeptOwner<'a> {
    fn from(who: &'a Contestant) -> Self {
        KeptOwner::Contestant(who)
    }
}

impl<'a> From<&'a FrameworkTerms> for KeptOwner<'a> {
    fn from(terms: &'a FrameworkTerms) -> Self {
        KeptOwner::Framework(terms)
    }
}

impl<'a> KeptOwner<'a> {
    fn kept_in(self, results: &Path) -> PathBuf {
        match self {
            KeptOwner::Contestant(who) => who.kept_in(results),
            KeptOwner::Framework(terms) => terms.kept_in(results),
        }
    }

    fn renamed_in(self, results: &Path) -> PathBuf {
        self.kept_in(results).with_extension("renamed")
    }

    fn hash(self) -> &'a str {
        match self {
            KeptOwner::Contestant(who) => &who.hash,
            KeptOwner::Framework(terms) => &terms.hash,
        }
    }
}

/// The folder of the copy, in either form. A link that leads out of the results is no copy.
fn find(owner: KeptOwner, results: &Path) -> Option<PathBuf> {
    [owner.kept_in(results), owner.renamed_in(results)]
        .into_iter()
        .find(|path| path.is_dir() && files::is_inside(results, path))
}

/// Keeps a copy of the submission, unless there is one.
pub fn write(who: &Contestant, submission: &Submission, results: &Path) -> Result<()> {
    if find(who.into(), results).is_some() {
        return Ok(());
    }
    submission.original_files()?.map_or(Ok(()), |snapshot| write_files(who.into(), &snapshot, results))
}

/// Keeps a copy of the framework, unless there is one or it has no files.
pub fn write_framework(framework: &Framework, results: &Path) -> Result<()> {
    let owner = KeptOwner::from(&framework.terms);
    if find(owner, results).is_some() || framework.files.files().next().is_none() {
        return Ok(());
    }
    write_files(owner, &framework.files, results)
}

fn write_files(owner: KeptOwner, snapshot: &Snapshot, results: &Path) -> Result<()> {
    if has_portable_names(snapshot) {
        return files::create_folder_once(&owner.kept_in(results), |copy| snapshot.write(copy));
    }
    files::create_folder_once(&owner.renamed_in(results), |copy| {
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

/// Copies what one results folder keeps of a contestant or the framework into another.
pub fn copy(owner: KeptOwner, from: &Path, to: &Path) -> Result<()> {
    let (Some(kept), None) = (find(owner, from), find(owner, to)) else { return Ok(()) };
    let target = owner.kept_in(to).with_file_name(kept.file_name().unwrap_or_default());
    files::create_folder_once(&target, |copy| files::copy_folder(&kept, copy))
}

/// Fails if the copy has been changed. Results may be published without their submissions, so a missing one passes.
pub fn verify(owner: KeptOwner, results: &Path) -> Result<()> {
    if find(owner, results).is_some() { read_files(owner, results).map(drop) } else { Ok(()) }
}

/// The files as they were handed in. `None` for a contestant that has no files.
pub(super) fn read(who: &Contestant, results: &Path) -> Result<Option<Snapshot>> {
    let has_files = matches!(who.recipe, Recipe::Files | Recipe::Command { .. });
    has_files.then(|| read_files(who.into(), results)).transpose()
}

pub(super) fn read_files(owner: KeptOwner, results: &Path) -> Result<Snapshot> {
    // Git and many archives drop an empty folder.
    if owner.hash() == Snapshot::default().hash() {
        return Ok(Snapshot::default());
    }
    let Some(kept) = find(owner, results) else {
        let what = match owner {
            KeptOwner::Contestant(who) => format!("the submission of {}", who.name),
            KeptOwner::Framework(_) => "the framework".into(),
        };
        refuse!("{} is missing, so {what} cannot be built again", owner.kept_in(results).display());
    };
    let found =
        if kept == owner.renamed_in(results) { read_renamed(&kept) } else { Snapshot::of_copy(&kept) };
    restore(found.map_err(Error::input_io("read", &kept))?, owner).ok_or_else(|| {
        let what = match owner {
            KeptOwner::Contestant(who) => format!("the submission that {} handed in", who.name),
            KeptOwner::Framework(_) => "the framework that was played with".into(),
        };
        Error::Input(format!("{} is not {what}: its hash differs", kept.display()))
    })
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
fn restore(found: Snapshot, owner: KeptOwner) -> Option<Snapshot> {
    if found.hash() == owner.hash() {
        return Some(found);
    }
    let (paths, contents): (Vec<&Path>, Vec<&[u8]>) =
        found.files().filter(|(path, _)| !path.iter().any(is_junk)).unzip();
    let unchanged = Vec::from_iter(contents.iter().map(|bytes| bytes.to_vec()));
    let may_differ = matches!(owner, KeptOwner::Contestant(who) if who.stated.line_ends_may_differ);
    let converted = may_differ.then(|| migrate::with_other_line_ends(&contents)).into_iter().flatten();
    let snapshot = |contents: Vec<Vec<u8>>| Snapshot::of_files(paths.iter().map(PathBuf::from).zip(contents));
    [unchanged].into_iter().chain(converted).map(snapshot).find(|snapshot| snapshot.hash() == owner.hash())
}
