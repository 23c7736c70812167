//! `--dry-run`: who would play, whether each can move, and how long it would take.

use std::ops::RangeInclusive;

use referee_common::units::show_time;
use referee_common::{Result, text};
use referee_record::{Contestant, Manifest, MatchLength, Results};
use serde_json::{Value, json};

use super::trial::{self, TimeEstimate, Trial};
use crate::arena::Arena;
use crate::views::table::table;

pub struct Preview {
    results: Results,
    /// These two are in the order of the contestants.
    trials: Vec<Option<Trial>>,
    passed_over: Vec<Vec<String>>,
    matches: RangeInclusive<u64>,
    jobs: usize,
    estimate: TimeEstimate,
    worst_case_hours: f64,
}

impl Preview {
    pub(super) fn of(results: Results, arena: &Arena) -> Result<Preview> {
        let trials = trial::try_everybody(arena, &results.manifest.seed)?;
        let known = results.own_matches().count() as u64;
        let is_drawn = results.manifest.schedule.depends_on_results();
        let matches = if is_drawn { results.schedule.final_match_count() } else { known..=known };
        // The matches that are not drawn yet are taken to be like those that are.
        let [least_factor, most_factor] =
            [matches.start(), matches.end()].map(|&all| all as f64 / known.max(1) as f64);
        let estimate = trial::estimate(arena, &results, &trials)?;
        Ok(Preview {
            passed_over: arena.contestants.iter().map(|built| built.build.passed_over.clone()).collect(),
            matches,
            jobs: arena.pool.current_num_threads(),
            estimate: TimeEstimate { seconds: estimate.seconds * least_factor, ..estimate },
            worst_case_hours: worst_case_hours(&results) * most_factor,
            trials,
            results,
        })
    }

    fn most_games(&self) -> u64 {
        self.matches.end() * u64::from(self.results.manifest.terms.best_of)
    }

    pub fn json(&self) -> Value {
        let row = |(index, who): (usize, &Contestant)| {
            let trial = &self.trials[index];
            json!({
                "name": who.name,
                "id": who.id,
                "source": who.source,
                "passed_over": self.passed_over[index],
                "language": who.language,
                "builds": who.failure.is_none(),
                "failure": who.failure,
                "moves": trial.as_ref().is_some_and(|trial| trial.forfeit.is_none()),
                "trial": trial,
                "notes": who.notes,
            })
        };
        json!({
            "game": self.results.manifest.terms.game.name(),
            "layout": self.results.manifest.layout,
            "contestants": self.results.manifest.contestants.iter().enumerate().map(row).collect::<Value>(),
            "skipped": self.results.manifest.skipped,
            "matches": self.matches.end(),
            "games": self.most_games(),
            "estimated_seconds": self.estimate.seconds,
            "worst_case_core_hours": self.worst_case_hours,
        })
    }

    pub fn text(&self) -> String {
        let sections = [self.table(), self.failures(), self.notes(), self.totals()];
        Vec::from_iter(sections.into_iter().filter(|section| !section.is_empty())).join("\n")
    }

    fn rows(&self) -> impl Iterator<Item = (&Contestant, &Option<Trial>)> {
        self.results.manifest.contestants.iter().zip(&self.trials)
    }

    fn table(&self) -> String {
        let rows = self.rows().map(|(who, trial)| {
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
        if self.results.manifest.contestants.iter().any(|who| who.id.is_some()) {
            return table(["name", "id", "source", "language", "builds", "moves"], rows);
        }
        let without_id =
            rows.map(|[name, _, source, language, builds, moves]| [name, source, language, builds, moves]);
        table(["name", "source", "language", "builds", "moves"], without_id)
    }

    fn failures(&self) -> String {
        let lines = self.rows().filter_map(|(who, trial)| match (&who.failure, trial.as_ref()) {
            (Some(why), _) => Some(format!("{} does not build: {why}", who.name)),
            (None, trial) => {
                let forfeit = trial?.forfeit.as_ref()?;
                Some(format!(
                    "{} forfeits ({}) as the {} mover: {}",
                    who.name, forfeit.kind, forfeit.seat, forfeit.detail
                ))
            }
        });
        lines.map(|line| text::plain(&line) + "\n").collect()
    }

    fn notes(&self) -> String {
        let Manifest { contestants, skipped, .. } = &self.results.manifest;
        let notes =
            contestants.iter().flat_map(|who| who.notes.iter().map(|note| format!("{}: {note}", who.name)));
        let skipped = skipped.iter().map(|entry| format!("Skipped {}: {}", entry.name, entry.reason));
        let house =
            contestants.iter().filter(|who| who.house).map(|who| format!("{}: a house bot", who.name));
        let disqualified = contestants.iter().filter(|who| who.disqualified.is_some());
        let disqualified = disqualified.map(|who| format!("{}: disqualified", who.name));
        let absent = self.results.manifest.absent().map(|student| format!("Absent: {}", student.name));
        notes
            .chain(house)
            .chain(disqualified)
            .chain(skipped)
            .chain(absent)
            .map(|line| text::plain(&line) + "\n")
            .collect()
    }

    fn totals(&self) -> String {
        let terms = &self.results.manifest.terms;
        let fewest = self.matches.start() * u64::from(MatchLength::of(terms).fewest_games());
        let games = super::span(&(fewest..=self.most_games()));
        let TimeEstimate { seconds, moves_in_a_game, is_lower_bound } = self.estimate;
        let (about, or_more) = if is_lower_bound { ("at least", " or more") } else { ("about", "") };
        let mut text = format!(
            "{} would play {games} games of {}.\n",
            super::describe_field(&self.results),
            text::plain(&self.results.manifest.game_title())
        );
        if moves_in_a_game > 0 {
            text += &format!(
                "At the speed of the trial moves, with {moves_in_a_game}{or_more} moves to a game, that takes {about} {} with {}.\n",
                rough_time(seconds),
                text::count(self.jobs, "job"),
            );
        }
        text + &format!(
            "If every move took its full time and every game went to its full length, that is {:.1} core-hours.\n",
            self.worst_case_hours
        )
    }
}

fn rough_time(seconds: f64) -> String {
    match seconds {
        ..120.0 => text::count(seconds.ceil().max(1.0), "second"),
        ..7200.0 => text::count((seconds / 60.0).round(), "minute"),
        _ => text::count((seconds / 3600.0).round(), "hour"),
    }
}

/// Every match goes to its last game, every game to its last possible move, and every move to its limit.
fn worst_case_hours(results: &Results) -> f64 {
    let Manifest { contestants, terms, .. } = &results.manifest;
    let moves = terms.game.most_moves();
    let one_game_of = |index: u16| {
        let limits = contestants[index as usize].limits(terms);
        (limits.first_turn_ms + limits.bank_ms) as f64 + (moves - 1.0) * limits.time_ms as f64
    };
    let milliseconds: f64 =
        results.own_matches().flat_map(|key| key.table.into_iter().map(one_game_of)).sum();
    milliseconds * f64::from(terms.best_of) / 3.6e6
}
