//! A bot: its strategies, behind the text of `game.in` and `game.out`.

use referee_games::BuiltinGame;
use referee_games::pick15::{self, Number, Position};
use referee_games::planes::{Board, Cell, Layout, View};

use crate::rng::{self, GameRng};

/// A sample bot.
#[derive(Debug)]
pub struct SampleBot {
    pub name: &'static str,
    /// How it plays, in words that follow its name.
    pub about: &'static str,
    pub(crate) pick15: Option<Picker>,
    pub(crate) planes: Option<Hunter>,
}

/// A strategy for pick-15: the number to take, given the game's seed. `None` if the game is over.
pub(crate) type Picker = fn(Position, u64) -> Option<Number>;

/// A strategy for planes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hunter {
    pub plays: fn(Board) -> bool,
    pub place: fn(Board, &mut GameRng) -> Layout,
    /// The next shot, given the game's seed. `None` if no shot makes sense.
    pub aim: fn(&View, u64) -> Option<Cell>,
}

impl SampleBot {
    pub fn plays(&self, game: BuiltinGame) -> bool {
        match Board::of(game) {
            Some(board) => self.planes.is_some_and(|hunter| (hunter.plays)(board)),
            None => game == pick15::GAME && self.pick15.is_some(),
        }
    }

    /// The `game.out` for a `game.in`. Give the same seed for all of a bot's moves in one game.
    pub fn reply(&self, game: BuiltinGame, input: &str, seed: u64) -> Result<String, String> {
        let reply = match (Board::of(game), self.pick15, self.planes) {
            (None, Some(picker), _) if self.plays(game) => pick(picker, input, seed),
            (Some(board), _, Some(hunter)) if self.plays(game) => hunt(hunter, board, input, seed),
            _ => return Err(format!("{} does not play {game}", self.name)),
        };
        reply.ok_or_else(|| format!("the input is not a position of {game} with a move to make"))
    }
}

fn pick(picker: Picker, input: &str, seed: u64) -> Option<String> {
    Some(format!("{}\n", picker(Position::from_input(input)?, seed)?))
}

fn hunt(hunter: Hunter, board: Board, input: &str, seed: u64) -> Option<String> {
    let view = View::parse(input).filter(|view| view.board == board)?;
    if !view.shooting {
        return Some(format!("{}\n", (hunter.place)(board, &mut rng::for_placing(seed))));
    }
    let Cell { x, y } = (hunter.aim)(&view, seed)?;
    Some(format!("{x} {y}\n"))
}
