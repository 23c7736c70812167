//! What one move, and one run of a compiler, may take.

use serde::{Deserialize, Serialize};

use crate::clock::Clock;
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
    #[serde(flatten)]
    pub pace: Pace,
}

/// What decides how long a bot thinks, in place of the time limit of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    #[serde(skip_serializing_if = "is_default")]
    pub clock: Option<Clock>,
    /// These two are passed to the judge, which tells the bot. The time limit of a move still holds, unless there is a clock.
    #[serde(skip_serializing_if = "is_default")]
    pub nodes: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth: Option<u32>,
}

impl Pace {
    pub const NONE: Pace = Pace { clock: None, nodes: None, depth: None };

    /// The time limit of a move whose search is limited, unless one is stated.
    pub const SEARCH_TIME_MS: u64 = 60_000;

    pub fn limits_search(self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// The pace of a table of settings that states this one, and overrides a table with the `general` one.
    /// A time for a move that it states takes the place of the general clock.
    pub fn overriding(self, general: Pace, states_time: bool) -> Pace {
        match self {
            Pace::NONE if states_time => Pace { clock: None, ..general },
            Pace::NONE => general,
            own => own,
        }
    }
}

impl MoveLimits {
    /// Those of a tournament that sets none.
    pub const USUAL: MoveLimits =
        MoveLimits { time_ms: 1000, first_turn_ms: 1000, bank_ms: 0, memory_mib: 64, pace: Pace::NONE };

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
