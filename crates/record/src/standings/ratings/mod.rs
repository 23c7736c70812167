//! Ratings: how strong each contestant is, and how much of its rank is luck.
//!
//! They follow from the games alone. The random numbers have a fixed seed, and the arithmetic is the same on every
//! machine, so `verify` can compute them again.

mod advice;
mod chances;
mod drawn_schedule;
mod fixed_schedule;
mod luck;
mod repeats;
mod reruns;
mod strengths;

use referee_common::{Result, Z_95, refuse};

pub use advice::advice_on_luck;

use super::by_score::GamePoints;
use super::row::{Rating, StandingsRow};
use crate::results::Results;
use chances::Chances;
use strengths::{ELO_PER_UNIT, GameScores};

/// The most contestants and house bots. Memory grows with the square of their number, and time with its cube.
const MAX_RATED: usize = 2000;

/// `count` is of the contestants and house bots.
pub fn refuse_too_many_to_rate(count: usize) -> Result<()> {
    if count > MAX_RATED {
        refuse!(
            "ratings are for at most {MAX_RATED} contestants, and there are {count}; leave out --ratings"
        );
    }
    Ok(())
}

/// `rows` are in the manifest's order, and have their ranks.
pub fn assign(
    rows: &mut [StandingsRow],
    results: &Results,
    game_points: Option<&GamePoints>,
    is_complete: bool,
) {
    if rows.len() > MAX_RATED {
        return;
    }
    let scores = GameScores::of(results);
    let mut strengths = scores.fit_with_weak_prior();
    let chances = Chances::new(strengths.draw_rate, &results.manifest.terms);
    let has_ranges = is_complete && !results.schedule.allows_leaving();
    let ranges = if results.manifest.schedule.depends_on_results() {
        let likeliest = scores.fit_with_fields_prior(strengths);
        strengths = scores.fit_with_wider_prior(&likeliest);
        has_ranges.then(|| drawn_schedule::rank_ranges(results, rows, &likeliest, chances))
    } else {
        let luck = || match game_points {
            Some(game_points) => luck::in_scores(results, rows, game_points),
            None => Some(luck::in_results(results, &strengths, chances)),
        };
        has_ranges.then(luck).flatten().map(|luck| fixed_schedule::rank_ranges(rows, luck))
    };

    // Adding 0 turns a negative zero into a plain one.
    let in_elo = |units: f64| (units * ELO_PER_UNIT * 10.0).round() / 10.0 + 0.0;
    for (index, row) in rows.iter_mut().enumerate() {
        let has_played = scores.has_played(index);
        let with_own_rank = |[best, worst]: [usize; 2]| [best.min(row.rank), worst.max(row.rank)];
        let range = |ranges: &Vec<[usize; 2]>| {
            if row.is_placed_by_games() { with_own_rank(ranges[index]) } else { [row.rank; 2] }
        };
        row.rating = Some(Rating {
            elo: has_played.then(|| in_elo(strengths.means[index])),
            elo_error: has_played.then(|| in_elo(Z_95 * strengths.variances[index].sqrt())),
            rank_range: ranges.as_ref().filter(|_| !row.is_house).map(range),
        });
    }
}
