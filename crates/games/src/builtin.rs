//! The list of built-in games.

use std::fmt;
use std::str::FromStr;

use crate::{Game, pick15, planes};

/// A built-in game, as its name gives it: `pick15`, `planes` or `planes-NxP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinGame {
    Pick15,
    Planes(planes::Board),
}

impl BuiltinGame {
    pub fn start(self) -> Box<dyn Game> {
        match self {
            BuiltinGame::Pick15 => Box::new(pick15::Position::default()),
            BuiltinGame::Planes(board) => Box::new(planes::Battle::new(board)),
        }
    }

    /// The games in a match, unless a tournament says otherwise.
    pub fn best_of(self) -> u32 {
        match self {
            BuiltinGame::Pick15 => 1,
            BuiltinGame::Planes(_) => 19,
        }
    }

    /// Whether each side's first move is hidden from the other.
    pub fn opens_in_secret(self) -> bool {
        matches!(self, BuiltinGame::Planes(_))
    }
}

impl FromStr for BuiltinGame {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown =
            || format!("unknown game {name:?}; use pick15, planes, or planes-NxP such as planes-11x2");
        match name.trim().to_lowercase().as_str() {
            "pick15" | "pick-15" => Ok(BuiltinGame::Pick15),
            "planes" => Ok(BuiltinGame::Planes(planes::Board::CLASSIC)),
            other => {
                let shape = other.strip_prefix("planes-").and_then(|shape| shape.split_once(['x', '×']));
                let (size, count) = shape.ok_or_else(unknown)?;
                let number = |word| crate::words::integer(word).ok_or_else(unknown);
                planes::Board::new(number(size)?, number(count)?).map(BuiltinGame::Planes)
            }
        }
    }
}

impl fmt::Display for BuiltinGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BuiltinGame::Pick15 => f.write_str("pick15"),
            BuiltinGame::Planes(board) => write!(f, "planes-{}x{}", board.size(), board.planes()),
        }
    }
}
