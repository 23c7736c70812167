//! The rule of thumb under the search: a shot is worth the entropy of its answer in bits, plus a bonus
//! for its chance of finding a head.

use std::cmp::Reverse;

use super::fits::{PackedLayout, PlacementTable, Spot};

/// Scores are whole numbers, in this many parts of a bit, so that ties are exact.
const BIT: i64 = 1 << 12;
const HEAD_BONUS: i64 = BIT * 3 / 2;

pub struct Greedy<'a> {
    table: &'a PlacementTable,
    /// n log2 n, for each number of layouts.
    information: Vec<i64>,
    /// For each spot, the layouts that answer with a hit and with a head.
    tally: Vec<[u32; 2]>,
}

impl<'a> Greedy<'a> {
    pub fn new(table: &'a PlacementTable, most_fleets: usize) -> Self {
        let information = |n: f64| (n * n.max(1.0).log2() * BIT as f64).round() as i64;
        let information = (0..=most_fleets).map(|n| information(n as f64)).collect();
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
            for [head, rest @ ..] in self.table.shapes(layout) {
                self.tally[usize::from(*head)][1] += 1;
                rest.iter().for_each(|&spot| self.tally[usize::from(spot)][0] += 1);
            }
        }
        let (all, information) = (layouts.len(), &self.information);
        (0..).zip(&self.tally).filter_map(move |(spot, &[hits, heads])| {
            let parts = [all - (hits + heads) as usize, hits as usize, heads as usize];
            let left_unknown = || parts.iter().map(|&part| information[part]).sum::<i64>();
            (!parts.contains(&all)).then(|| (Reverse(HEAD_BONUS * i64::from(heads) - left_unknown()), spot))
        })
    }
}
