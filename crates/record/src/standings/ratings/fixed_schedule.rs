//! The ranks in a rerun of a round robin or a gauntlet.
//!
//! This run had its luck and a rerun has its own, so their points differ with twice the variance of either.

use std::cmp::Reverse;
use std::f64::consts::SQRT_2;

use referee_common::Z_95;

use super::luck::Luck;
use super::reruns::{Dice, RERUNS, RerunRanks};
use crate::standings::row::StandingsRow;

/// `rows` and the ranges are in the manifest's order.
pub fn rank_ranges(rows: &[StandingsRow], luck: Luck) -> Vec<[usize; 2]> {
    let placed = Vec::from_iter((0..rows.len()).filter(|&index| rows[index].is_placed_by_games()));
    let points = Vec::from_iter(rows.iter().map(|row| row.points.to_f64()));
    let margins = margins(&placed, &luck);
    let mut ranges = with_all_moved(rows, &placed, &points, luck);
    // Moving everybody spreads the field further than a rerun would, which makes places in a close group look firmer
    // than they are. So the range also takes in the places that a contestant's own margin spans in the field as it is.
    for (&index, margin) in placed.iter().zip(margins).filter(|&(_, margin)| margin > 0.0) {
        let rank_with =
            |own: f64| 1 + placed.iter().filter(|&&other| other != index && points[other] > own).count();
        let [best, worst] = ranges[index];
        ranges[index] =
            [best.min(rank_with(points[index] + margin)), worst.max(rank_with(points[index] - margin))];
    }
    ranges
}

/// How far each one's points may be from these in a rerun, against the mean of the field.
fn margins(placed: &[usize], Luck(covariances): &Luck) -> Vec<f64> {
    let count = placed.len() as f64;
    let with_mean =
        |&index: &usize| placed.iter().map(|&other| covariances[(other, index)]).sum::<f64>() / count;
    let with_mean = Vec::from_iter(placed.iter().map(with_mean));
    let of_mean = with_mean.iter().sum::<f64>() / count;
    let margin = |(&index, with_mean): (&usize, &f64)| match covariances[(index, index)] {
        0.0 => 0.0,
        own => Z_95 * SQRT_2 * (own - 2.0 * with_mean + of_mean).max(0.0).sqrt(),
    };
    placed.iter().zip(&with_mean).map(margin).collect()
}

fn with_all_moved(
    rows: &[StandingsRow],
    placed: &[usize],
    points: &[f64],
    Luck(mut covariances): Luck,
) -> Vec<[usize; 2]> {
    // Cholesky's method fails where one contestant's luck follows from the others', or is nil. A little more mends
    // the first; the second gets a stand-in, which is not used.
    let has_luck = Vec::from_iter(covariances.diagonal().iter().map(|&variance| variance > 0.0));
    covariances.set_diagonal(
        &covariances.map_diagonal(|variance| if variance > 0.0 { variance * (1.0 + 1e-6) } else { 1.0 }),
    );
    let root = covariances.cholesky().expect("a sum of squares with more on its diagonal").unpack() * SQRT_2;
    let mut dice = Dice::new(0);
    let mut ranks = RerunRanks::new(rows.len());
    for _ in 0..RERUNS {
        let swings = &root * dice.normals(rows.len());
        // Those who stay level keep the order that the tiebreaks gave them.
        ranks.add(placed, |index| {
            (points[index] + if has_luck[index] { swings[index] } else { 0.0 }, Reverse(rows[index].rank))
        });
    }
    ranks.ranges()
}
