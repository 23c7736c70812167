//! How often the ratings' intervals hold, how close a Swiss tournament comes to a round robin, and how long it takes to pair.

#[path = "../tests/tournaments/common/mod.rs"]
mod common;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use common::simulation::{Scenario, games, mean, places, scenarios};
use common::{Played, manifest, next_games};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_record::schedule::swiss;
use referee_record::{Manifest, Results, ScheduleKind, Tiebreak};

/// Each scenario has enough fields for this many contestants in all.
const CONTESTANTS: usize = 6400;
const PAIRING_SECONDS: f64 = 2.0;

fn coverage() -> bool {
    println!("| Tournament | Elo interval holds | Range holds | Range's width |\n|---|---|---|---|");
    let mut all_hold = true;
    for scenario in scenarios() {
        let coverage = scenario.measure(CONTESTANTS / scenario.manifest.contestants.len());
        let elo = coverage.elo.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share));
        println!("| {} | {elo} | {:.1}% | {:.1} |", scenario.title, 100.0 * coverage.range, coverage.width);
        all_hold &= coverage.meets_the_targets();
    }
    all_hold
}

/// Pearson's, which of places is Spearman's.
fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let covariance =
        |a: &[f64], b: &[f64]| mean(&Vec::from_iter(a.iter().zip(b).map(|(a, b)| a * b))) - mean(a) * mean(b);
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}

fn swiss_against_round_robin() {
    println!(
        "\n| Against a round robin of 64 | Games a match | Share of its games | Rank correlation | Mean distance in places |\n|---|---|---|---|---|"
    );
    for best_of in [1, 19] {
        let scenario = |title, schedule, rounds, tiebreaks| {
            let mut manifest = Manifest { tiebreaks, ..manifest(64, schedule, rounds, 0) };
            manifest.terms.best_of = best_of;
            Scenario { title, manifest, spread: 200.0, draws: 0.0 }
        };
        let robin = scenario("Another round robin", ScheduleKind::RoundRobin, 1, Vec::new());
        let plain = scenario("Swiss, 8 rounds", ScheduleKind::Swiss, swiss::usual_rounds(64), Vec::new());
        let parted = scenario(
            "... with `buchholz`",
            ScheduleKind::Swiss,
            swiss::usual_rounds(64),
            vec![Tiebreak::Buchholz],
        );
        let mut dice = ChaCha8Rng::seed_from_u64(2);
        let mut figures = [&plain, &parted, &robin].map(|other| (other, [(); 3].map(|()| Vec::new())));
        for _ in 0..100 {
            let elos = robin.field(&mut dice);
            let whole = robin.run(&elos, false, &mut dice);
            for (other, [shares, correlations, distances]) in &mut figures {
                let results = other.run(&elos, false, &mut dice);
                let theirs = places(&whole);
                let ours = places(&results);
                shares.push(games(&results) / games(&whole));
                correlations.push(correlation(&theirs, &ours));
                distances.extend(theirs.iter().zip(ours).map(|(one, other)| (one - other).abs()));
            }
        }
        for (other, figures) in figures {
            let [share, correlation, distance] = figures.map(|values| mean(&values));
            println!(
                "| {} | {best_of} | {:.1}% | {correlation:.3} | {distance:.1} |",
                other.title,
                100.0 * share
            );
        }
    }
}

fn pairing_time() -> bool {
    let mut dice = ChaCha8Rng::seed_from_u64(3);
    let mut seconds = Vec::new();
    let started = Instant::now();
    let mut results = Results::without_games(
        Path::new(""),
        manifest(1000, ScheduleKind::Swiss, swiss::usual_rounds(1000), 0),
    );
    seconds.push(started.elapsed().as_secs_f64());
    while results.schedule.rounds().len() < results.manifest.rounds as usize {
        let mut numbers = |seats: &[usize]| {
            seats.iter().map(|&index| dice.random_range(index..index + 1000) as f64).collect()
        };
        let games = next_games(&results, |seats, _| Played { numbers: numbers(seats), moves: 0 });
        let started = Instant::now();
        results.add_games(games);
        seconds.push(started.elapsed().as_secs_f64());
    }
    let slowest = seconds.iter().copied().fold(0.0, f64::max);
    println!(
        "\nPairing {} rounds of 1,000 contestants: {:.3} s a round, and {slowest:.3} s at most",
        seconds.len(),
        mean(&seconds)
    );
    slowest < PAIRING_SECONDS
}

fn main() -> ExitCode {
    let intervals_hold = coverage();
    swiss_against_round_robin();
    if pairing_time() && intervals_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
