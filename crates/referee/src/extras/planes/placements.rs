//! Whether an opponent could guess where the bot places its planes.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use referee_common::Result;
use referee_common::text::count;
use referee_games::planes::{Board, Layout, Plane, View};

use crate::extras::examiner::{Examiner, Question};

const BATCHES: usize = 6;
const SEEDS_IN_A_BATCH: usize = 16;

/// What a side knows when it is to place its planes.
pub fn placing(board: Board) -> View {
    View { board, shooting: false, mine: Vec::new(), theirs: Vec::new() }
}

/// What the bot placed, each time under another seed.
pub struct Placements {
    board: Board,
    pub layouts: Vec<Layout>,
}

impl Placements {
    /// Stops early at a forfeit, which may cost a whole time limit each time.
    pub fn gather(board: Board, examiner: &mut Examiner) -> Result<Placements> {
        let mut layouts = Vec::new();
        for batch in 1..=BATCHES {
            let questions =
                [(); SEEDS_IN_A_BATCH].map(|()| Question::new(placing(board), examiner.rng.random()));
            let answers = examiner.ask(&questions)?.into_iter().flatten();
            layouts.extend(answers.filter_map(|answer| Layout::parse(board, &answer).ok()));
            if layouts.len() < batch * SEEDS_IN_A_BATCH {
                break;
            }
        }
        Ok(Placements { board, layouts })
    }

    pub fn seeds(&self) -> usize {
        self.layouts.len()
    }

    pub fn distinct(&self) -> usize {
        self.layouts.iter().collect::<BTreeSet<_>>().len()
    }

    /// How the placements are predictable, if they are. An even random choice is far from both thresholds.
    pub fn weakness(&self) -> Option<String> {
        let seeds = Some(self.seeds()).filter(|&seeds| seeds == BATCHES * SEEDS_IN_A_BATCH)?;
        let possible = self.board.layouts().take(10_000).count() as f64;
        let expected = possible * (1.0 - (1.0 - 1.0 / possible).powf(seeds as f64));
        if (self.distinct() as f64) < expected / 2.0 {
            let found = count(self.distinct(), "layout");
            return Some(format!("{seeds} seeds gave only {found}, where chance gives about {expected:.0}"));
        }
        let mut uses: BTreeMap<Plane, usize> = BTreeMap::new();
        for &plane in self.layouts.iter().flat_map(Layout::planes) {
            *uses.entry(plane).or_default() += 1;
        }
        let (plane, times) = uses.into_iter().max_by_key(|&(_, times)| times)?;
        (times * 3 > seeds).then(|| format!("{times} of {seeds} seeds put a plane at {plane}"))
    }
}
