//! What a run is asked to do, and the first steps that follow from that alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{Context, Result, refuse, text};
use referee_record::{Manifest, Recipe, ResultsLock, ScheduleName, Skipped};
use referee_toolchain::{Cache, Intake, IntakeOptions, Submission, Submissions};

use crate::arena::ArenaSetup;
use crate::config::Settings;
use crate::jobs::cluster::SlurmOptions;
use crate::sheet::{Owner, Sheet};

/// A match names its contestants by 16-bit numbers.
const MAX_CONTESTANTS: usize = u16::MAX as usize;

pub enum Destination {
    Folder(PathBuf),
    /// A new folder, named by this and a number.
    Numbered(PathBuf),
}

pub struct RunOptions {
    pub name: String,
    pub settings: Settings,
    pub destination: Destination,
    pub fresh: bool,
    pub rejudge: Vec<String>,
    pub slurm: Option<SlurmOptions>,
    pub is_watched: bool,
    /// The tournament file that the settings were read from.
    pub file: Option<PathBuf>,
}

impl RunOptions {
    pub(super) fn folder(&self) -> &Path {
        let (Destination::Folder(folder) | Destination::Numbered(folder)) = &self.destination;
        folder
    }

    /// Takes in the submissions, and refuses a tournament that cannot be played with them.
    pub(super) fn set_up(&self, context: &Context) -> Result<ArenaSetup> {
        let settings = &self.settings;
        let cache = Cache::open(&context.cancel)?;
        let submissions = self.take_submissions(&cache, context)?;
        let playing =
            || submissions.contestants.iter().filter(|submission| submission.disqualified.is_none());
        let names = || playing().map(|submission| submission.name.as_str());
        // What a gauntlet needs of its house bots is for its plan to say.
        let needed = if settings.schedule() == ScheduleName::Gauntlet { 1 } else { settings.players() };
        if names().count() < needed {
            let skipped = text::list(submissions.skipped.iter().map(|entry| &entry.name));
            refuse!(
                "a tournament needs at least {}, and there is {}{}; name a folder with an entry for each, or that many bots",
                if needed == 2 { "two contestants".into() } else { text::count(needed, "contestant") },
                if names().count() == 0 {
                    "none".into()
                } else {
                    format!("only {}", text::list(names().map(|name| format!("{name:?}"))))
                },
                if skipped.is_empty() { skipped } else { format!(" (skipped: {skipped})") }
            );
        } else if playing().all(|submission| submission.is_house) {
            refuse!("a tournament needs a contestant who is not a house bot, and there is none");
        } else if submissions.contestants.len() > MAX_CONTESTANTS {
            refuse!("a tournament takes at most {MAX_CONTESTANTS} contestants");
        }
        let rejudged = self.rejudged(&submissions)?;
        Ok(ArenaSetup {
            ignore_cache: rejudged.iter().map(|submission| submission.built_hash().into()).collect(),
            ..ArenaSetup::new(settings, submissions, cache, context)?
        })
    }

    fn take_submissions(&self, cache: &Cache, context: &Context) -> Result<Submissions> {
        let earlier = self.earlier();
        // Its warnings were given when it was first read.
        let roster = self.read_roster(&context.silent())?;
        let intake = Intake {
            roster: roster.as_ref().map(|sheet| sheet.students.clone()).unwrap_or_default(),
            is_unattended: self.is_watched,
            ..self.settings.intake()
        };
        let mut submissions = Submissions::take(&IntakeOptions {
            intake: &intake,
            languages: &self.settings.languages,
            encoding: self.settings.encoding(),
            out: Some(self.folder()),
            earlier: earlier.as_ref(),
            cache,
            context,
        })?;
        if let Some(roster) = &roster {
            leave_out_copies(&mut submissions, roster, earlier.as_ref())?;
        }
        Ok(submissions)
    }

    pub(super) fn read_roster(&self, context: &Context) -> Result<Option<Sheet>> {
        let Some(roster) = &self.settings.config.roster else { return Ok(None) };
        Sheet::read(&roster.file, &roster.columns, self.settings.encoding(), context).map(Some)
    }

    /// The run that this one continues. What keeps it from being read is reported when its folder is locked.
    pub(super) fn earlier(&self) -> Option<Manifest> {
        let is_continued = matches!(self.destination, Destination::Folder(_)) && !self.fresh;
        is_continued.then(|| Manifest::read(self.folder()).ok()).flatten()
    }

    pub(super) fn rejudged<'a>(&self, submissions: &'a Submissions) -> Result<Vec<&'a Submission>> {
        self.rejudge
            .iter()
            .map(|word| Ok(&submissions.contestants[submissions.find(word, "--rejudge")?]))
            .collect()
    }

    pub(super) fn lock_folder(&self, context: &Context) -> Result<ResultsLock> {
        match &self.destination {
            Destination::Folder(folder) if self.fresh => ResultsLock::take_fresh(folder, context),
            Destination::Folder(folder) => ResultsLock::take(folder),
            Destination::Numbered(stem) => ResultsLock::take_numbered(stem),
        }
    }
}

/// Where several members of a team handed in the same files, one copy plays.
fn leave_out_copies(submissions: &mut Submissions, roster: &Sheet, earlier: Option<&Manifest>) -> Result<()> {
    let mut entries =
        Vec::from_iter(submissions.contestants.iter().filter(|submission| !submission.is_house));
    // The first copy plays. That is a disqualified one, or else the one that has games on file.
    entries.sort_by_key(|entry| {
        (entry.disqualified.is_none(), earlier.and_then(|earlier| earlier.contestant(&entry.name)).is_none())
    });
    let owners = Vec::from_iter(entries.iter().map(|entry| Owner {
        name: &entry.name,
        id: entry.id.as_deref(),
        download_name: entry.download_name.as_deref(),
        submitters: &entry.submitters,
        students: Vec::new(),
    }));
    let mut playing = BTreeMap::new();
    let mut copies = Vec::new();
    for (entry, found) in entries.iter().zip(roster.rows_of(&owners, submissions.layout)?) {
        if found.is_team && entry.is_entry && entry.recipe == Recipe::Files {
            let first = *playing.entry((found.rows, &entry.hash)).or_insert(&entry.name);
            if *first != entry.name {
                let reason = format!("a copy of its team's entry, {first}");
                copies.push(Skipped { name: entry.name.clone(), reason, warning: false });
            }
        }
    }
    submissions.contestants.retain(|submission| !copies.iter().any(|copy| copy.name == submission.name));
    submissions.skipped.extend(copies);
    Ok(())
}
