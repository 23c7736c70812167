//! The exact chances of the ace on the boards that it has habits for, from every hunt of every layout.

use std::collections::BTreeSet;

use referee_bots::planes::ace::habits::{Habits, TUNED};
use referee_games::planes::Layout;

use crate::hunts::board;
use crate::hunts::odds::{self, Lengths, chances, mean, win_chance};
use crate::percent;

const LEAST_AGAINST_HUNTER: f64 = 0.60;
const LEAST_AGAINST_SLOWEST_TENTH: f64 = 0.47;

pub fn print_odds() -> bool {
    println!(
        "| Board | Against `plane-hunter` | ... that hides in the slowest tenth | ... that knows how it hides | The ace's mean shots | In the slowest tenth | Spread of its hiding |\n|---|---|---|---|---|---|---|"
    );
    let mut all_hold = true;
    for ((size, planes), _) in TUNED {
        let board = board(size, planes as i32);
        let Habits { hiding, expected } = Habits::on(board);
        let mut ace = Lengths::new();
        for (layout, lengths) in expected.iter().flat_map(|weights| odds::expecting(weights, board)) {
            ace.entry(layout).or_default().extend(lengths);
        }
        let mut slowest = Vec::from_iter(ace.keys());
        slowest.sort_by(|one, other| mean(&ace[other]).total_cmp(&mean(&ace[one])));
        let slowest = BTreeSet::from_iter(slowest.into_iter().take(ace.len() / 10));
        let at_random = chances(&ace, |_| 1.0);
        let in_slowest = chances(&ace, |layout| f64::from(slowest.contains(layout)));

        let liking =
            |layout: &Layout| layout.planes().iter().map(|&it| f64::from(hiding.of(board, it))).product();
        let hunter = chances(&odds::of_plane_hunter(board), liking);
        let informed = chances(&odds::expecting(&hiding, board), liking);
        let total: f64 = ace.keys().map(liking).sum();
        let entropy: f64 = ace.keys().map(|layout| liking(layout) / total).map(|it| -it * it.ln()).sum();

        let wins = [(&at_random, &hunter), (&in_slowest, &hunter), (&at_random, &informed)];
        let wins = wins.map(|(mine, theirs)| win_chance(mine, theirs));
        let [usual, slow] = [&at_random, &in_slowest]
            .map(|chances| chances.iter().map(|(&length, chance)| length as f64 * chance).sum::<f64>());
        let shown = wins.map(percent).join(" | ");
        let spread = entropy.exp();
        println!(
            "| {size}x{planes} | {shown} | {usual:.2} | {slow:.2} | {spread:.0} of {} layouts |",
            ace.len()
        );
        all_hold &= wins[0] >= LEAST_AGAINST_HUNTER && wins[1] >= LEAST_AGAINST_SLOWEST_TENTH;
    }
    println!();
    all_hold
}
