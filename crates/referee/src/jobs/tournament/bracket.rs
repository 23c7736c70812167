//! The terms of a knockout, with its seeding: from an earlier run's standings, or from a list of names.

use std::collections::BTreeSet;
use std::path::Path;

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::{BracketTerms, Manifest, Results, ScheduleKind, Standings};
use referee_toolchain::Submissions;

use super::options::RunOptions;
use crate::config::SeedingSource;

/// How many pairs of matches a level tie gets, unless the settings say.
const USUAL_EXTRA_PAIRS: u32 = 3;

/// What the settings leave out stays as it was in the `earlier` run of this folder, so that a forgotten flag draws no new bracket.
pub fn terms(
    options: &RunOptions,
    submissions: &Submissions,
    earlier: Option<&Manifest>,
    context: &Context,
) -> Result<BracketTerms> {
    let config = &options.settings.config;
    let kept = match earlier.map(|earlier| &earlier.schedule) {
        Some(ScheduleKind::Knockout(bracket)) => bracket.clone(),
        _ => BracketTerms { seeding: Vec::new(), top: None, extra_pairs: USUAL_EXTRA_PAIRS },
    };
    let bracket = BracketTerms {
        seeding: match &config.seeding {
            None => kept.seeding,
            Some(SeedingSource::Results(folder)) => from_results(folder, options.folder(), context)?,
            Some(SeedingSource::Names(words)) => from_names(words, submissions)?,
        },
        top: config.top.map(|top| top.0).or(kept.top),
        extra_pairs: config.extra_pairs.map_or(kept.extra_pairs, |pairs| pairs.0),
    };
    if !bracket.seeding.is_empty() {
        check_seeding(&bracket, submissions, context)?;
    } else if bracket.top.is_some() {
        refuse!("top takes the best of an earlier run; name its results folder with --seeding");
    }
    Ok(bracket)
}

fn check_seeding(bracket: &BracketTerms, submissions: &Submissions, context: &Context) -> Result<()> {
    let entered = |name: &str| submissions.contestants.iter().find(|submission| submission.name == name);
    let may_play = |name: &&String| entered(name).is_none_or(|submission| submission.disqualified.is_none());
    let top = bracket.top.unwrap_or(usize::MAX);
    // Those in the places that reach into the top, and those in the last of these places.
    let mut seeded = Vec::new();
    let mut last_place = Vec::new();
    for names in &bracket.seeding {
        if seeded.len() < top {
            last_place = Vec::from_iter(names.iter().filter(may_play));
            seeded.extend(last_place.iter().copied());
        }
    }

    let strangers =
        text::list(seeded.iter().filter(|name| entered(name).is_none()).map(|name| format!("{name:?}")));
    if !strangers.is_empty() {
        refuse!(
            "the seeding names some who are not entered: {strangers}; enter them under those names, or list the seeds \
             yourself, as in seeding = [\"ada\", \"bo\"]"
        );
    } else if bracket.top.is_some() && seeded.len() < top {
        refuse!(
            "top is {top}, and the seeding has only {} who may play",
            text::count(seeded.len(), "contestant")
        );
    } else if seeded.len() > top {
        context.warn(text::plain(&format!(
            "{} share the last place of the top {top}, so a lot decides who enters; `tiebreaks` in the earlier run may part them",
            text::list(last_place)
        )));
    }
    let unseeded =
        submissions.contestants.iter().filter(|it| it.disqualified.is_none() && !seeded.contains(&&it.name));
    let unseeded = text::list(unseeded.map(|submission| &submission.name));
    if bracket.top.is_none() && !unseeded.is_empty() {
        context.note(text::plain(&format!(
            "These are not in the seeding, and get the lowest seeds by lot: {unseeded}"
        )));
    }
    Ok(())
}

fn from_results(folder: &Path, own_folder: &Path, context: &Context) -> Result<Vec<Vec<String>>> {
    if files::resolve(folder) == files::resolve(own_folder) {
        refuse!(
            "the knockout is seeded by {}, so it needs a results folder of its own; name one with --out",
            folder.display()
        );
    }
    let results = Results::open(folder, &context.cancel).map_err(|error| match error {
        Error::Input(why) => Error::Input(format!("seeding: {why}")),
        other => other,
    })?;
    let standings = Standings::without_ratings(&results);
    if !standings.complete {
        refuse!(
            "the run in {} is not finished, so it cannot give a seeding; finish it first",
            folder.display()
        );
    }
    let placed = Vec::from_iter(standings.standings.into_iter().filter(|row| row.disqualified.is_none()));
    let levels = placed.chunk_by(|one, next| one.rank == next.rank);
    Ok(levels.map(|level| level.iter().map(|row| row.name.clone()).collect()).collect())
}

fn from_names(words: &[String], submissions: &Submissions) -> Result<Vec<Vec<String>>> {
    let mut places = Vec::new();
    let mut seen = BTreeSet::new();
    for word in words {
        let name = &submissions.contestants[submissions.find(word, "seeding")?].name;
        if !seen.insert(name) {
            refuse!("seeding: {name:?} is listed twice");
        }
        places.push(vec![name.clone()]);
    }
    Ok(places)
}
