//! The shot to fire while many layouts fit, by nested rollouts.
//!
//! Every hunt shoots each head once, so hunts differ only in the shots that they *waste* on other cells.

use std::cmp::Reverse;

use super::layouts::{Layouts, SPOTS, Spot, WeightedLayout};
use super::promise;

#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub layouts: &'a Layouts,
    /// The chance to win with a hunt that wastes no more shots, one more, and so on. After these it is 0.
    pub chances: &'a [f32],
    /// So many promising shots are tried, and each is played out with the widths that follow.
    /// With no width left, the most promising shot is fired.
    pub widths: &'a [usize],
}

impl Opening<'_> {
    /// `None` if no shot tells the candidates apart.
    pub fn best_shot(self, candidates: &mut [WeightedLayout]) -> Option<Spot> {
        let Some((&width, widths)) = self.widths.split_first() else {
            return self.most_promising(candidates);
        };
        let mut shots = Vec::from_iter((0..).zip(self.promises(candidates)).filter(|&(_, it)| it > 0));
        shots.sort_by_key(|&(_, promise)| Reverse(promise));
        // Shots that promise exactly as much mostly have the same effect.
        shots.dedup_by_key(|(_, promise)| *promise);
        let rate =
            |&(spot, _): &(Spot, i32)| (spot, Opening { widths, ..self }.worth_after(candidates, spot));
        let rated = shots.iter().take(width).map(rate);
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(spot, _)| spot)
    }

    /// The search after one more wasted shot.
    fn after_waste(self) -> Self {
        Opening { chances: self.chances.get(1..).unwrap_or_default(), ..self }
    }

    /// The chance to win, summed over the candidates by weight.
    fn worth(self, candidates: &mut [WeightedLayout]) -> f32 {
        let (Some(first), Some(chance)) = (candidates.first(), self.chances.first()) else { return 0.0 };
        let heads = self.layouts.heads(first);
        if candidates[1..].iter().all(|other| self.layouts.heads(other) == heads) {
            return chance * candidates.iter().map(|it| u32::from(it.weight)).sum::<u32>() as f32;
        }
        if let [one, other] = candidates {
            let if_wrong = self.chances.get(1).unwrap_or(&0.0);
            return chance * f32::from(one.weight.max(other.weight))
                + if_wrong * f32::from(one.weight.min(other.weight));
        }
        self.best_shot(candidates).map_or(0.0, |spot| self.worth_after(candidates, spot))
    }

    fn worth_after(self, candidates: &mut [WeightedLayout], spot: Spot) -> f32 {
        let [misses, hits, heads] = self.layouts.split(candidates, spot);
        self.after_waste().worth(misses) + self.after_waste().worth(hits) + self.worth(heads)
    }

    fn most_promising(self, candidates: &[WeightedLayout]) -> Option<Spot> {
        let promises = self.promises(candidates);
        let most = promises.into_iter().max().filter(|&most| most > 0)?;
        promises.iter().position(|&promise| promise == most).map(|spot| spot as Spot)
    }

    /// As whole numbers in the same order, which are quicker to compare. It is 0 where the answer is known.
    fn promises(self, candidates: &[WeightedLayout]) -> [i32; SPOTS] {
        let tally = self.layouts.tally(candidates);
        let mut promises = [0; SPOTS];
        for ((it, hits), heads) in promises.iter_mut().zip(tally.hits).zip(tally.heads) {
            *it = promise(tally.all as f32, hits as f32, heads as f32).to_bits() as i32;
        }
        promises
    }
}
