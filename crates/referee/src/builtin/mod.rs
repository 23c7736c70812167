//! What a built-in game adds to its rules: how `check` examines a bot at it, and how a person sees it.
//! Each game has a folder here, and the other files are what the games share.

pub mod examiner;
mod findings;
pub mod one_move;
mod pick15;
pub mod planes;
mod probe;
mod view;

use std::sync::Arc;

use referee_common::Result;
use referee_games::BuiltinGame;

pub use findings::{Coverage, GameFindings, Requirements};
pub use view::{PlayerView, ViewSource};

use examiner::Examiner;
use one_move::Situation;

pub trait GameSupport {
    /// Puts the bot into every position that an opponent can lead it to, or into a sample of them.
    fn examine(&self, examiner: &mut Examiner) -> Result<Box<dyn GameFindings>>;

    /// Reads a `game.in`, if it is one of this game with a move to make.
    fn situation(&self, input: &str) -> Option<Arc<dyn Situation>>;

    fn view(&self, source: ViewSource) -> Box<dyn PlayerView>;

    /// The most moves of one player in a game, on average over the two seats.
    fn most_moves(&self) -> f64;
}

pub fn support(game: BuiltinGame) -> Box<dyn GameSupport> {
    match game {
        BuiltinGame::Pick15 => Box::new(pick15::Pick15),
        BuiltinGame::Planes(board) => Box::new(planes::Planes(board)),
    }
}
