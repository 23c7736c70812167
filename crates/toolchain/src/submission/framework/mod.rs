//! A course's framework: files that are laid over every submission of sources. Enter at [`Framework::lay_over`].

mod expected;
mod overlay;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use referee_common::{Error, Result, refuse, text};
use referee_record::{FrameworkTerms, Recipe, Role};

pub use expected::ExpectedFile;

use super::snapshot::Snapshot;
use super::{Arrival, MainChoice, Submission, kept};
use crate::cache::{Cache, CachedFolder};
use crate::executable;
use crate::languages::{Languages, is_header};
use expected::{Expectation, describe_contents};
use overlay::Overlay;

/// `[framework]` of the tournament file.
#[derive(Clone)]
pub struct FrameworkSpec {
    pub files: Option<PathBuf>,
    pub main: Vec<String>,
    pub expects: Vec<String>,
    pub editable: Vec<String>,
}

pub struct Framework {
    pub terms: FrameworkTerms,
    pub(super) files: Snapshot,
    /// The cache's copy of the files.
    pub(crate) copy: CachedFolder,
    expectation: Expectation,
}

/// A submission's files with the framework laid over them.
#[derive(Clone)]
pub struct Framed {
    pub framework: Arc<Framework>,
    /// Of all the files together.
    pub hash: String,
    pub copy: CachedFolder,
    /// Those that are the contestant's.
    pub own_files: Vec<PathBuf>,
    pub expected: Option<ExpectedFile>,
    /// The one of the framework's `main` that suits it.
    pub main: Option<PathBuf>,
}

impl Framed {
    /// Whether the framework gives it any file, which could then be at fault.
    pub fn has_framework_code(&self) -> bool {
        self.framework.given_files().next().is_some()
    }

    /// The paths at which a contestant's file may take the place of the framework's.
    pub fn replaceable_files(&self) -> impl Iterator<Item = &Path> {
        self.expected.iter().map(|file| &*file.path).chain(self.framework.editable_files())
    }

    /// Whether a message, such as a compiler's, has the name of a file that the framework gives.
    pub fn is_framework_named_in(&self, message: &str) -> bool {
        let mut names = self.framework.given_files().filter_map(|(path, _)| path.file_name()?.to_str());
        names.any(|name| {
            message.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c)).any(|word| word == name)
        })
    }

    /// Whether this word is in the stub whose place it takes.
    pub fn stub_contains(&self, word: &str) -> bool {
        let stub = self.expected.as_ref().and_then(|expected| self.framework.files.content(&expected.path));
        stub.is_some_and(|stub| String::from_utf8_lossy(stub).contains(word))
    }
}

impl FrameworkSpec {
    /// The path and the content of each file that a student may change.
    pub fn stubs(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let files = self.read()?;
        let expectation = Expectation::new(&self.expects, &files)?;
        let is_editable = |path: &Path| self.editable.iter().any(|word| path == Path::new(word));
        let stubs = files.files().filter(|(path, _)| expectation.is_stub(path) || is_editable(path));
        Ok(stubs.map(|(path, content)| (path.into(), content.into())).collect())
    }

    fn read(&self) -> Result<Snapshot> {
        let mut files = Snapshot::default();
        let Some(folder) = &self.files else { return Ok(files) };
        let shown = folder.display();
        if !folder.is_dir() {
            refuse!("[framework]: {shown} is not a folder; `files` names the folder that you hand out");
        } else if let Err(error) = files.add_path(folder, Path::new("")) {
            refuse!("[framework]: {shown} cannot be used: {}", error.reason()?);
        } else if let Some(note) = files.notes.first() {
            refuse!("[framework]: in {shown}, {note}; put a copy in its place");
        } else if files.files().next().is_none() {
            refuse!("[framework]: {shown} is empty");
        }
        Ok(files)
    }
}

impl Framework {
    pub fn take(spec: &FrameworkSpec, languages: &Languages, cache: &Cache) -> Result<Arc<Framework>> {
        let files = spec.read()?;
        let terms = FrameworkTerms {
            hash: files.hash(),
            main: spec.main.clone(),
            expects: spec.expects.clone(),
            editable: spec.editable.clone(),
        };
        if let Some(word) = spec.editable.iter().find(|word| files.content(word.as_ref()).is_none()) {
            let names = text::list(files.files().map(|(path, _)| text::file_name(path)));
            refuse!("[framework]: editable has {word:?}, which is not among its files: {names}");
        }
        let framework = Framework::new(terms, files, cache)?;
        let Some(folder) = &spec.files else { return Ok(framework) };
        let is_given =
            |main: &Path| framework.files.content(main).is_some() || framework.expectation.fits(main);
        if let Some(main) = spec.main.iter().find(|main| !is_given(main.as_ref())) {
            let sources = framework.files.files().map(|(path, _)| path).filter(|path| languages.knows(path));
            refuse!(
                "[framework]: main is {main:?}, which is neither in {} nor in `expects`; the folder's sources are {}",
                folder.display(),
                text::list(sources.map(text::file_name))
            );
        }
        Ok(framework)
    }

    /// The framework again, from the copy that a results folder keeps.
    pub fn from_results(terms: &FrameworkTerms, results: &Path, cache: &Cache) -> Result<Arc<Framework>> {
        Framework::new(terms.clone(), kept::read_files(terms.into(), results)?, cache)
    }

    fn new(terms: FrameworkTerms, files: Snapshot, cache: &Cache) -> Result<Arc<Framework>> {
        let expectation = Expectation::new(&terms.expects, &files)?;
        let copy = cache.folder("submissions", &terms.hash, |folder| files.write(folder))?;
        Ok(Arc::new(Framework { terms, files, copy, expectation }))
    }

    pub fn editable_files(&self) -> impl Iterator<Item = &Path> {
        self.terms.editable.iter().map(Path::new)
    }

    /// All but the stubs.
    fn given_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.files().filter(|(path, _)| !self.expectation.is_stub(path))
    }

    /// A submission that is not made of sources stays as it is.
    pub fn lay_over(
        self: &Arc<Self>,
        submission: &mut Submission,
        languages: &Languages,
        cache: &Cache,
    ) -> Result<()> {
        let Some(own) = submission.original_files()?.filter(|_| submission.recipe == Recipe::Files) else {
            return Ok(());
        };
        let has_source = own.files().any(|(path, _)| languages.knows(path) || is_header(path));
        if !has_source && own.files().any(|(path, content)| executable::looks_executable(path, content)) {
            return Ok(());
        }
        let chosen = match &submission.main {
            MainChoice::Named(name) if !self.terms.expects.is_empty() => {
                let refusal = |files| {
                    let who = &submission.name;
                    Error::Input(format!(
                        "[main] gives {name:?} for {who:?}, which is not exactly one of their files: {files}"
                    ))
                };
                Some(expected::file_named(name, &own).map_err(refusal)?)
            }
            MainChoice::Named(_) if !self.terms.main.is_empty() => {
                refuse!(
                    "[main] names a program for {:?}, but [framework] gives everybody's; remove it",
                    submission.name
                )
            }
            MainChoice::Recorded(name) => {
                own.files().map(|(path, _)| path).find(|path| text::file_name(path) == *name)
            }
            // Such a file has its contestant's name.
            MainChoice::Referee if submission.arrival == Arrival::LoneFile => {
                own.files().next().map(|(path, _)| path)
            }
            MainChoice::Named(_) | MainChoice::Referee => None,
        };
        // A results folder records no source for an entry that did not fit.
        let is_handed_in = submission.is_entry || submission.main == MainChoice::Recorded(String::new());
        submission.framed = Some(match overlay::of(self, &own, chosen, languages) {
            Err(why) => Err(why),
            Ok(Overlay { unchanged_stub: Some(stub), .. }) if is_handed_in => {
                Err(format!("{stub} is the framework's stub, unchanged; {}", describe_contents(&own)))
            }
            Ok(Overlay { files, own_files, expected, main, unchanged_stub }) => {
                let note = |stub| {
                    format!("{stub} is the framework's stub, unchanged, which a contest does not accept")
                };
                submission.notes.extend(unchanged_stub.filter(|_| !submission.is_house).map(note));
                let hash = files.hash();
                let copy = cache.folder("submissions", &hash, |folder| files.write(folder))?;
                submission.notes.extend(files.notes);
                Ok(Framed { framework: self.clone(), hash, copy, own_files, expected, main })
            }
        });
        Ok(())
    }

    /// The framework with one of its stubs, as if that had been handed in. `None` if no stub has this path.
    pub(crate) fn with_stub(
        self: &Arc<Self>,
        path: &Path,
        languages: &Languages,
        cache: &Cache,
    ) -> Result<Option<Submission>> {
        let Some(content) = self.files.content(path) else { return Ok(None) };
        let name = text::file_name(path);
        let mut stub = Submission::of_snapshot(
            &name,
            Snapshot::of_files([(path.into(), content.into())]),
            Role::Contestant,
            cache,
        )?;
        self.lay_over(&mut stub, languages, cache)?;
        Ok(Some(stub))
    }

    /// Refuses what no entry of a contest fits, since the mistake is then the organizer's.
    pub(super) fn refuse_if_no_entry_fits(&self, submissions: &[Submission]) -> Result<()> {
        let entries = submissions.iter().filter(|submission| submission.is_entry);
        let outcomes =
            Vec::from_iter(entries.filter_map(|entry| Some((&entry.name, entry.framed.as_ref()?))));
        match outcomes.first() {
            Some((name, Err(why))) if outcomes.iter().all(|(_, framed)| framed.is_err()) => {
                refuse!(
                    "no entry fits [framework]; check its `expects` and `main`. For example, {name:?}: {why}"
                )
            }
            _ => Ok(()),
        }
    }
}
