//! How far the opponent's hunt has come, and how quickly it goes on.

use std::array::from_fn;
use std::collections::HashSet;

use referee_games::planes::{Shot, heads_found};
use serde::{Deserialize, Serialize};

use super::layouts::{Layouts, WeightedLayout};

/// The stages of a hunt. With one head left, with two and with three, a stage begins at each of these numbers of
/// possibilities for the heads.
const STAGE_STARTS: [&[usize]; 3] =
    [&[1, 2, 3, 4, 5, 7, 10, 16, 25], &[1, 2, 4, 9, 26, 81, 301], &[1, 9, 61, 301]];
pub const STAGES: usize = STAGE_STARTS[0].len() + STAGE_STARTS[1].len() + STAGE_STARTS[2].len();

/// A number for each stage.
pub type ByStage = [f32; STAGES];

/// The stage of a hunt that has had these answers. It depends on nothing that the hunted side keeps secret.
pub fn stage_after(layouts: &Layouts, shots: &[Shot]) -> usize {
    stage(layouts, &layouts.fitting(&layouts.all, shots), heads_found(shots))
}

pub fn stage(layouts: &Layouts, fitting: &[WeightedLayout], heads_found: usize) -> usize {
    let further_heads = layouts.board.planes().saturating_sub(heads_found + 1);
    let starts = STAGE_STARTS[further_heads];
    let mut possibilities = HashSet::new();
    for candidate in fitting {
        if possibilities.insert(layouts.heads(candidate)) && starts.last() == Some(&possibilities.len()) {
            break;
        }
    }
    let before: usize = STAGE_STARTS[..further_heads].iter().map(|starts| starts.len()).sum();
    before + starts.iter().rposition(|&start| start <= possibilities.len()).unwrap_or(0)
}

/// A hunt as a Markov chain: `to[next][stage]` is the chance that a shot in `stage` leads to `next`.
/// What is missing from 1 is the chance that it ends the hunt.
#[derive(Clone, Serialize, Deserialize)]
pub struct HuntPace {
    pub to: [ByStage; STAGES],
}

impl HuntPace {
    /// From the chances to win after the opponent's shot, those before it.
    pub fn before_shot(&self, after: &ByStage) -> ByStage {
        let mut before = [0.0; STAGES];
        for (chances, after) in self.to.iter().zip(after) {
            before = from_fn(|stage| before[stage] + chances[stage] * after);
        }
        before
    }

    /// From the chances to be in each stage before a shot, those after it.
    pub fn after_shot(&self, before: &ByStage) -> ByStage {
        from_fn(|next| self.to[next].iter().zip(before).map(|(chance, before)| chance * before).sum())
    }
}
