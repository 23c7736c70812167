//! Joining one submission's files with the framework's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use referee_common::{files, text};

use super::Framework;
use super::expected::{ExpectedFile, describe_contents, file_named, is_same_text};
use crate::languages::{Languages, is_header};
use crate::project::{folder_of, is_named_in_a_string};
use crate::submission::snapshot::Snapshot;

pub struct Overlay {
    /// Its notes say what was moved or replaced.
    pub files: Snapshot,
    pub own_files: Vec<PathBuf>,
    pub expected: Option<ExpectedFile>,
    pub main: Option<PathBuf>,
    /// The name of the expected file, if its author has not changed it.
    pub unchanged_stub: Option<String>,
}

/// `chosen` stands for the expected file. The error is in words for the submission's author.
pub fn of(
    framework: &Framework,
    own: &Snapshot,
    chosen: Option<&Path>,
    languages: &Languages,
) -> Result<Overlay, String> {
    let expectation = &framework.expectation;
    let expected = expectation.find(own, chosen, &framework.files)?;
    let given = BTreeMap::from_iter(framework.given_files());
    let mut names = TakenNames::default();
    given.keys().for_each(|path| names.add(path));

    let mut placed: BTreeMap<PathBuf, &[u8]> = BTreeMap::new();
    let mut notes = Vec::new();
    let mut unchanged_stub = None;
    if let Some(ExpectedFile { handed_in_as, path }) = &expected {
        let content = own.content(handed_in_as);
        names.add(path);
        placed.insert(path.clone(), content.unwrap_or_default());
        let shown = text::file_name(handed_in_as);
        if handed_in_as.file_name() != path.file_name() && own.files().count() > 1 {
            notes.push(format!("{shown} plays as {}", text::file_name(path)));
        }
        if is_same_text(content, framework.files.content(path)) {
            unchanged_stub = Some(shown);
        }
    }
    let mut replaced = Vec::new();
    let mut outside = Vec::new();
    for (file, content) in own.files() {
        let is_the_expected = expected.as_ref().is_some_and(|expected| expected.handed_in_as == file);
        let path = expected.as_ref().map_or(Some(file.into()), |expected| place_beside(file, expected));
        match path {
            _ if is_the_expected => {}
            None if is_same_text(Some(content), framework.files.content(file)) => {}
            None => outside.push(file),
            Some(path) if expectation.is_stub(&path) => {}
            Some(path) if framework.editable_files().any(|editable| editable == path) => {
                unchanged_stub.take_if(|_| !is_same_text(Some(content), framework.files.content(&path)));
                placed.insert(path, content);
            }
            Some(path) if !names.clashes_with(&path) => _ = placed.insert(path, content),
            Some(path) if is_same_text(Some(content), given.get(&*path).copied()) => {}
            Some(_) => replaced.push(text::file_name(file)),
        }
    }
    if !replaced.is_empty() {
        notes.push(format!(
            "these differ from the framework's files, which are not `editable` and are used instead: {}",
            text::list(replaced)
        ));
    }
    let is_code = |file: &Path| languages.knows(file) || is_header(file);
    let (sources_outside, data_outside): (Vec<&Path>, Vec<&Path>) =
        outside.iter().partition(|file| is_code(file));
    let own_sources = placed.iter().filter(|(path, _)| is_code(path));
    let code = String::from_iter(own_sources.map(|(_, content)| String::from_utf8_lossy(content)));
    let is_in_code =
        |file: &&Path| is_named_in_a_string(&file.file_name().unwrap_or_default().to_string_lossy(), &code);
    for file in data_outside.into_iter().filter(is_in_code) {
        let path =
            expected.as_ref().map_or(file, |expected| below_shared_folder(file, &expected.handed_in_as));
        if !names.clashes_with(path) {
            placed.entry(path.into()).or_insert(own.content(file).unwrap_or_default());
        }
    }
    if !sources_outside.is_empty() {
        let names = text::list(sources_outside.iter().map(text::file_name));
        notes.push(format!("these are outside the folder of the expected file, and are left out: {names}"));
    }

    let own_files = Vec::from_iter(placed.keys().cloned());
    for (path, content) in given {
        placed.entry(path.into()).or_insert(content);
    }
    let mut files = Snapshot::of_files(placed.into_iter().map(|(path, content)| (path, content.into())));
    if files.has_clash() {
        return Err("one of its names is both a file and a folder among the framework's files".into());
    }
    files.notes = notes;
    let deciding = expected.as_ref().map_or(&own_files[..], |expected| std::slice::from_ref(&expected.path));
    let main = choose_main(&framework.terms.main, &files, deciding, languages);
    let main = main.map_err(|why| format!("{why}; {}", describe_contents(own)))?;
    Ok(Overlay { files, own_files, expected, main, unchanged_stub })
}

/// The paths that the framework has. Letter case is ignored, as some file systems do.
#[derive(Default)]
struct TakenNames {
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl TakenNames {
    fn add(&mut self, file: &Path) {
        let file = lowercase(file);
        self.folders.extend(file.ancestors().skip(1).map(PathBuf::from));
        // Python prefers a package to a module of the same name.
        if file.extension().is_some_and(|ending| ending == "py") {
            self.files.insert(file.with_extension("").join("__init__.py"));
        }
        self.files.insert(file);
    }

    fn clashes_with(&self, file: &Path) -> bool {
        let file = lowercase(file);
        self.folders.contains(&file) || file.ancestors().any(|path| self.files.contains(path))
    }
}

fn lowercase(path: &Path) -> PathBuf {
    path.as_os_str().to_ascii_lowercase().into()
}

/// Where a file goes, so that it keeps its place relative to the expected file. `None` if it is outside the entry's
/// root, which is as far up as the two paths of the expected file have the same folders.
fn place_beside(file: &Path, expected: &ExpectedFile) -> Option<PathBuf> {
    let folders = folder_of(&expected.handed_in_as).ancestors().zip(folder_of(&expected.path).ancestors());
    for (from, to) in folders {
        if let Ok(inside) = file.strip_prefix(from) {
            return Some(files::with_slashes(&to.join(inside)));
        } else if !from.file_name()?.eq_ignore_ascii_case(to.file_name()?) {
            break;
        }
    }
    None
}

/// The path of a file from the innermost folder that also holds `other`, where the author has likely worked.
fn below_shared_folder<'a>(file: &'a Path, other: &Path) -> &'a Path {
    other.ancestors().find_map(|folder| file.strip_prefix(folder).ok()).unwrap_or(file)
}

/// The one of `mains` that is there. Of several, the one in the language of the `deciding` files.
fn choose_main(
    mains: &[String],
    all: &Snapshot,
    deciding: &[PathBuf],
    languages: &Languages,
) -> Result<Option<PathBuf>, String> {
    // A driver in C++ can call C, and both take headers.
    let language_of = |file: &Path| match languages.for_file(file).first().map(|row| row.family()) {
        Some("cpp") => Some("c"),
        None if is_header(file) => Some("c"),
        other => other,
    };
    let present = Vec::from_iter(mains.iter().filter_map(|main| file_named(main, all).ok()));
    let suits = |main: &&Path| deciding.iter().any(|file| language_of(file) == language_of(main));
    let suiting = Vec::from_iter(present.iter().copied().filter(suits));
    let has_its_extension = |main: &&Path| deciding.iter().any(|file| file.extension() == main.extension());
    let nearest = Vec::from_iter(suiting.iter().copied().filter(has_its_extension));
    match (&present[..], &suiting[..], &nearest[..]) {
        _ if mains.is_empty() => Ok(None),
        ([only], ..) | (_, [only], _) | (.., [only]) => Ok(Some(only.into())),
        ([], ..) => Err(format!("it has no {}", mains.join(" or "))),
        (_, [], _) => Err(format!("it has no source in the language of {}", mains.join(" or "))),
        _ => Err(format!("it has sources for several of {}, and needs them for one", text::list(mains))),
    }
}
