//! What simulated reruns share: their random numbers, and the ranks that they give.

use nalgebra::DVector;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const RERUNS: usize = 1000;
/// A range leaves out this many reruns at each end.
const LEFT_OUT: usize = RERUNS / 40;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn lot(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Above 0, and at most 1.
    pub fn uniform(&mut self) -> f64 {
        ((self.lot() >> 11) + 1) as f64 / (1u64 << 53) as f64
    }

    /// Independent standard normal numbers, by the method of Box and Muller.
    pub fn normals(&mut self, count: usize) -> DVector<f64> {
        DVector::from_fn(count, |_, _| {
            (-2.0 * libm::log(self.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * self.uniform())
        })
    }
}

/// The ranks of each of the manifest's contestants in the reruns so far.
pub struct RerunRanks(Vec<Vec<u16>>);

impl RerunRanks {
    pub fn new(contestants: usize) -> RerunRanks {
        RerunRanks(vec![Vec::new(); contestants])
    }

    /// Ranks these contestants from the highest value. Those with equal values share a rank.
    pub fn add<Value: PartialOrd>(&mut self, contestants: &[usize], value: impl Fn(usize) -> Value) {
        let mut order = Vec::from_iter(contestants.iter().map(|&index| (value(index), index)));
        order.sort_unstable_by(|(one, _), (other, _)| other.partial_cmp(one).expect("no value is NaN"));
        let mut rank = 1;
        for level in order.chunk_by(|(one, _), (other, _)| one == other) {
            for &(_, index) in level {
                self.0[index].push(rank);
            }
            rank += level.len() as u16;
        }
    }

    /// The middle 95%, after [`RERUNS`] reruns. It is 0 to 0 for one who was not ranked.
    pub fn ranges(self) -> Vec<[usize; 2]> {
        let range = |mut ranks: Vec<u16>| {
            ranks.sort_unstable();
            [LEFT_OUT, RERUNS - 1 - LEFT_OUT].map(|at| ranks.get(at).copied().unwrap_or(0).into())
        };
        self.0.into_iter().map(range).collect()
    }
}
