//! Running a tournament: from settings to a results folder. Enter at [`run`].

mod bracket;
mod changes;
mod grading;
mod live_report;
mod missing_modules;
mod options;
mod plan;
mod preview;
mod review;
mod trial;
mod watch;

use std::time::Instant;

use referee_common::{Context, Result, text};
use referee_record::{Manifest, Results, ResultsLock, Standings, folder, history, migrate, warnings};

pub use options::{Destination, RunOptions};
pub use plan::refuse_unfit_settings;
pub use preview::Preview;
pub use trial::{TimeEstimate, Trial};
pub use watch::watch;

use super::output::{self, RunOutcome};
use super::{cluster, manifest, workers};
use crate::arena::{ArenaSetup, EarlierTrials};
use crate::phrases::{describe_field, span};
use crate::sheet::Sheet;

/// Builds and tries everybody, and says what would be played. It writes no results.
pub fn preview(options: &RunOptions, context: &Context) -> Result<Preview> {
    let roster = options.read_roster(context)?;
    let settings = &options.settings;
    let setup = options.set_up(context)?;
    let earlier = options.earlier();
    let plan = plan::plan(options, &setup.submissions, earlier.as_ref(), context)?;
    let arena = setup.build(Some(options.folder()), context)?.after_trials(None)?;
    arena.refuse_broken_framework()?;
    let mut manifest = manifest::of_tournament(&options.name, settings, &arena, plan, roster.as_ref())?;
    grading::add_to(&mut manifest, options, context)?;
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
    let cache = setup.cache.clone();
    let only_builtins = setup.submissions.are_all_builtin();
    let rejudged: Vec<String> =
        options.rejudged(&setup.submissions)?.iter().map(|it| it.name.clone()).collect();
    let plan = plan::plan(options, &setup.submissions, options.earlier().as_ref(), context)?;
    // A folder is refused before the builds, but an old run is moved aside only once they have worked.
    let early_lock = if options.fresh { None } else { Some(options.lock_folder(context)?) };
    if let Some(ResultsLock { folder, earlier: Some(earlier), .. }) = &early_lock {
        changes::refuse_other_rules(folder, earlier, &setup.terms, &plan, settings)?;
    }
    let earlier = early_lock.as_ref().and_then(|lock| lock.earlier.as_ref());
    let earlier_trials = earlier.map(|manifest| EarlierTrials { manifest, rejudged: &rejudged });
    let arena = setup.build(Some(options.folder()), context)?.after_trials(earlier_trials)?;
    arena.refuse_broken_framework()?;
    plan::refuse_too_few_left(&arena, settings)?;
    let mut manifest = manifest::of_tournament(&options.name, settings, &arena, plan, roster)?;
    grading::add_to(&mut manifest, options, context)?;
    let mut lock = early_lock.map_or_else(|| options.lock_folder(context), Ok)?;

    if let Some(earlier) = &lock.earlier {
        let were_shown = options.is_watched || folder::has_been_shown(&lock.folder);
        manifest = manifest::continued(manifest, earlier, &rejudged, were_shown, &arena)?;
    }
    announce_entries(&manifest, only_builtins, context);
    let started = Instant::now();
    let mut results = Results::with_manifest(&lock.folder, manifest, &context.cancel)?;
    let reading_time = started.elapsed();
    if let Some(earlier) = &lock.earlier {
        migrate::refuse_scoring_without_scores(&results)?;
        changes::announce(earlier, &results, context);
        migrate::warn_of_outdated_forfeits(&results, context)?;
        results = review::review_games(results, earlier, &arena)?;
        changes::announce_redraw(earlier, &results, context);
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
        history::add(&lock.folder, &results.manifest, &Standings::without_ratings(&results))?;
    }
    let outcome = output::finish_run(results, played.err(), context)?;
    for module in missing_modules::in_results(&outcome.results, &outcome.standings, &arena)? {
        context.warn(text::plain(&format!("{}. Then add --rejudge for each of them", module.message)));
    }
    Ok(outcome)
}

/// What the organizer should know of the entries before the first game.
fn announce_entries(manifest: &Manifest, only_builtins: bool, context: &Context) {
    let (doubtful, plain): (Vec<_>, Vec<_>) = manifest.skipped.iter().partition(|entry| entry.warning);
    if !plain.is_empty() {
        let names = text::list(plain.iter().map(|entry| &entry.name));
        context.note(format!("Skipped: {names} (--dry-run says why)"));
    }
    for entry in doubtful {
        context.warn(text::plain(&format!("skipped {}: {}", entry.name, entry.reason)));
    }
    for who in &manifest.contestants {
        for note in &who.notes {
            context.note(text::plain(&format!("{}: {note}", who.name)));
        }
    }
    let has_secrets = manifest.terms.game.opens_in_secret();
    if has_secrets && manifest.seed.is_guessable() && !only_builtins {
        context.warn(
            "a seed this short can be guessed, which gives away the opponents' layouts; for a real contest, leave it out",
        );
    }
}

fn announce_matches(results: &Results, context: &Context) {
    let missing = results.unfinished_matches().count();
    let known = results.own_matches().count();
    let share = if results.manifest.schedule.depends_on_results() {
        // The later rounds are not drawn yet.
        let done = (known - missing) as u64;
        let all = results.schedule.final_match_count();
        match (missing, done) {
            (0, _) => format!("0 of {known} matches"),
            (_, 0) => span(&all) + " matches",
            _ => format!("the rest of {} matches", span(&all)),
        }
    } else if missing < known {
        format!("{missing} of {known} matches")
    } else {
        text::count(known, "match")
    };
    context.note(format!(
        "{}, {share} to play; results go to {}",
        describe_field(results),
        results.folder.display()
    ));
}
