//! What `--dry-run` found.

use referee_common::text;
use referee_common::units::show_time;
use referee_record::{Contestant, Manifest, MatchLength};
use serde_json::{Value, json};

use crate::jobs::tournament::{Preview, TimeEstimate, Trial};
use crate::phrases::{describe_field, span};
use crate::table::table;

fn most_games(preview: &Preview) -> u64 {
    preview.matches.end() * u64::from(preview.results.manifest.terms.best_of)
}

pub fn json(preview: &Preview) -> Value {
    let row = |(index, who): (usize, &Contestant)| {
        let trial = &preview.trials[index];
        json!({
            "name": who.name,
            "id": who.id,
            "source": who.source,
            "passed_over": preview.passed_over[index],
            "language": who.language,
            "builds": who.failure.is_none(),
            "failure": who.failure,
            "moves": trial.as_ref().is_some_and(|trial| trial.forfeit.is_none()),
            "trial": trial,
            "notes": who.notes,
        })
    };
    json!({
        "game": preview.results.manifest.terms.game.name(),
        "layout": preview.results.manifest.layout,
        "contestants": preview.results.manifest.contestants.iter().enumerate().map(row).collect::<Value>(),
        "skipped": preview.results.manifest.skipped,
        "missing_modules": preview.missing_modules,
        "matches": preview.matches.end(),
        "games": most_games(preview),
        "estimated_seconds": preview.estimate.seconds,
        "worst_case_core_hours": preview.worst_case_hours,
    })
}

pub fn text(preview: &Preview) -> String {
    let sections = [contestants(preview), failures(preview), notes(preview), totals(preview)];
    Vec::from_iter(sections.into_iter().filter(|section| !section.is_empty())).join("\n")
}

fn rows(preview: &Preview) -> impl Iterator<Item = (&Contestant, &Option<Trial>)> {
    preview.results.manifest.contestants.iter().zip(&preview.trials)
}

fn contestants(preview: &Preview) -> String {
    let rows = rows(preview).map(|(who, trial)| {
        let moves = match trial {
            None => String::new(),
            Some(Trial { forfeit: Some(forfeit), .. }) => format!("no: {}", forfeit.kind),
            Some(trial) => format!("yes, in {}", show_time(trial.mean_ms())),
        };
        let builds = if who.failure.is_none() { "yes" } else { "no" };
        [
            who.name.clone(),
            who.id.clone().unwrap_or_default(),
            who.source.clone(),
            who.language.clone(),
            builds.into(),
            moves,
        ]
    });
    if preview.results.manifest.contestants.iter().any(|who| who.id.is_some()) {
        return table(["name", "id", "source", "language", "builds", "moves"], rows);
    }
    let without_id =
        rows.map(|[name, _, source, language, builds, moves]| [name, source, language, builds, moves]);
    table(["name", "source", "language", "builds", "moves"], without_id)
}

fn failures(preview: &Preview) -> String {
    let modules = &preview.missing_modules;
    let lines = rows(preview).filter_map(|(who, trial)| match (&who.failure, trial.as_ref()) {
        _ if modules.iter().any(|module| module.names.contains(&who.name)) => None,
        (Some(why), _) => Some(format!("{} does not build: {why}", who.name)),
        (None, trial) => {
            let forfeit = trial?.forfeit.as_ref()?;
            Some(format!(
                "{} forfeits ({}) as the {} player: {}",
                who.name, forfeit.kind, forfeit.seat, forfeit.detail
            ))
        }
    });
    let lacks = modules.iter().map(|module| format!("Missing: {}.", module.message));
    lacks.chain(lines).map(|line| text::plain(&line) + "\n").collect()
}

fn notes(preview: &Preview) -> String {
    let Manifest { contestants, skipped, .. } = &preview.results.manifest;
    let notes =
        contestants.iter().flat_map(|who| who.notes.iter().map(|note| format!("{}: {note}", who.name)));
    let skipped = skipped.iter().map(|entry| format!("Skipped {}: {}", entry.name, entry.reason));
    let house = contestants.iter().filter(|who| who.house).map(|who| format!("{}: a house bot", who.name));
    let disqualified = contestants.iter().filter(|who| who.disqualified.is_some());
    let disqualified = disqualified.map(|who| format!("{}: disqualified", who.name));
    let absent = preview.results.manifest.absent().map(|student| format!("Absent: {}", student.name));
    let lost_files = rows(preview).filter_map(|(who, trial)| {
        let files = text::list(&trial.as_ref().filter(|trial| !trial.lost_files.is_empty())?.lost_files);
        Some(format!(
            "{}: it writes and seems to read back {files}, but no file lasts to the next move; to allow that, set \
             keep = true under [files]",
            who.name
        ))
    });
    notes
        .chain(lost_files)
        .chain(house)
        .chain(disqualified)
        .chain(skipped)
        .chain(absent)
        .map(|line| text::plain(&line) + "\n")
        .collect()
}

fn totals(preview: &Preview) -> String {
    let terms = &preview.results.manifest.terms;
    let fewest = preview.matches.start() * u64::from(MatchLength::of(terms).fewest_games());
    let games = span(&(fewest..=most_games(preview)));
    let TimeEstimate { seconds, moves_in_a_game, is_lower_bound } = preview.estimate;
    let (about, or_more) = if is_lower_bound { ("at least", " or more") } else { ("about", "") };
    let mut text = format!(
        "{} would play {games} games of {}.\n",
        describe_field(&preview.results),
        text::plain(&preview.results.manifest.game_title())
    );
    if moves_in_a_game > 0 {
        text += &format!(
            "At the speed of the trial moves, with {moves_in_a_game}{or_more} moves to a game, that takes {about} {} with {}.\n",
            rough_time(seconds),
            text::count(preview.jobs, "job"),
        );
    }
    text + &format!(
        "If every move took its full time and every game went to its full length, that is {:.1} core-hours.\n",
        preview.worst_case_hours
    )
}

fn rough_time(seconds: f64) -> String {
    match seconds {
        ..120.0 => text::count(seconds.ceil().max(1.0), "second"),
        ..7200.0 => text::count((seconds / 60.0).round(), "minute"),
        _ => text::count((seconds / 3600.0).round(), "hour"),
    }
}
