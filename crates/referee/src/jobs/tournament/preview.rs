//! `--dry-run`: who would play, whether each can move, and how long it would take.

use std::ops::RangeInclusive;

use referee_common::Result;
use referee_record::{Manifest, Results};

use super::missing_modules::{self, MissingModule};
use super::trial::{self, TimeEstimate, Trial};
use crate::arena::Arena;

pub struct Preview {
    pub results: Results,
    /// These two are in the order of the contestants.
    pub trials: Vec<Option<Trial>>,
    pub passed_over: Vec<Vec<String>>,
    pub missing_modules: Vec<MissingModule>,
    pub matches: RangeInclusive<u64>,
    pub jobs: usize,
    pub estimate: TimeEstimate,
    pub worst_case_hours: f64,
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
        let failures = arena.contestants.iter().zip(&trials);
        let failures = failures
            .filter_map(|(built, trial)| Some((built.name(), &*trial.as_ref()?.forfeit.as_ref()?.detail)));
        Ok(Preview {
            missing_modules: missing_modules::among(failures, arena),
            passed_over: arena.contestants.iter().map(|built| built.build.passed_over.clone()).collect(),
            matches,
            jobs: arena.pool.current_num_threads(),
            estimate: TimeEstimate { seconds: estimate.seconds * least_factor, ..estimate },
            worst_case_hours: worst_case_hours(&results) * most_factor,
            trials,
            results,
        })
    }
}

/// Every match goes to its last game, every game to its last possible move, and every move to its limit.
fn worst_case_hours(results: &Results) -> f64 {
    let Manifest { contestants, terms, .. } = &results.manifest;
    let moves = terms.game.most_moves();
    let one_game_of = |index: u16| {
        let limits = contestants[index as usize].limits(terms);
        match limits.pace.clock {
            Some(clock) => clock.base_ms as f64 + moves * clock.increment_ms as f64,
            None => (limits.first_turn_ms + limits.bank_ms) as f64 + (moves - 1.0) * limits.time_ms as f64,
        }
    };
    let milliseconds: f64 =
        results.own_matches().flat_map(|key| key.table.into_iter().map(one_game_of)).sum();
    milliseconds * f64::from(terms.best_of) / 3.6e6
}
