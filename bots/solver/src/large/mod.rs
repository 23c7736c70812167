//! The repertoire for 11x2 or 10x3, by multiplicative weights: a smooth form of fictitious play.
//!
//! In each round a hunt is made against the hider's weights. The hider then gives more weight to the kinds of layout
//! that this hunt was slow on, and less to the rest. The repertoire is the hunts of all rounds, and the mean weights.

mod hunter;
mod round;

use referee_bots::planes::ace::repertoire::{self, Hunt, RARITY_SCALE, Repertoire};
use referee_bots::planes::race::layouts::Layouts;
use referee_games::planes::Board;

use crate::timing::Timing;
use round::Round;
pub use round::chances_by_kind;

/// The logarithm of a kind's weight falls by a rate times the ace's chance to win against it.
/// A higher rate leaves fewer slow layouts, but makes each hunt worse, since its weights are further from the mean.
const RATE: f64 = 1.0;
/// The first rounds only find the weights, and their hunts are left out. This is the rate of each ten of them.
const FIRST_RATES: [f64; 4] = [2.0, 2.0, RATE, RATE];

/// An equilibrium gains little from a weak opponent. So the logarithm of a kind's chance to be the ace's hiding place
/// rises by this for each shot that `plane-hunter` needs there. That costs far less against an exploiter than it gains.
const HUNTER_RATE: f64 = 0.125;

/// The file of a repertoire with so many hunts.
pub fn solve(board: Board, hunts: usize) -> Vec<u8> {
    let layouts = Layouts::of(board);
    let mut hider = Hider { logarithms: vec![0.0; layouts.kinds()] };
    for rate in FIRST_RATES {
        hider.play(&layouts, &Timing::against(&layouts, &hider.rarities()), rate, 10);
    }
    let timing = Timing::against(&layouts, &hider.rarities());
    let made = hider.play(&layouts, &timing, RATE, hunts);
    let hunts = Vec::from_iter(made.iter().map(|MadeHunt { expected, book }| Hunt { expected, book }));
    let mut hider = mean_of(&hunts);
    for (logarithm, shots) in hider.logarithms.iter_mut().zip(hunter::mean_shots_by_kind(&layouts)) {
        *logarithm += HUNTER_RATE * shots;
    }
    Repertoire { hiding: &hider.rarities(), opponent: timing.opponent, hunts }.to_bytes()
}

struct Hider {
    /// Of the weight of each kind.
    logarithms: Vec<f64>,
}

struct MadeHunt {
    expected: Vec<u8>,
    book: Vec<u8>,
}

impl Hider {
    fn play(&mut self, layouts: &Layouts, timing: &Timing, rate: f64, rounds: usize) -> Vec<MadeHunt> {
        let round = |_| {
            let expected = self.rarities();
            let outcome = Round { layouts, timing, book: None }.play(&expected);
            self.logarithms.iter_mut().zip(outcome.chances).for_each(|(it, chance)| *it -= rate * chance);
            MadeHunt { expected, book: outcome.book }
        };
        (0..rounds).map(round).collect()
    }

    fn rarities(&self) -> Vec<u8> {
        let greatest = self.logarithms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        self.logarithms.iter().map(|it| ((greatest - it) * RARITY_SCALE).round() as u8).collect()
    }
}

/// The hider that these hunts expect on average.
fn mean_of(hunts: &[Hunt]) -> Hider {
    let mut sums = vec![0.0; hunts[0].expected.len()];
    for weights in hunts.iter().map(|hunt| repertoire::weights(hunt.expected)) {
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += f64::from(weight) / total);
    }
    Hider { logarithms: sums.into_iter().map(f64::ln).collect() }
}
