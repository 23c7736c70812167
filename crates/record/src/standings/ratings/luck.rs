//! How far luck moves everybody's points, in a schedule whose tables are fixed.

use std::collections::HashMap;

use nalgebra::DMatrix;
use referee_common::Z_95;

use super::chances::Chances;
use super::strengths::{Strengths, shared_game_factor};
use crate::index::MatchGames;
use crate::key::{ContestantSet, MatchKey, legs};
use crate::results::Results;
use crate::standings::by_score::GamePoints;
use crate::standings::row::StandingsRow;

/// The covariances of the points, in the manifest's order.
pub struct Luck(pub DMatrix<f64>);

impl Luck {
    fn none(results: &Results) -> Luck {
        Luck(DMatrix::zeros(results.manifest.contestants.len(), results.manifest.contestants.len()))
    }

    /// Adds a chance event that moves these contestants' points together, by `swings` times a number of this variance.
    fn add(&mut self, contestants: &[u16], swings: &[f64], variance: f64) {
        for (&column, across) in contestants.iter().zip(swings) {
            for (&row, down) in contestants.iter().zip(swings) {
                self.0[(row.into(), column.into())] += variance * across * down;
            }
        }
    }

    /// Adds the luck in the sum of two or more repetitions, each with a value for each contestant. Says whether they differ.
    fn add_spread(&mut self, contestants: &[u16], repetitions: &[Vec<f64>]) -> bool {
        if repetitions.iter().all(|values| *values == repetitions[0]) {
            return false;
        }
        let count = repetitions.len() as f64;
        let mean = |position: usize| repetitions.iter().map(|values| values[position]).sum::<f64>() / count;
        let is_constant =
            |position: usize| repetitions.iter().all(|values| values[position] == repetitions[0][position]);
        let means = Vec::from_iter(
            (0..contestants.len()).map(|at| if is_constant(at) { repetitions[0][at] } else { mean(at) }),
        );
        for values in repetitions {
            let swings = Vec::from_iter(values.iter().zip(&means).map(|(value, mean)| value - mean));
            self.add(contestants, &swings, count / (count - 1.0));
        }
        true
    }
}

fn tables(results: &Results) -> impl Iterator<Item = ContestantSet> {
    results
        .schedule
        .matches()
        .take_while(|key| key.round == 1)
        .filter(|key| key.leg == 1)
        .map(|key| key.table)
}

fn matches_in(results: &Results, round: u32, table: ContestantSet) -> impl Iterator<Item = MatchGames<'_>> {
    legs(table.len()).map(move |leg| results.index.match_games(MatchKey { round, table, leg }))
}

/// Whether a table's matches show that its results are always the same: it has played its rotations more than once,
/// and with the same seats every game went the same way. A contestant that does not build shows it too.
pub fn is_without_luck(results: &Results, matches: &[MatchGames]) -> bool {
    let Some(table) = matches.first().map(|first| first.key.table) else { return true };
    let builds = |&&index: &&u16| results.manifest.contestants[usize::from(index)].failure.is_none();
    if table.iter().filter(builds).count() < 2 {
        return true;
    }
    let mut by_seats = HashMap::new();
    let mut games = matches.iter().flat_map(|played| &played.games);
    let all_repeat = matches.len() > table.len()
        && games.all(|game| {
            let seats = results.schedule.seating(results.game_key(game.match_key, game.game)).seats();
            let playthrough = (game.moves_hash, game.places);
            *by_seats.entry(seats).or_insert(playthrough) == playthrough
        });
    all_repeat && by_seats.len() < matches.iter().map(|played| played.games.len()).sum()
}

/// Where the rounds of a table gave different points, their spread is the luck. Where they gave the same, or there was
/// only one, the fit's chances stand in for one round's luck, unless the games themselves were repeated.
pub fn in_results(results: &Results, strengths: &Strengths, chances: Chances) -> Luck {
    let manifest = &results.manifest;
    let mut luck = Luck::none(results);
    let scoring = manifest.terms.scoring;
    let swing = (scoring.win - scoring.loss).abs().max((scoring.win - scoring.draw).abs()) as f64;
    for table in tables(results) {
        let matches =
            Vec::from_iter((1..=manifest.repeats()).flat_map(|round| matches_in(results, round, table)));
        let points = |round: &[MatchGames], position| {
            let outcomes = round.iter().flat_map(|played| played.outcomes(position, manifest));
            outcomes.map(|(_, outcome)| scoring.points_for(outcome) as f64).sum()
        };
        let of_round = |round| Vec::from_iter((0..table.len()).map(|position| points(round, position)));
        let rounds = Vec::from_iter(matches.chunks(table.len()).map(of_round));
        if luck.add_spread(&table, &rounds) || is_without_luck(results, &matches) {
            continue;
        }
        for pair in
            (0..table.len()).flat_map(|later| (0..later).map(move |earlier| [table[earlier], table[later]]))
        {
            let [one, other] = pair.map(usize::from);
            // Doubt about the strengths moves the chances towards even.
            let doubt = std::f64::consts::PI / 8.0 * (strengths.variances[one] + strengths.variances[other]);
            let lead = (strengths.means[one] - strengths.means[other]) / (1.0 + doubt).sqrt();
            let variance =
                chances.of_match(lead).variance() * table.len() as f64 * shared_game_factor(table.len());
            luck.add(&pair, &[swing, -swing], variance);
        }
    }
    luck
}

/// The spread of a table's numbers over its deals is the luck. With one deal, all that differs between a contestant's
/// tables is taken for luck. `None` if there is only one deal and one table.
pub fn in_scores(results: &Results, rows: &[StandingsRow], game_points: &GamePoints) -> Option<Luck> {
    let manifest = &results.manifest;
    let mut luck = Luck::none(results);
    let deals_of = |table: ContestantSet| {
        let mut deals =
            vec![vec![0.0; table.len()]; manifest.repeats() as usize * manifest.terms.best_of as usize];
        for (round, deals) in (1..).zip(deals.chunks_mut(manifest.terms.best_of as usize)) {
            for played in matches_in(results, round, table) {
                for (game, deal) in played.games.iter().zip(deals.iter_mut()) {
                    for (position, sum) in deal.iter_mut().enumerate() {
                        *sum += game_points.points(game, position).to_f64();
                    }
                }
            }
        }
        deals
    };
    let mut table_counts = vec![0.0; rows.len()];
    for contestant in tables(results).flatten() {
        table_counts[usize::from(contestant)] += 1.0;
    }
    let fewest_tables = table_counts.iter().copied().filter(|&count| count > 0.0).reduce(f64::min)?;
    let deal_count = f64::from(manifest.repeats()) * f64::from(manifest.terms.best_of);
    let freedom = if deal_count > 1.0 { fewest_tables * (deal_count - 1.0) } else { fewest_tables - 1.0 };
    if freedom == 0.0 {
        return None;
    } else if manifest.terms.game.players() == 1 {
        // Everybody has the same deals, so a hard deal moves them all together.
        let (field, numbers): (Vec<u16>, Vec<_>) =
            tables(results).map(|table| (table[0], deals_of(table))).unzip();
        let of_deal = |deal: usize| Vec::from_iter(numbers.iter().map(|own| own[deal][0]));
        luck.add_spread(&field, &Vec::from_iter((0..deal_count as usize).map(of_deal)));
    } else if deal_count > 1.0 {
        for table in tables(results) {
            luck.add_spread(&table, &deals_of(table));
        }
    } else {
        let mean = |index: u16| rows[usize::from(index)].points.to_f64() / table_counts[usize::from(index)];
        for table in tables(results) {
            let swings =
                Vec::from_iter(deals_of(table)[0].iter().zip(table).map(|(sum, index)| sum - mean(index)));
            luck.add(&table, &swings, fewest_tables / freedom);
        }
    }
    Some(Luck(luck.0 * (student_t_squared(freedom) / (Z_95 * Z_95))))
}

/// A spread from few values may be too small, which Student's t allows for. This is Wallace's approximation of its 95% point.
fn student_t_squared(freedom: f64) -> f64 {
    let z = Z_95 * (8.0 * freedom + 3.0) / (8.0 * freedom + 1.0);
    freedom * libm::expm1(z * z / freedom)
}
