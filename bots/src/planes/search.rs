//! Look-ahead by nested rollouts.
//!
//! Every hunt shoots each head once, so hunts differ only in their *waste*: the shots that find no head,
//! summed over all the layouts by weight. That depends on nothing but the set of layouts that still fit.
//!
//! The hunt of level 0 follows the greedy rule. The hunt of each higher level tries a shortlist of shots,
//! finishes each by the hunt of the level below, and takes the one that wastes least.

use std::collections::HashMap;

use referee_games::planes::{Answer, Board, Cell, Shot};

use super::answer_at;
use super::fits::{Fits, PackedLayout, PlacementTable, Spot};
use super::greedy::Greedy;

/// Two levels of look-ahead, the second for only the best few shots.
pub const WIDTHS: [usize; 2] = [24, 6];

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The length of the shortlist at level 1, level 2 and so on.
    pub widths: &'static [usize],
    /// The work allowed, in cells looked at.
    pub budget: usize,
}

/// A head that is certain, or else the choice of the search.
pub fn decide(board: Board, shots: &[Shot], fits: Fits, effort: Effort) -> Option<Cell> {
    let mut certain = board.cells().zip(fits.heads()).filter(|&(_, heads)| heads == fits.layouts.len());
    match certain.find(|&(cell, _)| answer_at(shots, cell).is_none()) {
        Some((cell, _)) => Some(cell),
        None => best_shot(fits, effort),
    }
}

/// The choice of the highest level that the budget reaches. `None` if no shot tells the layouts apart.
fn best_shot(fits: Fits, effort: Effort) -> Option<Cell> {
    let Fits { table, mut layouts, .. } = fits;
    let greedy = Greedy::new(&table, &layouts);
    let mut search = Search { table: &table, greedy, effort, known: HashMap::new() };
    let mut shortlist = search.greedy.shortlist(&layouts, effort.widths.first().map_or(1, |&width| width));
    for (level_below, &width) in effort.widths.iter().enumerate() {
        shortlist.truncate(width);
        let rate = |&spot| Some((search.waste_after(&mut layouts, spot, level_below)?, spot));
        let mut rated: Vec<(u64, Spot)> = shortlist.iter().map_while(rate).collect();
        if rated.is_empty() {
            break;
        }
        rated.sort_by_key(|&(waste, _)| waste);
        shortlist = rated.into_iter().map(|(_, spot)| spot).collect();
    }
    shortlist.first().map(|&spot| table.cell(spot))
}

/// Its methods give `None` once the budget is spent.
struct Search<'a> {
    table: &'a PlacementTable,
    greedy: Greedy<'a>,
    effort: Effort,
    /// Waste by fingerprint and level, since the same shots in another order leave the same layouts.
    known: HashMap<(u64, usize), u64>,
}

impl Search<'_> {
    /// The waste of the hunt of this level.
    fn waste(&mut self, layouts: &mut [PackedLayout], level: usize) -> Option<u64> {
        if self.share_heads(layouts) {
            return Some(0);
        }
        if layouts.len() == 2 {
            return Some(self.table.weight(&layouts[..1]).min(self.table.weight(&layouts[1..])));
        }
        let key = (fingerprint(layouts), level);
        if let Some(&waste) = self.known.get(&key) {
            return Some(waste);
        }
        let work = self.table.spots() + 10 * self.table.planes() * layouts.len();
        self.effort.budget = self.effort.budget.checked_sub(work)?;
        let spot = self.choose(layouts, level)?;
        let waste = self.waste_after(layouts, spot, level)?;
        self.known.insert(key, waste);
        Some(waste)
    }

    /// The first shot of the hunt of this level.
    fn choose(&mut self, layouts: &mut [PackedLayout], level: usize) -> Option<Spot> {
        let Some(level_below) = level.checked_sub(1) else { return self.greedy.best(layouts) };
        let mut best = None;
        for spot in self.greedy.shortlist(layouts, self.effort.widths[level_below]) {
            let waste = self.waste_after(layouts, spot, level_below)?;
            if best.is_none_or(|(least, _)| waste < least) {
                best = Some((waste, spot));
            }
        }
        best.map(|(_, spot)| spot)
    }

    /// The waste of shooting `spot`, and then hunting at this level.
    fn waste_after(&mut self, layouts: &mut [PackedLayout], spot: Spot, level: usize) -> Option<u64> {
        self.effort.budget = self.effort.budget.checked_sub(10 * self.table.planes() * layouts.len())?;
        let [misses, hits, heads] = self.split(layouts, spot);
        let now = self.table.weight(misses) + self.table.weight(hits);
        Some(now + self.waste(misses, level)? + self.waste(hits, level)? + self.waste(heads, level)?)
    }

    /// Sorts the layouts by their answers at `spot`.
    fn split<'f>(&self, layouts: &'f mut [PackedLayout], spot: Spot) -> [&'f mut [PackedLayout]; 3] {
        let mut misses_end = 0;
        let mut next = 0;
        let mut heads_start = layouts.len();
        while next < heads_start {
            match self.table.answer(&layouts[next], spot) {
                Answer::Miss => {
                    layouts.swap(misses_end, next);
                    misses_end += 1;
                    next += 1;
                }
                Answer::Hit => next += 1,
                Answer::Head => {
                    heads_start -= 1;
                    layouts.swap(next, heads_start);
                }
            }
        }
        let (others, heads) = layouts.split_at_mut(heads_start);
        let (misses, hits) = others.split_at_mut(misses_end);
        [misses, hits, heads]
    }

    fn share_heads(&self, layouts: &[PackedLayout]) -> bool {
        let heads = |layout| self.table.shapes(layout).map(|shape| shape[0]);
        layouts.windows(2).all(|pair| heads(&pair[0]).all(|head| heads(&pair[1]).any(|other| other == head)))
    }
}

/// A hash of a set of layouts, whatever their order.
fn fingerprint(layouts: &[PackedLayout]) -> u64 {
    let stir = |hash: u64| {
        let product = u128::from(hash) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let hash = |layout: &PackedLayout| {
        let pack = |half: &[u16]| half.iter().fold(0, |word, &placement| word << 16 | u64::from(placement));
        stir(stir(stir(!pack(&layout[..4])) ^ pack(&layout[4..])))
    };
    layouts.iter().map(hash).fold(0, u64::wrapping_add)
}
