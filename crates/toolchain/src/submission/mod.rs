//! Who plays: the entries of a contest and the bots that were named, each copied into the cache.
//! Enter at [`Submissions::take`].

mod all;
mod blackboard;
mod canvas;
mod command;
mod contest;
mod converter;
mod download;
mod entrant;
mod entry;
mod file_kinds;
mod git;
mod gradescope;
mod handed_in;
mod intake;
pub mod kept;
mod layout;
mod listing;
mod moodle;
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
pub use intake::{Intake, IntakeOptions, NamePattern};
pub use seven_zip::{SEVEN_ZIP_ARG, seven_zip_to_tar};
pub use spec::{BotSource, BotSpec};

use crate::cache::{Cache, CachedFolder};
use crate::{archive, trust};
use entrant::Entrant;
use handed_in::{Upload, UploadReader};
use snapshot::{IntakeError, Snapshot};

/// One contestant or the judge, before building.
#[derive(Clone, Debug)]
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
    pub role: Role,
    /// Whether it comes from the contest, rather than being named by itself.
    pub is_entry: bool,
    pub is_house: bool,
    /// The organizer's reason.
    pub disqualified: Option<String>,
    pub recipe: Recipe,
    /// The hash of the files' names and contents.
    pub hash: String,
    /// The cache's copy of the files.
    pub(crate) copy: Option<CachedFolder>,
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
    fn new(
        name: &str,
        role: Role,
        recipe: Recipe,
        files: Option<Snapshot>,
        cache: &Cache,
    ) -> Result<Submission> {
        let hash = files.as_ref().unwrap_or(&Snapshot::default()).hash();
        let copy =
            files.as_ref().map(|files| cache.folder("submissions", &hash, |folder| files.write(folder)));
        Ok(Submission {
            name: name.into(),
            id: None,
            download_name: None,
            submitters: Vec::new(),
            aliases: Vec::new(),
            role,
            is_entry: false,
            is_house: false,
            disqualified: None,
            recipe,
            copy: copy.transpose()?,
            remembered: None,
            hash,
            origin: None,
            arrival: Arrival::Other,
            main: MainChoice::Referee,
            io: None,
            settings: BotSettings::default(),
            profile: LaunchProfile::default(),
            notes: files.map(|files| files.notes).unwrap_or_default(),
        })
    }

    fn take(entrant: &Entrant, role: Role, options: &IntakeOptions) -> Result<Submission> {
        let of_uploads = |uploads: &[Upload]| match read_uploads(uploads, entrant, options) {
            Ok(snapshot) => Ok((Recipe::Files, Some(snapshot))),
            Err(error) => match error.reason() {
                Ok(reason) => Ok((Recipe::Unusable { reason }, None)),
                Err(error) => Err(error.during("the files", &entrant.name)),
            },
        };
        let (recipe, snapshot) = match &entrant.source {
            BotSource::Git(source) => {
                let checkout = source.check_out(options.cache, &options.context.cancel)?;
                let files = Entrant { source: BotSource::Path(checkout.path.clone()), ..entrant.clone() };
                let mut submission = Submission::take(&files, role, options)?;
                submission.notes.insert(0, format!("taken from commit {:.12}", checkout.commit));
                return Ok(Submission { origin: Some(checkout.repository.clone()), ..submission });
            }
            BotSource::Builtin(bot) => (Recipe::Builtin { name: bot.name.into() }, None),
            BotSource::Unusable(reason) => (Recipe::Unusable { reason: (*reason).into() }, None),
            BotSource::Command { base, words, read } => {
                let (recipe, snapshot) = command::take(&entrant.name, base, words, read)?;
                (recipe, Some(snapshot))
            }
            BotSource::Path(path) => of_uploads(&[Upload::of(path)])?,
            BotSource::Uploads(uploads) => of_uploads(uploads)?,
        };
        let mut submission = Submission::new(&entrant.name, role, recipe, snapshot, options.cache)?;
        match &entrant.source {
            BotSource::Path(path) => {
                submission.origin = Some(files::resolve(path));
                if path.is_file() && archive::kind_of(path).is_none() {
                    submission.arrival = Arrival::LoneFile;
                }
            }
            BotSource::Uploads(uploads) if uploads.len() > 1 => submission.arrival = Arrival::Grouped,
            _ => {}
        }
        let notes = [&entrant.notes[..], &submission.notes].concat();
        Ok(Submission {
            id: entrant.id.clone(),
            download_name: entrant.download_name.clone().filter(|name| *name != entrant.name),
            submitters: entrant.submitters.clone(),
            aliases: entrant.aliases.clone(),
            io: entrant.io,
            settings: entrant.settings.clone(),
            is_entry: entrant.is_entry,
            is_house: entrant.is_house,
            notes,
            ..submission
        })
    }

    /// A submission of our own, from the name and the text of each file.
    pub(crate) fn of_texts(texts: &[(&str, &str)], role: Role, cache: &Cache) -> Result<Submission> {
        let snapshot = Snapshot::of_files(texts.iter().map(|&(name, text)| (name.into(), text.into())));
        Submission::new(texts[0].0, role, Recipe::Files, Some(snapshot), cache)
    }

    /// The submission again, from the copy that a results folder keeps.
    pub fn from_results(who: &Contestant, role: Role, results: &Path, cache: &Cache) -> Result<Submission> {
        trust::check_recipe(&who.name, &who.recipe)?;
        let submission =
            Submission::new(&who.name, role, who.recipe.clone(), kept::read(who, results)?, cache)?;
        let main = MainChoice::Recorded(who.source.clone());
        Ok(Submission {
            id: who.id.clone(),
            download_name: who.download_name.clone(),
            submitters: who.submitters.clone(),
            main,
            io: who.io,
            settings: who.settings.clone(),
            profile: who.profile,
            ..submission
        })
    }

    /// The cache's copy of its files, if it has any.
    pub fn folder(&self) -> Option<&Path> {
        self.copy.as_ref().map(|copy| copy.path.as_path())
    }

    /// Holds its files in memory, so that the results can keep them even if an unsealed bot changes that copy.
    pub fn remember_files(&mut self) -> Result<()> {
        self.remembered = self.original_files()?;
        Ok(())
    }

    fn original_files(&self) -> Result<Option<Arc<Snapshot>>> {
        let (Some(folder), None) = (self.folder(), &self.remembered) else {
            return Ok(self.remembered.clone());
        };
        let snapshot = Snapshot::of_copy(folder).map_err(Error::machine_io("read", folder))?;
        self.check_files()?;
        Ok(Some(Arc::new(snapshot)))
    }

    /// Fails if that copy has been deleted or changed.
    pub(crate) fn check_files(&self) -> Result<()> {
        self.copy.as_ref().map_or(Ok(()), |copy| copy.stamps.check())
    }
}

fn read_uploads(
    uploads: &[Upload],
    entrant: &Entrant,
    options: &IntakeOptions,
) -> Result<Snapshot, IntakeError> {
    let problem = options.intake.problem.as_deref().filter(|_| entrant.is_entry);
    let is_download = matches!(entrant.source, BotSource::Uploads(_));
    let reader =
        UploadReader { languages: options.languages, encoding: options.encoding, problem, is_download };
    if let Some(earlier) = options.earlier.and_then(|earlier| earlier.contestant(&entrant.name))
        && let Some(encoding) = earlier.migrated.as_ref().and_then(|entry| entry.file_name_encoding)
        && let Ok(unchanged) = (UploadReader { encoding, ..reader }).read(uploads)
        && unchanged.hash() == earlier.hash
    {
        return Ok(unchanged);
    }
    reader.read(uploads)
}
