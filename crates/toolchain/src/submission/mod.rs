//! Who plays: the entries of a contest and the bots that were named, each copied into the cache.
//! Enter at [`Submissions::take`].

mod all;
mod blackboard;
mod brightspace;
mod canvas;
mod command;
mod contest;
mod converter;
mod download;
mod entry;
mod file_kinds;
mod framework;
mod git;
mod github_classroom;
mod gradescope;
mod handed_in;
mod intake;
pub mod kept;
mod layout;
mod listing;
mod moodle;
mod naming;
mod platform_entries;
mod seven_zip;
mod snapshot;
mod spec;
mod unpack;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use referee_common::{Error, Result, files};
use referee_record::{BotSettings, Contestant, IoMode, LaunchProfile, Member, Recipe, Role};

pub use all::Submissions;
pub use framework::{ExpectedFile, Framed, Framework, FrameworkSpec};
pub use intake::{Intake, IntakeOptions, JudgeSource, NamePattern};
pub use layout::EntryPattern;
pub use seven_zip::{SEVEN_ZIP_ARG, seven_zip_to_tar};
pub use spec::{BotSource, BotSpec};

use crate::cache::{Cache, CachedFolder};
use crate::{archive, trust};
use entry::{Entry, EntryKind};
use handed_in::{Upload, UploadReader};
use snapshot::{IntakeError, Snapshot};

/// What was handed in, by a contestant or as the judge. It is listed and named first, and then its files are read.
#[derive(Clone)]
pub struct Submission {
    pub name: String,
    /// Who it is on the platform that the contest was downloaded from.
    pub id: Option<String>,
    /// Its name in that download, if it has another here.
    pub download_name: Option<String>,
    /// The students who handed it in, if the download lists them.
    pub submitters: Vec<Member>,
    /// The other words by which a tournament file or a flag may name it.
    aliases: Vec<String>,
    source: BotSource,
    /// Where it comes from, for a message.
    shown: String,
    pub role: Role,
    /// Whether it comes from the contest, rather than being named by itself.
    pub is_entry: bool,
    pub is_house: bool,
    /// The organizer's reason.
    pub disqualified: Option<String>,
    pub recipe: Recipe,
    /// The hash of the files' names and contents, once they are read.
    pub hash: String,
    /// The cache's copy of the files.
    pub(crate) copy: Option<CachedFolder>,
    /// Whether the tournament file exempts it from the framework.
    is_exempt: bool,
    /// If it uses the framework: its files with the framework's, or why they do not fit.
    pub(crate) framed: Option<Result<Framed, String>>,
    /// Its files as they were at [`Submission::remember_files`].
    remembered: Option<Arc<Snapshot>>,
    /// Where it was handed in, which no bot may read.
    pub origin: Option<PathBuf>,
    pub(crate) arrival: Arrival,
    pub(crate) main: MainChoice,
    pub io: Option<IoMode>,
    pub settings: BotSettings,
    /// What is known of it so far. A trial may find out more.
    pub profile: LaunchProfile,
    /// See [`Contestant::leftovers`].
    pub leftovers: Vec<String>,
    /// What was chosen or left out in taking it, and why.
    pub notes: Vec<String>,
}

/// In what form a submission was handed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrival {
    LoneFile,
    /// Several entries of a download, which were joined for their names.
    Grouped,
    Other,
}

/// Who says which of a submission's files is the program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MainChoice {
    Referee,
    /// `[main]` in the tournament file.
    Named(String),
    /// A results folder, which says what played.
    Recorded(String),
}

impl Submission {
    fn new(name: &str, source: BotSource, shown: String) -> Submission {
        Submission {
            name: name.into(),
            id: None,
            download_name: None,
            submitters: Vec::new(),
            aliases: Vec::new(),
            source,
            shown,
            role: Role::Contestant,
            is_entry: false,
            is_house: false,
            disqualified: None,
            recipe: Recipe::Files,
            copy: None,
            is_exempt: false,
            framed: None,
            remembered: None,
            hash: String::new(),
            origin: None,
            arrival: Arrival::Other,
            main: MainChoice::Referee,
            io: None,
            settings: BotSettings::default(),
            profile: LaunchProfile::default(),
            leftovers: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn of_entry(entry: &Entry) -> Submission {
        let path = BotSource::Path(entry.path.clone());
        let shown = path.to_string();
        let source = match entry.kind {
            EntryKind::Link => BotSource::Unusable("it is a link, and links are not followed"),
            _ => path,
        };
        Submission {
            aliases: entry.raw_names(),
            is_entry: true,
            ..Submission::new(&entry.stem, source, shown)
        }
    }

    fn of_spec(name: &str, spec: &BotSpec) -> Submission {
        Submission {
            io: spec.io,
            is_exempt: spec.is_exempt,
            settings: spec.settings.clone(),
            ..Submission::new(name, spec.source.clone(), spec.source.to_string())
        }
    }

    fn of_judge(source: &JudgeSource, options: &IntakeOptions) -> Result<Submission> {
        let role = Role::Judge;
        let judge = match source {
            JudgeSource::Path(path) => {
                let spec = BotSpec::of(BotSource::Path(path.clone()));
                Submission { role, ..Submission::of_spec(&spec.default_name(0), &spec) }
                    .read_files(options)?
            }
            &JudgeSource::Builtin(name) => {
                let named =
                    Submission { role, ..Submission::new(name, BotSource::Path(name.into()), name.into()) };
                named.with_files(Recipe::Builtin { name: name.into() }, None, options.cache)?
            }
            &JudgeSource::Text { file_name, text } => {
                Submission::of_texts(&[(file_name, text)], role, options.cache)?
            }
        };
        Ok(Submission { io: Some(IoMode::Stdio), ..judge })
    }

    /// A submission of our own, from the name and the text of each file.
    pub(crate) fn of_texts(texts: &[(&str, &str)], role: Role, cache: &Cache) -> Result<Submission> {
        let snapshot = Snapshot::of_files(texts.iter().map(|&(name, text)| (name.into(), text.into())));
        Submission::of_snapshot(texts[0].0, snapshot, role, cache)
    }

    fn of_snapshot(name: &str, snapshot: Snapshot, role: Role, cache: &Cache) -> Result<Submission> {
        let submission =
            Submission { role, ..Submission::new(name, BotSource::Path(name.into()), name.into()) };
        submission.with_files(Recipe::Files, Some(snapshot), cache)
    }

    /// The submission again, from the copy that a results folder keeps.
    pub fn from_results(who: &Contestant, role: Role, results: &Path, cache: &Cache) -> Result<Submission> {
        trust::check_recipe(&who.name, &who.recipe)?;
        let submission = Submission {
            role,
            id: who.id.clone(),
            download_name: who.download_name.clone(),
            submitters: who.submitters.clone(),
            main: MainChoice::Recorded(who.source.clone()),
            io: who.io,
            settings: who.settings.clone(),
            profile: who.profile,
            leftovers: who.leftovers.clone(),
            ..Submission::new(&who.name, BotSource::Path(who.kept_in(results)), who.source.clone())
        };
        submission.with_files(who.recipe.clone(), kept::read(who, results)?, cache)
    }

    fn read_files(mut self, options: &IntakeOptions) -> Result<Submission> {
        self.download_name.take_if(|name| *name == self.name);
        let cache = options.cache;
        match self.source.clone() {
            BotSource::Git(source) => {
                let checkout = source.check_out(cache, &options.context.cancel)?;
                self.source = BotSource::Path(checkout.path.clone());
                self.notes.insert(0, format!("taken from commit {:.12}", checkout.commit));
                Ok(Submission { origin: Some(checkout.repository.clone()), ..self.read_files(options)? })
            }
            BotSource::Builtin(bot) => {
                self.with_files(Recipe::Builtin { name: bot.name.into() }, None, cache)
            }
            BotSource::Unusable(reason) => {
                self.with_files(Recipe::Unusable { reason: reason.into() }, None, cache)
            }
            BotSource::Command { base, words, read } => {
                let (recipe, snapshot) = command::take(&self.name, &base, &words, &read)?;
                self.with_files(recipe, Some(snapshot), cache)
            }
            BotSource::Path(path) => {
                self.origin = Some(files::resolve(&path));
                if path.is_file() && archive::kind_of(&path).is_none() {
                    self.arrival = Arrival::LoneFile;
                }
                self.with_uploads(&[Upload::of(&path)], options)
            }
            BotSource::Uploads(uploads) => {
                if uploads.len() > 1 {
                    self.arrival = Arrival::Grouped;
                }
                self.with_uploads(&uploads, options)
            }
        }
    }

    fn with_uploads(self, uploads: &[Upload], options: &IntakeOptions) -> Result<Submission> {
        match read_uploads(uploads, &self, options).map_err(IntakeError::reason) {
            Ok(snapshot) => self.with_files(Recipe::Files, Some(snapshot), options.cache),
            Err(Ok(reason)) => self.with_files(Recipe::Unusable { reason }, None, options.cache),
            Err(Err(error)) => Err(error.during("the files", &self.name)),
        }
    }

    /// Copies the files into the cache.
    fn with_files(mut self, recipe: Recipe, files: Option<Snapshot>, cache: &Cache) -> Result<Submission> {
        self.recipe = recipe;
        self.hash = files.as_ref().unwrap_or(&Snapshot::default()).hash();
        if let Some(files) = files {
            self.copy = Some(cache.folder("submissions", &self.hash, |folder| files.write(folder))?);
            self.notes.extend(files.notes);
        }
        Ok(self)
    }

    /// The cache's copy of the files that it is built from, if it has any. The framework's are among them.
    pub fn folder(&self) -> Option<&Path> {
        self.built_copy().map(|copy| copy.path.as_path())
    }

    pub(crate) fn built_copy(&self) -> Option<&CachedFolder> {
        self.framed().map(|framed| &framed.copy).or(self.copy.as_ref())
    }

    /// The hash of the files in [`Submission::folder`].
    pub fn built_hash(&self) -> &str {
        self.framed().map_or(&self.hash, |framed| &framed.hash)
    }

    pub fn framed(&self) -> Option<&Framed> {
        self.framed.as_ref()?.as_ref().ok()
    }

    /// Holds its files in memory, so that the results can keep them even if an unsandboxed bot changes that copy.
    pub fn remember_files(&mut self) -> Result<()> {
        self.remembered = self.original_files()?;
        Ok(())
    }

    fn original_files(&self) -> Result<Option<Arc<Snapshot>>> {
        let (Some(CachedFolder { path: folder, .. }), None) = (&self.copy, &self.remembered) else {
            return Ok(self.remembered.clone());
        };
        let snapshot = Snapshot::of_copy(folder).map_err(Error::machine_io("read", folder))?;
        self.check_files()?;
        Ok(Some(Arc::new(snapshot)))
    }

    /// Fails if a copy has been deleted or changed.
    pub(crate) fn check_files(&self) -> Result<()> {
        let with_framework = self.framed().map(|framed| &framed.copy);
        self.copy.iter().chain(with_framework).try_for_each(|copy| copy.stamps.check())
    }
}

fn read_uploads(
    uploads: &[Upload],
    submission: &Submission,
    options: &IntakeOptions,
) -> Result<Snapshot, IntakeError> {
    let problem = options.intake.problem.as_deref().filter(|_| submission.is_entry);
    let is_download = matches!(submission.source, BotSource::Uploads(_));
    let reader =
        UploadReader { languages: options.languages, encoding: options.encoding, problem, is_download };
    if let Some(earlier) = options.earlier.and_then(|earlier| earlier.contestant(&submission.name))
        && let Some(encoding) = earlier.stated.file_name_encoding
        && let Ok(unchanged) = (UploadReader { encoding, ..reader }).read(uploads)
        && unchanged.hash() == earlier.hash
    {
        return Ok(unchanged);
    }
    reader.read(uploads)
}
