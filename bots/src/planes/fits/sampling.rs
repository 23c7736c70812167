//! Solutions of a puzzle drawn at random, by a Markov chain that in the long run draws each in proportion to its weight.
//!
//! Each step lifts a few planes off a layout and puts them back by random choices. Some results have more
//! ways of coming about than others, and the Metropolis-Hastings rule for accepting a step cancels that.

use rand::Rng;
use rand::seq::SliceRandom;

use super::puzzle::{PartialLayout, Puzzle};
use super::set::Set;
use super::{PackedLayout, weight};
use crate::rng::GameRng;

const SAMPLES: usize = 4_000;
/// Samples thrown away while the chain forgets its start.
const WARM_UP: usize = 200;
/// Moving several planes at once lets them trade the hits that they explain.
const MOST_LIFTED: usize = 4;

pub fn sample(puzzle: &Puzzle, mut layout: PackedLayout, rng: &mut GameRng) -> Vec<PackedLayout> {
    let blank = puzzle.blank();
    let next = || {
        for _ in 0..puzzle.planes {
            layout = step(puzzle, blank.clone(), layout, rng).unwrap_or(layout);
        }
        layout
    };
    std::iter::repeat_with(next).take(WARM_UP + SAMPLES).skip(WARM_UP).collect()
}

/// A neighbour of `layout`, or `None` to stay.
fn step(
    puzzle: &Puzzle,
    mut partial: PartialLayout,
    mut layout: PackedLayout,
    rng: &mut GameRng,
) -> Option<PackedLayout> {
    let count = rng.random_range(1..=puzzle.planes.min(MOST_LIFTED));
    let (lifted, kept) = layout[..puzzle.planes].partial_shuffle(rng, count);
    kept.iter().for_each(|&placement| puzzle.add(&mut partial, placement));

    let at_random = |options: &Set| options.nth(rng.random_range(0..options.count().max(1)));
    let (proposal, new_rarity) = regrow(puzzle, partial.clone(), at_random)?;
    let as_before = |options: &Set| lifted.iter().copied().find(|&placement| options.holds(placement));
    let (_, old_rarity) = regrow(puzzle, partial, as_before)?;
    let weight = |layout: &PackedLayout| weight(&puzzle.weights, &layout[..puzzle.planes]) as f64;
    (rng.random::<f64>() * old_rarity * weight(&layout) < new_rarity * weight(&proposal)).then_some(proposal)
}

/// Finishes `partial`, and says of how many random attempts one would end this way.
fn regrow(
    puzzle: &Puzzle,
    mut partial: PartialLayout,
    mut choose: impl FnMut(&Set) -> Option<u16>,
) -> Option<(PackedLayout, f64)> {
    let mut rarity = 1.0;
    let mut unseen = 0.0;
    while partial.placed < puzzle.planes {
        let options = puzzle.options(&partial);
        rarity *= f64::from(options.count());
        if partial.explains_all() {
            // Planes that no shot has touched could have come in any order.
            unseen += 1.0;
            rarity /= unseen;
        }
        puzzle.add(&mut partial, choose(&options)?);
    }
    Some((partial.layout, rarity))
}

#[cfg(test)]
mod tests {
    use referee_games::planes::{Answer, Board, Cell, Shot};

    use super::super::Preference;
    use super::super::listing::list;
    use super::*;

    #[test]
    fn each_placement_is_sampled_as_often_as_its_listed_layouts_weigh() {
        // One plane can explain all three hits, or they can take two planes, or three.
        let hits = [(4, 5), (6, 5), (5, 7)].map(|(x, y)| Shot { cell: Cell { x, y }, answer: Answer::Hit });
        let preferences: [Preference; 2] = [&|_| 1, &|plane| 1 + plane.heading as u32];
        for preference in preferences {
            let puzzle = Puzzle::new(Board::new(11, 3).unwrap(), &hits, preference).unwrap();
            let listing = list(&puzzle);
            assert!(listing.complete);
            let chain = |seed| sample(&puzzle, listing.layouts[0], &mut crate::rng::for_game(seed));
            let sampled: Vec<PackedLayout> = (0..40).flat_map(chain).collect();

            for placement in 0..puzzle.shapes.len() as u16 {
                let share = |layouts: &[PackedLayout], weigh: &dyn Fn(&PackedLayout) -> u64| {
                    let with_it = layouts.iter().filter(|layout| layout[..3].contains(&placement));
                    with_it.map(weigh).sum::<u64>() as f64 / layouts.iter().map(weigh).sum::<u64>() as f64
                };
                let expected = share(&listing.layouts, &|layout| weight(&puzzle.weights, &layout[..3]));
                let found = share(&sampled, &|_| 1);
                assert!((found - expected).abs() < 0.002 + 0.1 * expected, "{found} is not {expected}");
            }
        }
    }
}
