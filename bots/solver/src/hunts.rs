//! Every hunt on 7x1 at once: a graph of the sets of placements that shots can leave, up to symmetry.

use std::collections::HashMap;

use crate::placements::{ALL, AllPlacements, COUNT, PlacementSet, Split, members};
use referee_bots::planes::ace::table::HuntTree;

/// What it is worth to find each placement. It is the same for placements of one kind.
pub type Gains = [f64; COUNT];

/// The gains of one shot of a hunt.
#[derive(Clone, Copy)]
pub struct ShotGains {
    /// If the head could have been elsewhere.
    pub lucky: Gains,
    pub certain: Gains,
    /// Of the shot's `last_cell`. They come on top of the others.
    pub last: Gains,
}

/// For each set of the graph, the most that a hunt can gain from there on.
pub type Values = Vec<f64>;

pub struct HuntGraph<'a> {
    placements: &'a AllPlacements,
    /// The canonical sets, breadth first after the empty one.
    sets: Vec<PlacementSet>,
    numbers: HashMap<PlacementSet, u32>,
    /// For each set, the shots that differ in their effect.
    shots: Vec<Vec<Edge>>,
    /// How many sets can be reached with no shot, with one, and so on.
    reached: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    heads: PlacementSet,
    after_miss: u32,
    after_hit: u32,
}

impl<'a> HuntGraph<'a> {
    pub fn new(placements: &'a AllPlacements) -> Self {
        let mut sets = vec![0, ALL];
        let mut numbers = HashMap::from([(0, 0), (ALL, 1)]);
        let mut shots = Vec::new();
        let mut reached = Vec::new();
        while shots.len() < sets.len() {
            reached.push(sets.len());
            for index in shots.len()..sets.len() {
                let splits = placements.splits(sets[index]);
                let mut number = |set| {
                    *numbers.entry(placements.canonical(set)).or_insert_with_key(|&new| {
                        sets.push(new);
                        sets.len() as u32 - 1
                    })
                };
                let mut edges = Vec::from_iter(splits.map(|Split { misses, hits, heads, .. }| Edge {
                    heads,
                    after_miss: number(misses),
                    after_hit: number(hits),
                }));
                edges.sort_unstable();
                edges.dedup();
                shots.push(edges);
            }
        }
        HuntGraph { placements, sets, numbers, shots, reached }
    }

    /// The same value for every set that `fired` shots can leave, but 0 for the empty one.
    pub fn all_worth(&self, fired: usize, value: f64) -> Values {
        let mut values = vec![value; *self.reached.get(fired).unwrap_or(&self.sets.len())];
        values[0] = 0.0;
        values
    }

    /// The values after `fired` shots, from the gains of the next shot and the values after it.
    /// With `may_wait`, a hunt that is not certain of the head may spend the shot on a cell that tells nothing.
    pub fn step_back(&self, fired: usize, gains: &ShotGains, later: &Values, may_wait: bool) -> Values {
        let value = |number: usize| {
            let set = self.sets[number];
            let edges = &self.shots[number];
            if edges.last().is_none_or(|edge| edge.heads == set) {
                return gain(&gains.certain, set) + gain(&gains.last, set);
            }
            let mut usual = if may_wait { later[number] } else { f64::NEG_INFINITY };
            let mut last = 0.0_f64;
            for same_heads in edges.chunk_by(|one, other| one.heads == other.heads) {
                let goes_on = |edge: &Edge| later[edge.after_miss as usize] + later[edge.after_hit as usize];
                let best = same_heads.iter().map(goes_on).fold(f64::NEG_INFINITY, f64::max);
                usual = usual.max(gain(&gains.lucky, same_heads[0].heads) + best);
                last = last.max(gain(&gains.last, same_heads[0].heads));
            }
            usual + last
        };
        (0..*self.reached.get(fired).unwrap_or(&self.sets.len())).map(value).collect()
    }

    pub fn value_at_start(values: &Values) -> f64 {
        values[1]
    }

    /// The hunt that gains most, of those that find every placement within as many shots as there are `gains`.
    pub fn best_hunt(&self, gains: &[ShotGains]) -> HuntTree {
        let mut values = vec![self.all_worth(gains.len(), f64::NEG_INFINITY)];
        for fired in (1..gains.len()).rev() {
            values.insert(0, self.step_back(fired, &gains[fired], &values[0], false));
        }
        *self.follow(ALL, gains, &values).expect("the set is not empty")
    }

    /// `gains` are of the next shot and those after it, and `values` are those after each.
    fn follow(&self, set: PlacementSet, gains: &[ShotGains], values: &[Values]) -> Option<Box<HuntTree>> {
        let best_by = |worth: &dyn Fn(&Split) -> f64| {
            let certain = self.placements.splits(set).find(|split| split.heads == set);
            certain.or_else(|| self.placements.splits(set).max_by(|a, b| worth(a).total_cmp(&worth(b))))
        };
        if set == 0 {
            return None;
        }
        let later = |set| values[0][self.numbers[&self.placements.canonical(set)] as usize];
        let usual = best_by(&|it| gain(&gains[0].lucky, it.heads) + later(it.misses) + later(it.hits))?;
        let last = best_by(&|it| gain(&gains[0].last, it.heads))?;
        let [after_miss, after_hit] =
            [usual.misses, usual.hits].map(|left| self.follow(left, &gains[1..], &values[1..]));
        Some(Box::new(HuntTree { cell: usual.cell, last_cell: last.cell, after_miss, after_hit }))
    }
}

fn gain(gains: &Gains, found: PlacementSet) -> f64 {
    members(found).map(|placement| gains[placement]).sum()
}
