//! Running a tournament: from settings to a results folder. Enter at [`run`].

mod changes;
mod live_report;
mod new_judge;
mod preview;
mod trial;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Instant;

use referee_common::{Context, Result, refuse, text};
use referee_record::{Manifest, Results, ResultsLock, Standings, folder, history, warnings};
use referee_toolchain::{Cache, Submission, Submissions};

pub use preview::Preview;
pub use watch::watch;

use super::cluster::{self, SlurmOptions};
use super::output::{self, RunOutcome};
use super::{manifest, workers};
use crate::arena::{ArenaSetup, take_submissions};
use crate::config::Settings;
use crate::sheet::Sheet;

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
    fn folder(&self) -> &Path {
        let (Destination::Folder(folder) | Destination::Numbered(folder)) = &self.destination;
        folder
    }

    /// Takes in the submissions, and refuses a tournament that cannot be played with them.
    fn set_up(&self, context: &Context) -> Result<ArenaSetup> {
        let (settings, cache) = (&self.settings, Cache::open(&context.cancel)?);
        let submissions =
            take_submissions(settings, Some(self.folder()), self.earlier().as_ref(), &cache, context)?;
        let playing =
            || submissions.contestants.iter().filter(|submission| submission.disqualified.is_none());
        let names = || playing().map(|submission| submission.name.as_str());
        let needed = if settings.intake.judge.is_some() { settings.judge_terms.players } else { 2 };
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
            afresh: rejudged.iter().map(|submission| submission.hash.clone()).collect(),
            ..ArenaSetup::new(settings, submissions, cache, context)?
        })
    }

    fn read_roster(&self, context: &Context) -> Result<Option<Sheet>> {
        self.settings
            .roster
            .as_ref()
            .map(|path| Sheet::read(path, self.settings.build.encoding, context))
            .transpose()
    }

    /// The run that this one continues. What keeps it from being read is reported when its folder is locked.
    fn earlier(&self) -> Option<Manifest> {
        let is_continued = matches!(self.destination, Destination::Folder(_)) && !self.fresh;
        is_continued.then(|| Manifest::read(self.folder()).ok()).flatten()
    }

    fn rejudged<'a>(&self, submissions: &'a Submissions) -> Result<Vec<&'a Submission>> {
        self.rejudge
            .iter()
            .map(|word| Ok(&submissions.contestants[submissions.find(word, "--rejudge")?]))
            .collect()
    }

    fn lock_folder(&self, context: &Context) -> Result<ResultsLock> {
        match &self.destination {
            Destination::Folder(folder) if self.fresh => ResultsLock::take_fresh(folder, context),
            Destination::Folder(folder) => ResultsLock::take(folder),
            Destination::Numbered(stem) => ResultsLock::take_numbered(stem),
        }
    }
}

/// Builds and tries everybody, and says what would be played. It writes no results.
pub fn preview(options: &RunOptions, context: &Context) -> Result<Preview> {
    let roster = options.read_roster(context)?;
    let arena = options.set_up(context)?.build(&options.settings, Some(options.folder()), context)?;
    let arena = arena.after_trials(options.earlier().as_ref())?;
    let manifest =
        manifest::with_roster(manifest::new(&options.name, &options.settings, &arena)?, roster.as_ref())?;
    let results = Results::without_games(options.folder(), manifest);
    for warning in warnings(&results) {
        context.warn(text::plain(&warning));
    }
    Preview::of(results, &arena)
}

pub fn run(options: &RunOptions, context: &Context) -> Result<RunOutcome> {
    let roster = options.read_roster(context)?;
    run_with(options, options.set_up(context)?, roster.as_ref(), context)
}

fn run_with(
    options: &RunOptions,
    setup: ArenaSetup,
    roster: Option<&Sheet>,
    context: &Context,
) -> Result<RunOutcome> {
    let settings = &options.settings;
    let (cache, only_builtins) = (setup.cache.clone(), setup.submissions.are_all_builtin());
    let rejudged: Vec<String> =
        options.rejudged(&setup.submissions)?.iter().map(|it| it.name.clone()).collect();
    // A folder is refused before the builds, but an old run is moved aside only once they have worked.
    let early_lock = if options.fresh { None } else { Some(options.lock_folder(context)?) };
    if let Some(ResultsLock { folder, earlier: Some(earlier), .. }) = &early_lock {
        changes::refuse_other_rules(folder, earlier, &setup.terms, settings)?;
    }
    let arena =
        setup.build(settings, Some(options.folder()), context)?.after_trials(options.earlier().as_ref())?;
    let mut manifest = manifest::with_roster(manifest::new(&options.name, settings, &arena)?, roster)?;
    let mut lock = early_lock.map_or_else(|| options.lock_folder(context), Ok)?;

    if let Some(earlier) = &lock.earlier {
        let were_shown = options.is_watched || folder::has_been_shown(&lock.folder);
        manifest = manifest::continued(manifest, earlier, &rejudged, were_shown, settings, &arena)?;
    }
    announce_entries(&manifest, only_builtins, context);
    let started = Instant::now();
    let mut results = Results::with_manifest(&lock.folder, manifest, &context.cancel)?;
    let reading_time = started.elapsed();
    if let Some(earlier) = &lock.earlier {
        changes::refuse_scoring_without_scores(&results)?;
        changes::announce(earlier, &results, context);
        changes::warn_of_outdated_forfeits(&results, context)?;
        results = new_judge::review_games(results, earlier, &arena)?;
    }
    lock.journal.resume_at(results.journal_length)?;
    results.manifest.write(&lock.folder)?;
    if options.is_watched {
        folder::mark_as_shown(&lock.folder)?;
    }
    output::keep_submissions(&lock.folder, &results.manifest, &arena)?;
    cluster::gather(&mut results, &lock.journal, context)?;

    announce_matches(&results, context);
    let played =
        live_report::during(results.manifest.clone(), &lock.folder, reading_time, || match &options.slurm {
            Some(slurm) => cluster::play_on_slurm(&mut results, &lock.journal, slurm, &cache, context),
            None => {
                cluster::warn_of_live_jobs(&lock.folder, context);
                workers::play(&arena, &mut results, &lock.journal)
            }
        });
    if options.is_watched && played.is_ok() {
        history::add(&lock.folder, &results.manifest, &Standings::of(&results))?;
    }
    output::finish_run(results, played.err(), context)
}

/// What the organizer should know of the entries before the first game.
fn announce_entries(manifest: &Manifest, only_builtins: bool, context: &Context) {
    let (doubtful, plain): (Vec<_>, Vec<_>) = manifest.skipped.iter().partition(|entry| entry.warning);
    if !plain.is_empty() {
        context.note(format!("Skipped: {}", text::list(plain.iter().map(|entry| &entry.name))));
    }
    for entry in doubtful {
        context.warn(text::plain(&format!("skipped {}: {}", entry.name, entry.reason)));
    }
    for who in &manifest.contestants {
        for note in &who.notes {
            context.note(text::plain(&format!("{}: {note}", who.name)));
        }
    }
    let has_secrets = manifest.terms.game.builtin().is_some_and(|game| game.opens_in_secret());
    if has_secrets && manifest.seed.is_guessable() && !only_builtins {
        context.warn(
            "a seed this short can be guessed, which gives away the opponents' layouts; for a real contest, leave it out",
        );
    }
}

fn announce_matches(results: &Results, context: &Context) {
    let (missing, all) = (results.unfinished_matches().count(), results.own_matches().count());
    let share = if missing < all { format!("{missing} of {all} matches") } else { text::count(all, "match") };
    context.note(format!(
        "{}, {share} to play; results go to {}",
        describe_field(&results.manifest),
        results.folder.display()
    ));
}

/// Such as "4 contestants and 1 house bot".
fn describe_field(Manifest { contestants, .. }: &Manifest) -> String {
    let house_bots = contestants.iter().filter(|who| who.house).count();
    let house =
        if house_bots > 0 { format!(" and {}", text::count(house_bots, "house bot")) } else { String::new() };
    text::count(contestants.len() - house_bots, "contestant") + &house
}
