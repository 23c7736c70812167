//! A game that is chosen by its name.

use std::fmt;
use std::str::FromStr;

use referee_catalogue::ShippedGame;
use referee_games::BuiltinGame;

#[derive(Clone, PartialEq)]
pub enum NamedGame {
    Builtin(BuiltinGame),
    Shipped(ShippedGame),
}

pub const DEFAULT_GAME: NamedGame = NamedGame::Builtin(referee_games::pick15::GAME);

impl NamedGame {
    /// The names of all the games, for a message.
    pub fn usage() -> String {
        format!("{}, {}", BuiltinGame::usage(), ShippedGame::usage())
    }

    /// The folder of its starter bots. It need not exist.
    pub fn starters(&self) -> Option<&'static str> {
        match self {
            NamedGame::Builtin(game) => Some(game.kind.name()),
            NamedGame::Shipped(game) => game.family.starters(),
        }
    }
}

impl FromStr for NamedGame {
    type Err = String;

    fn from_str(name: &str) -> Result<NamedGame, String> {
        match (ShippedGame::read_name(name), BuiltinGame::read_name(name)) {
            (Some(shipped), _) => shipped.map(NamedGame::Shipped),
            (_, Some(builtin)) => builtin.map(NamedGame::Builtin),
            (None, None) => Err(format!("unknown game {name:?}; use {}", NamedGame::usage())),
        }
    }
}

impl fmt::Display for NamedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NamedGame::Builtin(game) => game.fmt(f),
            NamedGame::Shipped(game) => game.fmt(f),
        }
    }
}
