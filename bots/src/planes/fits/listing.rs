//! Every solution of a puzzle, by backtracking, as far as a budget allows.

use std::ops::ControlFlow;

use super::PackedLayout;
use super::puzzle::{PartialLayout, Puzzle};

/// Enough for every layout of 10x3.
const MOST_LAYOUTS: usize = 70_000;
const MOST_DRAFTS: u32 = 30_000;
/// Sampling needs one layout to start from, so finding the first gets a larger budget.
const MOST_DRAFTS_FOR_FIRST: u32 = 300_000;

pub struct Listing {
    pub layouts: Vec<PackedLayout>,
    pub complete: bool,
}

pub fn list(puzzle: &Puzzle) -> Listing {
    let mut lister = Lister { puzzle, layouts: Vec::new(), drafts: 0 };
    let complete = lister.finish(puzzle.blank()).is_continue();
    Listing { layouts: lister.layouts, complete }
}

struct Lister<'a> {
    puzzle: &'a Puzzle,
    layouts: Vec<PackedLayout>,
    drafts: u32,
}

impl Lister<'_> {
    /// Records each way to finish `partial`. Breaks when the budget is spent.
    fn finish(&mut self, mut partial: PartialLayout) -> ControlFlow<()> {
        self.drafts += 1;
        let most_drafts = if self.layouts.is_empty() { MOST_DRAFTS_FOR_FIRST } else { MOST_DRAFTS };
        if self.drafts > most_drafts || self.layouts.len() > MOST_LAYOUTS {
            return ControlFlow::Break(());
        }
        for placement in self.puzzle.options(&partial).members() {
            if partial.placed + 1 == self.puzzle.planes {
                partial.layout[partial.placed] = placement;
                self.layouts.push(partial.layout);
            } else {
                let mut next = partial.clone();
                self.puzzle.add(&mut next, placement);
                self.finish(next)?;
                // Every layout with this placement is now listed.
                partial.room.remove(placement);
            }
        }
        ControlFlow::Continue(())
    }
}
