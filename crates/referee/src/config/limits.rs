//! `[limits]`, and the flags that override it.

use referee_record::MoveLimits;
use serde::Deserialize;

use super::values::{Size, Time};

/// The limits of a bot. A table such as [limits.python] takes the same keys for one language
#[derive(Clone, Copy, Default, Deserialize, clap::Args)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LimitsConfig {
    /// The time limit of a move [default: 1s]
    #[arg(long)]
    pub time: Option<Time>,

    /// The time limit of a bot's first move in a game [default: the same as time]
    #[arg(skip)]
    pub first_turn: Option<Time>,

    /// Extra time that a bot may use during one game [default: none]
    #[arg(long, value_name = "TIME", hide_short_help = true)]
    pub bank: Option<Time>,

    /// The memory limit of a move [default: 64M]
    #[arg(long)]
    pub memory: Option<Size>,
}

impl LimitsConfig {
    /// The limits of one language, from its `own` table. What that leaves out comes from the `general`
    /// table, or else from `usual`, with the times of moves multiplied by `time_factor`.
    pub fn resolve(general: Self, own: Self, usual: MoveLimits, time_factor: u64) -> MoveLimits {
        let general_ms = general.time.map_or(usual.time_ms, |time| time.ms);
        let time_ms = own.time.map_or(general_ms * time_factor, |time| time.ms);
        let first_turn_ms = match (own.first_turn, general.first_turn) {
            (Some(own), _) => own.ms,
            (None, Some(general)) => (general.ms * time_factor).max(time_ms),
            (None, None) => time_ms * usual.first_turn_ms / usual.time_ms,
        };
        MoveLimits {
            time_ms,
            first_turn_ms,
            bank_ms: own.bank.or(general.bank).map_or(usual.bank_ms, |bank| bank.ms),
            memory_mib: own.memory.or(general.memory).map_or(usual.memory_mib, |memory| memory.mib),
        }
    }
}
