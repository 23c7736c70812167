//! The levels: which sample bot a person meets, and on which board.

use clap::ValueEnum;
use referee_games::BuiltinGame;
use referee_games::planes::Board;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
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

    /// The name of the sample bot.
    pub fn bot(self, game: BuiltinGame) -> &'static str {
        let bots = match game {
            BuiltinGame::Pick15 => ["largest-number", "win-block", "case-analysis", "minimax", "minimax"],
            BuiltinGame::Planes(_) => {
                ["plane-bisect", "plane-cross", "plane-cross", "plane-hunter", "plane-ace"]
            }
        };
        bots[self as usize]
    }

    /// The board of its plane game, unless any will do.
    pub fn board(self) -> Option<Board> {
        match self {
            Level::Easy | Level::Medium => Some(Board::CLASSIC),
            Level::Hard => Board::new(11, 2).ok(),
            Level::Expert | Level::Master => None,
        }
    }

    pub fn plays(self, game: BuiltinGame) -> bool {
        match game {
            BuiltinGame::Pick15 => true,
            BuiltinGame::Planes(board) => self.board().is_none_or(|own| own == board),
        }
    }

    /// Medium, or the next level up that plays this game.
    pub fn default_for(game: BuiltinGame) -> Level {
        [Level::Medium, Level::Hard].into_iter().find(|level| level.plays(game)).unwrap_or(Level::Expert)
    }
}
