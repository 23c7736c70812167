//! What a duel's games say of its two bots. A pair is the games in which both have had the same chances.

mod pair_score;
mod sprt;
mod statistics;

use serde::{Deserialize, Serialize};

pub use pair_score::{PairFormat, SIDES, side_of};
pub use sprt::{Sprt, SprtVerdict};
pub use statistics::{GameCounts, PairScore, PairScores, score_of};

/// What the manifest of a duel adds to that of a tournament.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct DuelTerms {
    /// The test of its last run.
    pub gate: Option<Sprt>,
    /// Set if only so many of the pairs count: the others repeat them, or its last run did not need them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counted_pairs: Option<u32>,
}
