//! The repertoire for 11x2 or 10x3, by multiplicative weights: a smooth form of fictitious play.
//!
//! In each round a hunt is made against the hider's weights. The hider then gives more weight to the kinds of layout
//! that this hunt was slow on, and less to the rest. The repertoire is the hunts of all rounds, and the mean weights.

mod hunter;
mod round;

use referee_bots::planes::ace::repertoire::{self, HuntPlan, RARITY_SCALE, Repertoire};
use referee_bots::planes::race::layouts::Layouts;
use referee_games::planes::Board;

use crate::timing::Timing;
pub use round::chances_by_kind;
use round::{Outcome, Round};

/// The logarithm of a kind's weight falls by a rate times the ace's chance to win against it.
/// A higher rate leaves fewer slow layouts, but makes each hunt worse, since its weights are further from the mean.
const RATE: f64 = 0.5;
/// The first rounds only find the weights, and their hunts are left out. This is the rate of each ten of them.
const FIRST_RATES: [f64; 4] = [2.0, 2.0, 1.0, RATE];

/// By chance, the hunts so far are slower on some kinds than on most. A kind's *deficit* is the chance to win that the
/// ace has lost there, summed over those hunts. What exceeds this makes the next hunt expect the kind more.
const FREE_DEFICIT: f64 = 0.25;
/// The rate of that in the last round. It grows from 0, since only the deficits at the end matter.
const DEFICIT_RATE: f64 = 5.0;

/// An equilibrium gains little from a weak opponent. So the logarithm of a kind's chance to be the ace's hiding place
/// rises by this for each shot that `plane-hunter` needs there. That costs far less against an exploiter than it gains.
const HUNTER_RATE: f64 = 0.125;

/// The file of a repertoire with so many hunts.
pub fn solve(board: Board, hunts: usize) -> Vec<u8> {
    let layouts = Layouts::of(board);
    let mut hider = Hider { logarithms: vec![0.0; layouts.kinds()] };
    for rate in FIRST_RATES {
        let timing = Timing::against(&layouts, &hider.rarities());
        for _ in 0..10 {
            hider.learn(
                &Round { layouts: &layouts, timing: &timing, book: None }.play(&hider.rarities()),
                rate,
            );
        }
    }
    let timing = Timing::against(&layouts, &hider.rarities());
    let made = make_hunts(&Round { layouts: &layouts, timing: &timing, book: None }, hider, hunts);
    let hunts = Vec::from_iter(made.iter().map(|MadePlan { expected, book }| HuntPlan { expected, book }));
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

struct MadePlan {
    expected: Vec<u8>,
    book: Vec<u8>,
}

fn make_hunts(round: &Round, mut hider: Hider, count: usize) -> Vec<MadePlan> {
    let mut wins = vec![0.0; hider.logarithms.len()];
    let mut hunts = Vec::new();
    for number in 0..count {
        let usual = median(&wins);
        let rate = DEFICIT_RATE * (number as f64 / count as f64).powi(2);
        let raised =
            |(logarithm, wins): (&f64, &f64)| logarithm + rate * (usual - wins - FREE_DEFICIT).max(0.0);
        let expected =
            Hider { logarithms: hider.logarithms.iter().zip(&wins).map(raised).collect() }.rarities();
        let outcome = round.play(&expected);
        hider.learn(&outcome, RATE);
        wins.iter_mut().zip(&outcome.chances).for_each(|(sum, chance)| *sum += chance);
        hunts.push(MadePlan { expected, book: outcome.book });
    }
    let percent = |wins: f64| 100.0 * wins / count as f64;
    let least = percent(wins.iter().copied().fold(f64::INFINITY, f64::min));
    eprintln!(
        "the ace wins {:.2}% against the median layout, and {least:.2}% against the worst",
        percent(median(&wins))
    );
    hunts
}

fn median(values: &[f64]) -> f64 {
    *values.to_vec().select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

impl Hider {
    fn learn(&mut self, outcome: &Outcome, rate: f64) {
        self.logarithms.iter_mut().zip(&outcome.chances).for_each(|(it, chance)| *it -= rate * chance);
    }

    fn rarities(&self) -> Vec<u8> {
        let greatest = self.logarithms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        self.logarithms.iter().map(|it| ((greatest - it) * RARITY_SCALE).round() as u8).collect()
    }
}

/// The hider that these hunts expect on average.
fn mean_of(hunts: &[HuntPlan]) -> Hider {
    let mut sums = vec![0.0; hunts[0].expected.len()];
    for weights in hunts.iter().map(|hunt| repertoire::weights(hunt.expected)) {
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += f64::from(weight) / total);
    }
    Hider { logarithms: sums.into_iter().map(f64::ln).collect() }
}
