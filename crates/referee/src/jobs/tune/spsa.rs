//! The search for the best values. docs/internals/tuning.md explains it. It plays no game itself.
//!
//! It is SPSA: in each step, two settings on opposite sides of the centre are compared, and the centre moves towards
//! the winner. It also learns how far to spread each parameter, and its answer is the mean of the later centres.
//! A position is from 0 to 1 in its parameter's range.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// So many steps are under way at once, whatever the number of workers is.
pub const STEPS_AHEAD: usize = 32;

/// A parameter's first spread is two thirds of the way to the nearer end of its range, within these bounds.
const FIRST_SPREADS: [f64; 2] = [0.03, 0.15];
const SPREADS: [f64; 2] = [0.0001, 0.25];
/// The rates below fall with the number of the step, to which this is added.
const STEP_OFFSET: f64 = 100.0;
/// A won step moves the centre by so many spreads, divided by the root of the step's number.
const CENTRE_RATE: f64 = 1.5;
/// The same for the logarithm of a spread.
const SPREAD_RATE: f64 = 0.8;
/// A spread grows until it costs this much Elo, divided by the cube root of the step's number.
const SPREAD_COST_ELO: f64 = 80.0;
/// A small difference of Elo changes the expected result of a step by this much for each point.
const RESULT_PER_ELO: f64 = std::f64::consts::LN_10 / 800.0;

pub struct Spsa {
    coordinates: Vec<Coordinate>,
    rng: ChaCha8Rng,
    steps: u32,
    /// The steps after this one count towards the answer.
    half: u32,
}

struct Coordinate {
    centre: f64,
    spread: f64,
    /// The distance between two whole values, or 0.
    grain: f64,
    /// Of the centres that count towards the answer.
    sum: f64,
}

/// Two settings to compare.
pub struct Comparison {
    /// Each has a position for each parameter.
    pub sides: [Vec<f64>; 2],
    offsets: Vec<Offset>,
}

struct Offset {
    /// The spread, with the sign of the first side's direction.
    shift: f64,
    /// 1 if the first side is the farther from the centre, and else -1.
    farther: f64,
}

impl Spsa {
    /// Each start is a position and a grain. `planned_steps` changes only the answer, and not the steps.
    pub fn new(starts: impl IntoIterator<Item = (f64, f64)>, seed: u64, planned_steps: u32) -> Spsa {
        let coordinate = |(centre, grain): (f64, f64)| {
            let spread = (centre.min(1.0 - centre) / 1.5).clamp(FIRST_SPREADS[0], FIRST_SPREADS[1]);
            Coordinate { centre, spread: spread.max(grain / 2.0), grain, sum: 0.0 }
        };
        let coordinates = starts.into_iter().map(coordinate).collect();
        Spsa { coordinates, rng: ChaCha8Rng::seed_from_u64(seed), steps: 0, half: planned_steps / 2 }
    }

    /// One side is half a spread from the centre, and the other one and a half. If the nearer one wins too often, the spread is too wide.
    pub fn propose(&mut self) -> Comparison {
        let mut comparison = Comparison { sides: Default::default(), offsets: Vec::new() };
        for &Coordinate { centre, spread, grain, .. } in &self.coordinates {
            let mut sign = || if self.rng.random() { 1.0 } else { -1.0 };
            let offset = Offset { shift: sign() * spread, farther: sign() };
            // With this, rounding to a whole number is right on average.
            let dither = grain * self.rng.random_range(-0.5..0.5);
            let distances = [1.0 + offset.farther / 2.0, -1.0 + offset.farther / 2.0];
            for (side, distance) in comparison.sides.iter_mut().zip(distances) {
                side.push((centre + offset.shift * distance + dither).clamp(0.0, 1.0));
            }
            comparison.offsets.push(offset);
        }
        comparison
    }

    /// `result` is 1 if the first side won both games, and -1 if the second did.
    pub fn learn(&mut self, comparison: &Comparison, result: f64) {
        self.steps += 1;
        let number = f64::from(self.steps) + STEP_OFFSET;
        let rate = 1.0 / number.sqrt();
        // The squares of the two distances differ by 2.
        let allowed_loss = 2.0 * RESULT_PER_ELO * SPREAD_COST_ELO / libm::cbrt(number);
        for (coordinate, offset) in self.coordinates.iter_mut().zip(&comparison.offsets) {
            let Coordinate { centre, spread, grain, sum } = coordinate;
            *centre = (*centre + CENTRE_RATE * rate * result * offset.shift).clamp(0.0, 1.0);
            let growth = libm::exp(SPREAD_RATE * rate * (result * offset.farther + allowed_loss));
            *spread = (*spread * growth).clamp(SPREADS[0], SPREADS[1]).max(*grain / 2.0);
            if self.steps > self.half {
                *sum += *centre;
            }
        }
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Each parameter's centre and spread.
    pub fn centres(&self) -> impl Iterator<Item = [f64; 2]> {
        self.coordinates.iter().map(|coordinate| [coordinate.centre, coordinate.spread])
    }

    /// In the first half of the steps, these are the centres.
    pub fn best(&self) -> Vec<f64> {
        let counted = self.steps.saturating_sub(self.half);
        let best = |it: &Coordinate| if counted == 0 { it.centre } else { it.sum / f64::from(counted) };
        self.coordinates.iter().map(best).collect()
    }
}
