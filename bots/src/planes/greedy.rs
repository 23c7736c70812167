//! The rule of thumb under the search: a shot is worth the entropy of its answer in bits, plus a bonus
//! for its chance of finding a head.

use std::cmp::Reverse;

use super::fits::{PackedLayout, PlacementTable, Spot};

/// Scores are whole numbers, in this many parts of a bit, so that ties are exact.
const BIT: i64 = 1 << 12;
const HEAD_BONUS: i64 = BIT * 3 / 2;
const MOST_TABULATED: u64 = 70_000;

pub struct Greedy<'a> {
    table: &'a PlacementTable,
    /// [`information`] of the smaller weights.
    information: Vec<i64>,
    /// For each spot, the weight of the layouts that answer with a hit and with a head.
    tally: Vec<[u64; 2]>,
}

impl<'a> Greedy<'a> {
    pub fn new(table: &'a PlacementTable, layouts: &[PackedLayout]) -> Self {
        let information = (0..=table.weight(layouts).min(MOST_TABULATED)).map(information).collect();
        Greedy { table, information, tally: vec![[0; 2]; table.spots()] }
    }

    /// `None` if no shot tells the layouts apart.
    pub fn best(&mut self, layouts: &[PackedLayout]) -> Option<Spot> {
        self.scores(layouts).min().map(|(_, spot)| spot)
    }

    /// Up to `count` shots that tell the layouts apart, best first.
    pub fn shortlist(&mut self, layouts: &[PackedLayout], count: usize) -> Vec<Spot> {
        let mut scores: Vec<_> = self.scores(layouts).collect();
        scores.sort_unstable();
        scores.into_iter().take(count).map(|(_, spot)| spot).collect()
    }

    fn scores(&mut self, layouts: &[PackedLayout]) -> impl Iterator<Item = (Reverse<i64>, Spot)> {
        self.tally.fill([0; 2]);
        for layout in layouts {
            let weight = self.table.weight(std::slice::from_ref(layout));
            for [head, rest @ ..] in self.table.shapes(layout) {
                self.tally[usize::from(*head)][1] += weight;
                rest.iter().for_each(|&spot| self.tally[usize::from(spot)][0] += weight);
            }
        }
        let all = self.table.weight(layouts);
        let tabulated = &self.information;
        let of_part =
            |&part: &u64| tabulated.get(part as usize).copied().unwrap_or_else(|| information(part));
        (0..).zip(&self.tally).filter_map(move |(spot, &[hits, heads])| {
            let parts = [all - hits - heads, hits, heads];
            let left_unknown = || parts.iter().map(of_part).sum::<i64>();
            (!parts.contains(&all)).then(|| (Reverse(HEAD_BONUS * heads as i64 - left_unknown()), spot))
        })
    }
}

/// n log2 n. Each system's own logarithm may differ in the last bit, and a bot must play alike on all.
fn information(weight: u64) -> i64 {
    let n = weight as f64;
    (n * libm::log2(n.max(1.0)) * BIT as f64).round() as i64
}
