//! What an organizer should know before publishing the standings.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use referee_common::text;

use crate::game::ForfeitKind;
use crate::index::GameSummary;
use crate::manifest::Manifest;
use crate::results::Results;

pub fn warnings(results: &Results) -> Vec<String> {
    let mut found = Vec::new();
    let broken =
        about_games(results, "THE JUDGING FAILED, and a bot forfeited for it,", |game| game.broke_judge);
    found.extend(broken.map(|warning| match results.manifest.terms.game.judge() {
        Some(judge) => format!("{warning}, and check that `players` is right: it is {}", judge.players),
        None => warning,
    }));
    let endless = results.counted_games().filter(|game| game.endless);
    for bound in BTreeSet::from_iter(endless.map(|game| game.passed_bound)) {
        let which = bound.map_or(String::new(), |bound| format!(" ({bound})"));
        let too_long = format!("the limit on a game's length was passed{which}, which is a draw,");
        found.extend(about_games(results, &too_long, |game| game.endless && game.passed_bound == bound));
    }
    if results.manifest.terms.game.opens_in_secret() {
        found.extend(repeated_placements(results));
    }
    found.extend(languages_that_only_crash(results));
    let broken_house = results.manifest.contestants.iter().filter(|who| who.house && who.failure.is_some());
    found.extend(
        broken_house.map(|who| format!("the house bot {} does not build, so everybody beats it", who.name)),
    );
    found.extend(graded_house_bots_that_forfeit(results));
    found.extend(results.manifest.held_out.iter().map(|entry| {
        format!(
            "{} is held out, and has no place until this machine can build it: {}",
            entry.name, entry.reason
        )
    }));
    found.extend(identical_programs(&results.manifest));
    found.extend(not_on_the_roster(&results.manifest));
    if results.cpus.len() > 1 {
        let models = text::list(results.cpus.iter().map(|(cpu, host)| format!("{cpu} on {host}")));
        found.push(format!(
            "the games were played on different CPU models, so the time limit was not the same for all: {models}"
        ));
    }
    found
}

fn graded_house_bots_that_forfeit(results: &Results) -> Vec<String> {
    let manifest = &results.manifest;
    let about = |name: &String| {
        let index = manifest.index_of(name)? as u16;
        let what = format!("the house bot {name} forfeited, which adds to its opponent's grade,");
        about_games(results, &what, |game| {
            let mut seats = game.match_key.table.into_iter().zip(game.forfeits);
            seats.any(|(player, forfeit)| player == index && forfeit.is_some())
        })
    };
    manifest.grading.iter().flat_map(|grading| grading.against.keys()).filter_map(about).collect()
}

fn identical_programs(manifest: &Manifest) -> Vec<String> {
    let mut by_fingerprint: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for who in manifest.contestants.iter().filter(|who| who.disqualified.is_none()) {
        for fingerprint in &who.fingerprints {
            by_fingerprint.entry(fingerprint).or_default().insert(&who.name);
        }
    }
    let groups = BTreeSet::from_iter(by_fingerprint.into_values().filter(|names| names.len() > 1));
    let is_whole =
        |group: &&BTreeSet<&str>| !groups.iter().any(|other| other != *group && other.is_superset(group));
    groups
        .iter()
        .filter(is_whole)
        .map(|names| format!("these handed in the same program: {}", text::list(names)))
        .collect()
}

fn not_on_the_roster(manifest: &Manifest) -> Option<String> {
    manifest.roster.as_ref()?;
    let strangers =
        manifest.contestants.iter().filter(|who| !who.house && manifest.student(&who.name).is_none());
    let names = Some(text::list(strangers.map(|who| &who.name))).filter(|names| !names.is_empty())?;
    Some(format!(
        "these match nobody on the roster, and are ranked all the same: {names}; rename them under [names], or list them under [house]"
    ))
}

/// A warning that `what` happened, if it did in any game.
fn about_games(results: &Results, what: &str, happened: impl Fn(&GameSummary) -> bool) -> Option<String> {
    let mut games = results.counted_games().filter(|game| happened(game));
    let first = games.next()?;
    let number = text::count(1 + games.count(), "game");
    let id = results.game_key(first.match_key, first.game).id();
    Some(format!("{what} in {number}, such as {id}; look at them with `referee replay` before you publish"))
}

/// Under a row without a known-good program, nothing else tells a wrong `run` from the contestants' own crashes.
fn languages_that_only_crash(results: &Results) -> Vec<String> {
    let contestants = &results.manifest.contestants;
    let crashed = LazyCell::new(|| {
        let sides =
            results.counted_games().flat_map(|game| game.match_key.table.into_iter().zip(game.forfeits));
        let crashes = sides.filter(|(_, forfeit)| *forfeit == Some(ForfeitKind::Crash));
        BTreeSet::from_iter(crashes.map(|(contestant, _)| contestant as usize))
    });
    let unchecked = results.manifest.languages.iter().filter(|row| row.known_good.is_empty());
    let only_crashes = |name: &&String| {
        let is_entry =
            |&index: &usize| contestants[index].language == **name && contestants[index].failure.is_none();
        let mut entries = (0..contestants.len()).filter(is_entry).peekable();
        entries.peek().is_some() && entries.all(|index| crashed.contains(&index))
    };
    let warning = |name| {
        format!(
            "every entry in {name} crashed; check the `run` of [languages.{name}], and give it a `known_good`"
        )
    };
    unchecked.map(|row| &row.name).filter(only_crashes).map(warning).collect()
}

#[derive(Clone, Default)]
struct PlacementTally {
    first: Option<u16>,
    has_varied: bool,
    total: u64,
}

/// Even on the smallest board, chance repeats a placement only one time in eight.
const PLACEMENTS_THAT_RULE_OUT_CHANCE: u64 = 9;

/// Names the bots whose placement never changes.
fn repeated_placements(results: &Results) -> Vec<String> {
    let contestants = &results.manifest.contestants;
    let mut tallies = vec![PlacementTally::default(); contestants.len()];
    for game in results.counted_games() {
        for (contestant, opening) in game.match_key.table.into_iter().zip(game.openings) {
            let tally = &mut tallies[contestant as usize];
            if opening != 0 {
                tally.has_varied |= opening != *tally.first.get_or_insert(opening);
                tally.total += 1;
            }
        }
    }
    let mut found = Vec::new();
    for (who, PlacementTally { has_varied, total, .. }) in contestants.iter().zip(tallies) {
        if !has_varied && total >= PLACEMENTS_THAT_RULE_OUT_CHANCE {
            let cure = match &*who.language {
                "executable" => "if it takes its random numbers from the clock, hand in its source",
                _ => "it should place its planes at random",
            };
            found.push(format!("{} repeats its placement in all its {total} games; {cure}", who.name));
        }
    }
    found
}
