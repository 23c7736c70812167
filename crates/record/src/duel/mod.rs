//! What a duel's games say of its two bots. A pair is the games in which both have had the same chances.

mod pair_score;
mod sprt;
mod statistics;

use serde::{Deserialize, Serialize};

pub use pair_score::{GameCounts, PairFormat, PairScore, SIDES};
pub use sprt::{Sprt, SprtVerdict};
pub use statistics::{PairScores, score_of};

/// What the manifest of a duel adds to that of a tournament.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct DuelTerms {
    /// The test of its last run.
    pub gate: Option<Sprt>,
    /// Set if all pairs after so many have only repeated those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub independent_pairs: Option<u32>,
}
