//! What a game may have besides its rules: an exhaustive `check`, levels, hints and drawings of its own.
//! Each such game has a folder here, and the other files are what the games share.

pub mod examiner;
mod findings;
mod level;
pub mod one_move;
pub mod page_data;
mod pick15;
mod planes;
mod probe;
mod scene_view;
mod view;

use std::sync::Arc;

use referee_common::Result;
use referee_games::BuiltinGame;
use referee_games::planes::{Board, View};
use referee_record::{GameKind, Move};

pub use findings::{Coverage, GameFindings, Requirements};
pub use level::Level;
pub use scene_view::SceneView;
pub use view::{PlayerView, ViewSource};

use examiner::Examiner;
use one_move::Situation;
use page_data::{MoveNotes, ReplayDrawing};

/// What a terminal's replay says of one move.
pub struct Remark {
    pub index: usize,
    /// Such as "misses a win. Better: 3".
    pub text: String,
}

pub trait GameExtras: Sync {
    /// The game, in the variant that these extras are for.
    fn game(&self) -> BuiltinGame;

    /// Puts the bot into every position that an opponent can lead it to, or into a sample of them.
    fn examine(&self, examiner: &mut Examiner) -> Result<Box<dyn GameFindings>>;

    /// Reads a `game.in`, if it is one of this game with a move to make.
    fn situation(&self, input: &str) -> Option<Arc<dyn Situation>>;

    /// Refuses the gates that are for another game.
    fn refuse_other_gates(&self, requirements: Requirements) -> Result<()>;

    fn view(&self, source: ViewSource) -> Box<dyn PlayerView>;

    fn replay_drawing(&self) -> ReplayDrawing;

    /// It stops at the first move that is not legal.
    fn move_notes(&self, moves: &[Move]) -> MoveNotes;

    /// `None` if no move was a mistake, or the game cannot tell.
    fn last_mistake(&self, _: &[Move]) -> Option<Remark> {
        None
    }

    /// The variants that a person can choose among.
    fn variants(&self) -> Vec<BuiltinGame>;

    /// The sample bot that a person meets at this level.
    fn bot_at(&self, level: Level) -> &'static str;

    /// The variant of this game that the level is played on, unless any will do.
    fn game_at(&self, _: Level) -> Option<BuiltinGame> {
        None
    }

    /// The computer's first move, if the level chooses that for it.
    fn opening_at(&self, _: Level, _seed: u64) -> Option<String> {
        None
    }
}

/// `None` for a game that has only its rules. Every command takes such a game too.
pub fn of(game: &GameKind) -> Option<Box<dyn GameExtras>> {
    of_builtin(game.builtin()?)
}

pub fn of_builtin(game: BuiltinGame) -> Option<Box<dyn GameExtras>> {
    match Board::of(game) {
        Some(board) => Some(Box::new(planes::Planes(board))),
        None if game == referee_games::pick15::GAME => Some(Box::new(pick15::Pick15)),
        None => None,
    }
}

/// The games that have extras, each in its usual variant.
pub fn games() -> [BuiltinGame; 2] {
    [Board::CLASSIC.game(), referee_games::pick15::GAME]
}

/// The game that a `game.in` names by itself, as one of planes names its board.
pub fn game_named_in(input: &str) -> Option<BuiltinGame> {
    View::board_named_in(input).map(Board::game)
}
