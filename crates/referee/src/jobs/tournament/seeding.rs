//! The seeding of a knockout: from an earlier run's standings, or from a list of names.

use std::collections::BTreeSet;
use std::path::Path;

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::{Results, Standings};
use referee_toolchain::Submissions;

use super::options::RunOptions;
use crate::config::SeedingSource;

/// The names in each place, from the best, as far as they can enter the bracket. Whoever is disqualified is left out.
pub fn read(options: &RunOptions, submissions: &Submissions, context: &Context) -> Result<Vec<Vec<String>>> {
    let schedule = &options.settings.schedule;
    let mut places = match &schedule.seeding {
        None => return Ok(Vec::new()),
        Some(SeedingSource::Results(folder)) => from_results(folder, options.folder(), context)?,
        Some(SeedingSource::Names(words)) => from_names(words, submissions)?,
    };
    let entered = |name: &String| submissions.contestants.iter().find(|submission| submission.name == *name);
    let (mut seeded, top) = (0, schedule.top.unwrap_or(usize::MAX));
    places.retain_mut(|names| {
        names.retain(|name| entered(name).is_none_or(|submission| submission.disqualified.is_none()));
        let is_wanted = !names.is_empty() && seeded < top;
        seeded += if is_wanted { names.len() } else { 0 };
        is_wanted
    });

    let strangers = text::list(
        places.iter().flatten().filter(|name| entered(name).is_none()).map(|name| format!("{name:?}")),
    );
    if !strangers.is_empty() {
        refuse!(
            "the seeding names some who are not entered: {strangers}; enter them under those names, or list the seeds \
             yourself, as in seeding = [\"ada\", \"bo\"]"
        );
    } else if schedule.top.is_some() && seeded < top {
        refuse!("top is {top}, and the seeding has only {}", text::count(seeded, "contestant"));
    }
    if let Some(level) = places.last().filter(|_| seeded > top) {
        context.warn(text::plain(&format!(
            "{} share the last place of the top {top}, so a lot decides who enters; `tiebreaks` in the earlier run may part them",
            text::list(level)
        )));
    }
    let has_place = BTreeSet::from_iter(places.iter().flatten());
    let unseeded = submissions
        .contestants
        .iter()
        .filter(|it| it.disqualified.is_none() && !has_place.contains(&it.name));
    let unseeded = text::list(unseeded.map(|submission| &submission.name));
    if schedule.top.is_none() && !unseeded.is_empty() {
        context.note(text::plain(&format!(
            "These are not in the seeding, and get the lowest seeds by lot: {unseeded}"
        )));
    }
    Ok(places)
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
    let (mut places, mut seen) = (Vec::new(), BTreeSet::new());
    for word in words {
        let name = &submissions.contestants[submissions.find(word, "seeding")?].name;
        if !seen.insert(name) {
            refuse!("seeding: {name:?} is listed twice");
        }
        places.push(vec![name.clone()]);
    }
    Ok(places)
}
