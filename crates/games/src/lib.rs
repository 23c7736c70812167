//! The rules of the built-in games: states, legal moves, and the text of `game.in` and `game.out`.
//! Nothing here does I/O. This crate serves `referee`, and its Rust API is not stable.
//!
//! Enter at [`BuiltinGame`], which names a game and starts it, and [`Game`], which steps it.
//!
//! ```
//! use referee_games::{Foul, BuiltinGame, Side, Status};
//!
//! let names = ["ada", "bo"];
//! let mut game = "pick15".parse::<BuiltinGame>()?.start();
//! for reply in ["1", "2", "6", "3", "7", "5"] {
//!     game.play(reply, names).unwrap();
//! }
//! assert_eq!(game.input(), "1 6 7\n2 3 5\n");
//! assert_eq!(game.play("5", names), Err(Foul::Illegal("took 5, which bo holds".into())));
//! assert_eq!(game.play("+08\r\n", names), Ok("8".into()));
//! assert_eq!(game.status(), Status::Won(Side::First));
//! # Ok::<(), String>(())
//! ```

mod builtin;
pub mod pick15;
pub mod planes;
pub mod words;

pub use builtin::{BuiltinGame, GameType, RegisteredGame, Variant};
#[doc(hidden)]
pub use inventory;

/// One of the two players of a built-in game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }

    /// 0 for the first mover, 1 for the second.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    ToMove(Side),
    Won(Side),
    Drawn,
}

/// Why a reply was refused, in words that follow the player's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Not a move in the game's format.
    Malformed(String),
    /// Well formed, but against the rules.
    Illegal(String),
}

impl std::fmt::Display for Foul {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Foul::Malformed(detail) | Foul::Illegal(detail)) = self;
        f.write_str(detail)
    }
}

impl std::error::Error for Foul {}

/// The players' names, first mover first.
pub type Names<'a> = [&'a str; 2];

pub struct LegalMove {
    /// As a bot would write it.
    pub reply: String,
    /// The column and the row of the scene's grid, from 0, where a person clicks to play it.
    pub at: Option<[usize; 2]>,
}

/// One game in play, stepped by text.
pub trait Game: Send {
    fn status(&self) -> Status;

    /// The `game.in` of the side to move.
    fn input(&self) -> String;

    /// Plays the `game.out` of the side to move, and gives it back in canonical form.
    /// A foul leaves the game as it was.
    fn play(&mut self, reply: &str, names: Names) -> Result<String, Foul>;

    /// The legal replies of the side to move. `builtin:random`, `check` and a person choose among them.
    fn choices(&self) -> Vec<LegalMove> {
        Vec::new()
    }

    /// What this side may see, or with `None` the whole state. docs/reference/scenes.md gives the format.
    fn scene(&self, _viewer: Option<Side>) -> Option<serde_json::Value> {
        None
    }

    /// The whole state for a terminal, in a game that [records only its moves](GameType::records_only_moves).
    fn draw(&self, _: Names) -> String {
        String::new()
    }

    fn boxed_clone(&self) -> Box<dyn Game>;
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// The foul of a move in a game that is over.
pub fn game_is_over() -> Foul {
    Foul::Illegal("moved after the game's end".into())
}
