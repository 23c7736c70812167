//! The table that the best opponent beats least often, by a double oracle.
//!
//! Both sides mix over a pool of hunts. The table's mixtures are tuned against the opponent's best choices in the
//! pool. Then the exhaustive search adds each side's best hunts against the other, and so on.

use std::array::from_fn;

use referee_games::Side;

use crate::hunts::HuntGraph;
use crate::mixture::Mixture;
use crate::placements::{AllPlacements, KINDS};
use crate::profile::{self, Finds, Profile};
use referee_bots::planes::ace::table::{HuntTree, MixedStrategy, Weighted};

const ROUNDS: usize = 18;
/// Of the table's own, for each seat.
const HUNTS_A_ROUND: usize = 4;
const STEPS: usize = 1500;
/// The last rounds add no hunt to the table, and tune it more finely.
const LAST_ROUNDS: usize = 2;
const LAST_STEPS: usize = 20_000;
/// The opponent's choices count while they are within about this much of its best. It falls with each step.
const SOFTNESS: [f64; 2] = [0.002, 0.00005];
/// A rarer choice is left out of the table.
const LEAST_CHANCE: f64 = 0.002;

struct PoolHunt {
    hunt: HuntTree,
    profile: Profile,
}

struct DoubleOracle<'a> {
    placements: &'a AllPlacements,
    graph: HuntGraph<'a>,
    pool: Vec<PoolHunt>,
    /// Over the kinds.
    hiding: Mixture,
    /// Over the pool, by seat.
    hunting: [Mixture; 2],
}

/// The opponent's best hunts against the table in one seat, if it hides in one kind of placement.
struct Response {
    /// Its chance of winning.
    chance: f64,
    /// When it finds the table's plane.
    finds: Finds,
    /// The table's chance of winning if that hides in each kind.
    hiding_gains: [f64; KINDS],
}

pub fn solve() -> MixedStrategy {
    let placements = AllPlacements::new();
    let mut solver = DoubleOracle {
        placements: &placements,
        graph: HuntGraph::new(&placements),
        pool: Vec::new(),
        hiding: Mixture::even(KINDS),
        hunting: [Mixture::even(0), Mixture::even(0)],
    };
    solver.add_best_hunt(&Profile::default());
    for _ in 0..ROUNDS {
        solver.add_best_responses();
        for _ in 0..HUNTS_A_ROUND {
            solver.tune(STEPS).iter().for_each(|gains| solver.add_best_hunt(gains));
        }
    }
    solver.tune(LAST_STEPS);
    solver.hunting.iter_mut().for_each(|mixture| mixture.drop_below(LEAST_CHANCE));
    for _ in 0..LAST_ROUNDS {
        solver.add_best_responses();
        solver.hunting.iter_mut().for_each(|mixture| mixture.drop_below(LEAST_CHANCE));
        solver.tune(LAST_STEPS);
    }
    solver.table()
}

impl DoubleOracle<'_> {
    /// The opponent's best hunt for each seat, and each place where it may hide.
    fn add_best_responses(&mut self) {
        let hiding = self.hiding.chances();
        let mut wanted = Vec::new();
        for seat in Side::BOTH {
            for finds in self.profile(seat) {
                let mut gains = Profile::default();
                gains
                    .iter_mut()
                    .zip(&hiding)
                    .for_each(|(it, &chance)| it.add(&finds.gains_of_opponent(seat), chance));
                wanted.push(gains);
            }
        }
        wanted.iter().for_each(|gains| self.add_best_hunt(gains));
    }

    fn add_best_hunt(&mut self, gains: &Profile) {
        let hunt = self.graph.best_hunt(&profile::gains_by_shot(gains, self.placements));
        let profile = profile::of_hunt(&hunt, self.placements);
        if self.pool.iter().all(|known| known.profile != profile) {
            self.pool.push(PoolHunt { hunt, profile });
            self.hunting.iter_mut().for_each(Mixture::add_choice);
        }
    }

    /// Gives, for each seat, what a hunt's finds were worth on average in the later steps.
    fn tune(&mut self, steps: usize) -> [Profile; 2] {
        let mut mean_gains = [Profile::default(); 2];
        for step in 0..steps {
            let progress = step as f64 / steps as f64;
            let (hiding_gains, hunt_gains) =
                self.gains(SOFTNESS[0] * (SOFTNESS[1] / SOFTNESS[0]).powf(progress));
            self.hiding.improve(&hiding_gains, progress);
            for ((mixture, gains), mean) in self.hunting.iter_mut().zip(hunt_gains).zip(&mut mean_gains) {
                let gain =
                    |hunt: &PoolHunt| (0..KINDS).map(|kind| hunt.profile[kind].worth(&gains[kind])).sum();
                mixture.improve(&Vec::from_iter(self.pool.iter().map(gain)), progress);
                if step >= steps / 2 {
                    mean.iter_mut().zip(&gains).for_each(|(mean, gains)| mean.add(gains, 2.0 / steps as f64));
                }
            }
        }
        mean_gains
    }

    /// What each hiding place, and each find of a hunt in either seat, is worth against the opponent's best choices.
    fn gains(&self, softness: f64) -> ([f64; KINDS], [Profile; 2]) {
        let responses = Side::BOTH.map(|seat| self.responses(seat, softness));
        // The opponent hides before it knows its seat, too.
        let by_kind: [f64; KINDS] = from_fn(|kind| responses.iter().map(|it| it[kind].chance / 2.0).sum());
        let mut hiding_gains = [0.0; KINDS];
        let mut hunt_gains = [Profile::default(); 2];
        for (its_kind, chance) in soft_best(&by_kind, softness).1.into_iter().enumerate() {
            for seat in Side::BOTH {
                let response = &responses[seat.index()][its_kind];
                hunt_gains[seat.index()][its_kind].add(&response.finds.gains_of_table(seat), chance);
                hiding_gains
                    .iter_mut()
                    .zip(response.hiding_gains)
                    .for_each(|(sum, gain)| *sum += chance * gain);
            }
        }
        (hiding_gains, hunt_gains)
    }

    /// Of the table's mixture of hunts.
    fn profile(&self, seat: Side) -> Profile {
        let mut profile = Profile::default();
        for (hunt, chance) in self.pool.iter().zip(self.hunting[seat.index()].chances()) {
            profile.iter_mut().zip(&hunt.profile).for_each(|(sum, finds)| sum.add(finds, chance));
        }
        profile
    }

    fn responses(&self, seat: Side, softness: f64) -> [Response; KINDS] {
        let hiding = self.hiding.chances();
        let finds_of_pool = Vec::from_iter(self.pool.iter().map(|hunt| {
            let mut finds = Finds::default();
            hunt.profile.iter().zip(&hiding).for_each(|(of_kind, &chance)| finds.add(of_kind, chance));
            finds
        }));
        self.profile(seat).map(|table_finds| {
            let its_gains = table_finds.gains_of_opponent(seat);
            let wins = Vec::from_iter(finds_of_pool.iter().map(|finds| finds.worth(&its_gains)));
            let (chance, shares) = soft_best(&wins, softness);
            let mut response = Response { chance, finds: Finds::default(), hiding_gains: [1.0; KINDS] };
            for (number, share) in shares.into_iter().enumerate().filter(|&(_, share)| share > 1e-9) {
                response.finds.add(&finds_of_pool[number], share);
                for (gain, of_kind) in response.hiding_gains.iter_mut().zip(&self.pool[number].profile) {
                    *gain -= share * of_kind.worth(&its_gains);
                }
            }
            response
        })
    }

    fn table(&self) -> MixedStrategy {
        let kinds = self.placements.kinds.iter().map(|&kind| self.placements.one_of(kind));
        let hunts = || self.pool.iter().map(|it| it.hunt.clone());
        MixedStrategy {
            hiding: weighted(&self.hiding, kinds),
            hunts: self.hunting.each_ref().map(|mixture| weighted(mixture, hunts())),
        }
    }
}

/// A smooth maximum, and the share that each value has in it.
fn soft_best(values: &[f64], softness: f64) -> (f64, Vec<f64>) {
    let best = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let weights = Vec::from_iter(values.iter().map(|value| ((value - best) / softness).exp()));
    let total: f64 = weights.iter().sum();
    (best + softness * total.ln(), weights.into_iter().map(|weight| weight / total).collect())
}

/// In ten thousandths, the likeliest first.
fn weighted<T>(mixture: &Mixture, choices: impl Iterator<Item = T>) -> Vec<Weighted<T>> {
    let weigh = |(chance, choice): (f64, T)| Weighted { weight: (chance * 1e4).round() as u32, choice };
    let mut all = Vec::from_iter(mixture.chances().into_iter().zip(choices).map(weigh));
    all.retain(|it| it.weight > 0);
    all.sort_by_key(|it| std::cmp::Reverse(it.weight));
    all
}
