//! What a person chooses before a match.

use clap::ValueEnum;
use referee_games::BuiltinGame;
use referee_record::Seat;
use serde::{Deserialize, Serialize};

use crate::extras::{self, GameExtras, Level};

#[derive(Clone, Copy, Debug)]
pub struct MatchOptions {
    /// `None` unless the game has levels. The person can then choose no other.
    pub game: Option<BuiltinGame>,
    pub level: Level,
    pub first: First,
    /// The person's seat in every game. It overrides `first`.
    pub seat: Option<usize>,
}

/// Who moves first in each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum First {
    Computer,
    Me,
    /// The computer in odd games, and you in even ones
    Alternate,
}

impl MatchOptions {
    pub fn extras(self) -> Option<Box<dyn GameExtras>> {
        extras::of_builtin(self.game?)
    }

    /// The person's seat in game `number`, from 1: the first, or else the last.
    pub fn seat_in(self, number: u32, players: usize) -> Seat {
        let leads = self.first == First::Me || self.first == First::Alternate && number.is_multiple_of(2);
        Seat(self.seat.unwrap_or(if leads { 0 } else { players - 1 }))
    }
}
