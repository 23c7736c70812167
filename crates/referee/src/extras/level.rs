//! How well the computer plays against a person.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// largest-number; or plane-bisect on 7x7, whose plane points up
    Easy,
    /// win-block; or plane-cross on 7x7
    Medium,
    /// case-analysis; or plane-cross on 11x11 with two planes
    Hard,
    /// minimax; or plane-hunter on any board
    Expert,
    /// minimax; or plane-ace on any board
    Master,
}

impl Level {
    pub const ALL: [Level; 5] = [Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Master];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "master"][self as usize]
    }
}
