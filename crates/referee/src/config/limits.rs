//! `[limits]`, and the flags that override it.

use referee_record::{Clock, MoveLimits, Pace};
use serde::Deserialize;

use super::values::{Size, Time, Whole, parsed};

pub type Nodes = Whole<u64, 1, 1_000_000_000_000>;
pub type Depth = Whole<u32, 1, 1000>;

/// The limits of a bot. A table such as [limits.python] takes the same keys for one language
#[derive(Clone, Copy, Default, Deserialize, clap::Args)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LimitsConfig {
    /// The time limit of a move [default: 1s, but 30s in Go]
    #[arg(long)]
    pub time: Option<Time>,

    /// The time limit of a bot's first move in a game [default: the same as time, but 10s in chess and 60s in Go]
    #[arg(skip)]
    pub first_turn: Option<Time>,

    /// Extra time that a bot may use during one game [default: none]
    #[arg(long, value_name = "TIME", hide_short_help = true)]
    pub bank: Option<Time>,

    /// A chess clock in place of a limit for each move: the seconds for a game, and those added after each move [default: none, but 10+0.1 in chess]
    #[arg(long, value_name = "BASE+INC", conflicts_with_all = ["time", "bank"], hide_short_help = true)]
    #[serde(deserialize_with = "parsed")]
    #[cfg_attr(test, schemars(with = "Option<super::schema::Text>"))]
    pub clock: Option<Clock>,

    /// In place of a clock, how many nodes a chess engine searches for each move
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub nodes: Option<Nodes>,

    /// In place of a clock, how many plies deep a chess engine searches
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub depth: Option<Depth>,

    /// The memory limit of a move [default: 64M, but 1G in chess and Go]
    #[arg(long)]
    pub memory: Option<Size>,
}

impl LimitsConfig {
    pub fn pace(self) -> Pace {
        Pace {
            clock: self.clock,
            nodes: self.nodes.map(|nodes| nodes.0),
            depth: self.depth.map(|depth| depth.0),
        }
    }

    /// The time limit of a move, if this table decides it.
    pub fn time_ms(self) -> Option<u64> {
        let is_long = self.pace().limits_search() && self.clock.is_none();
        self.time.map(|time| time.ms).or(is_long.then_some(Pace::SEARCH_TIME_MS))
    }

    /// Why this table cannot be used.
    pub fn problem(self) -> Option<&'static str> {
        let is_doubled = self.clock.is_some() && (self.time.is_some() || self.bank.is_some());
        is_doubled.then_some("a clock takes the place of `time` and `bank`; remove one of them")
    }

    /// This table without the keys whose place the `given` flags take.
    pub fn yielding_to(self, given: LimitsConfig) -> LimitsConfig {
        if given.clock.is_some() {
            LimitsConfig { time: None, bank: None, nodes: None, depth: None, ..self }
        } else if given.pace().limits_search() {
            LimitsConfig { clock: None, nodes: None, depth: None, ..self }
        } else if given.time.is_some() {
            LimitsConfig { clock: None, ..self }
        } else {
            self
        }
    }

    /// The limits of one language, from its `own` table. What that leaves out comes from the `general`
    /// table, or else from `usual`, with the times of moves multiplied by `time_factor`.
    pub fn resolve(general: Self, own: Self, usual: MoveLimits, time_factor: u64) -> MoveLimits {
        let general_ms = general.time_ms().unwrap_or(usual.time_ms);
        let time_ms = own.time_ms().unwrap_or(general_ms * time_factor);
        let general_pace = general.pace().overriding(usual.pace, general.time.is_some());
        let pace = own.pace().overriding(general_pace, own.time.is_some());
        let first_turn_ms = match (own.first_turn, general.first_turn) {
            (Some(own), _) => own.ms,
            (None, Some(general)) if pace.clock.is_some() => general.ms * time_factor,
            (None, Some(general)) => (general.ms * time_factor).max(time_ms),
            (None, None) => time_ms * usual.first_turn_ms / usual.time_ms,
        };
        MoveLimits {
            pace,
            time_ms,
            first_turn_ms,
            bank_ms: own.bank.or(general.bank).map_or(usual.bank_ms, |bank| bank.ms),
            memory_mib: own.memory.or(general.memory).map_or(usual.memory_mib, |memory| memory.mib),
        }
    }
}
