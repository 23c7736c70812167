//! What a person chooses before a match.

use clap::ValueEnum;
use referee_games::{BuiltinGame, Side};
use serde::{Deserialize, Serialize};

use super::level::Level;

#[derive(Clone, Copy, Debug)]
pub struct MatchOptions {
    pub game: BuiltinGame,
    pub level: Level,
    pub first: First,
}

/// Who moves first in each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum First {
    Computer,
    Me,
    /// The computer in odd games, and you in even ones
    Alternate,
}

impl First {
    /// The person's side in game `number`, from 1.
    pub fn side(self, number: u32) -> Side {
        let leads = self == First::Me || self == First::Alternate && number.is_multiple_of(2);
        if leads { Side::First } else { Side::Second }
    }
}
