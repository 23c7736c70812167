//! What one move, and one run of a compiler, may take.

use serde::{Deserialize, Serialize};

use crate::is_default;

/// A limit that a stored folder lacks has its usual value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default = "MoveLimits::usual")]
pub struct MoveLimits {
    pub time_ms: u64,
    /// The time limit of a bot's first move in each game.
    pub first_turn_ms: u64,
    /// Overtime that a bot may spread over one game.
    #[serde(skip_serializing_if = "is_default")]
    pub bank_ms: u64,
    pub memory_mib: u64,
}

impl MoveLimits {
    /// Those of a tournament that sets none.
    pub const USUAL: MoveLimits =
        MoveLimits { time_ms: 1000, first_turn_ms: 1000, bank_ms: 0, memory_mib: 64 };

    fn usual() -> MoveLimits {
        MoveLimits::USUAL
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildLimits {
    pub time_ms: u64,
    pub memory_mib: u64,
    pub output_mib: u64,
}

impl Default for BuildLimits {
    fn default() -> Self {
        BuildLimits { time_ms: 30_000, memory_mib: 2048, output_mib: 256 }
    }
}
