//! What one side knows, which is all that its `game.in` says.

use std::fmt;

use super::{Board, Cell};
use crate::{Foul, words};

// These are macros because `write!` takes only a literal.
macro_rules! input_form {
    () => {
        "{size} {planes}\n{shooting}\n{my_count}\n{my_shots}{their_count}\n{their_shots}"
    };
}
macro_rules! shot_form {
    () => {
        "{x} {y} {answer}\n"
    };
}

/// `game.in`, with the name of each part in braces.
pub const INPUT_FORM: &str = input_form!();
/// Each of its shots.
pub const SHOT_FORM: &str = shot_form!();

/// What a shot found. Its number is the one in `game.in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Answer {
    Miss = 0,
    Hit = 1,
    Head = 2,
}

impl Answer {
    pub const ALL: [Answer; 3] = [Answer::Miss, Answer::Hit, Answer::Head];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    pub cell: Cell,
    pub answer: Answer,
}

/// How many planes these shots have downed.
pub fn heads_found(shots: &[Shot]) -> usize {
    shots.iter().filter(|shot| shot.answer == Answer::Head).count()
}

/// Displayed as `game.in`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub board: Board,
    /// False while the planes are to be placed.
    pub shooting: bool,
    /// This side's shots, oldest first.
    pub mine: Vec<Shot>,
    pub theirs: Vec<Shot>,
}

impl View {
    /// Reads a `game.in`.
    pub fn parse(text: &str) -> Option<View> {
        let mut numbers = text.split_whitespace().map(words::integer);
        let mut next = || numbers.next().flatten();
        let board = Board::new(next()?, next()?).ok()?;
        let shooting = next().filter(|phase| (0..=1).contains(phase))? == 1;
        let mut shots = || -> Option<Vec<Shot>> {
            (0..next()?)
                .map(|_| {
                    let cell = Some(Cell { x: next()?, y: next()? }).filter(|&cell| board.contains(cell))?;
                    Some(Shot { cell, answer: *Answer::ALL.get(usize::try_from(next()?).ok()?)? })
                })
                .collect()
        };
        Some(View { board, shooting, mine: shots()?, theirs: shots()? })
    }

    /// The board of a `game.in` that may be of any game. One of pick-15 has only two lines.
    pub fn board_named_in(text: &str) -> Option<Board> {
        View::parse(text).filter(|_| text.trim_end().lines().count() > 2).map(|view| view.board)
    }

    /// Reads a `game.out` as this side's next shot.
    pub fn aim(&self, reply: &str) -> Result<Cell, Foul> {
        aim(self.board, &self.mine, reply)
    }
}

pub(super) fn aim(board: Board, fired: &[Shot], reply: &str) -> Result<Cell, Foul> {
    let numbers: Option<Vec<i32>> = reply.split_whitespace().map(words::integer).collect();
    let Some(&[x, y]) = numbers.as_deref() else {
        return Err(Foul::Malformed(format!("wrote {}; a shot is \"x y\"", words::quote(reply))));
    };
    check_shot(board, fired, Cell { x, y })
}

pub(super) fn check_shot(board: Board, fired: &[Shot], cell: Cell) -> Result<Cell, Foul> {
    if !board.contains(cell) {
        let size = board.size();
        return Err(Foul::Illegal(format!("shot at {cell}, off the board; x and y run from 1 to {size}")));
    }
    if let Some(earlier) = fired.iter().position(|shot| shot.cell == cell) {
        return Err(Foul::Illegal(format!("shot at {cell} again; that was shot {}", earlier + 1)));
    }
    Ok(cell)
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            input_form!(),
            size = self.board.size(),
            planes = self.board.planes(),
            shooting = u8::from(self.shooting),
            my_count = self.mine.len(),
            my_shots = ShotLines(&self.mine),
            their_count = self.theirs.len(),
            their_shots = ShotLines(&self.theirs),
        )
    }
}

struct ShotLines<'a>(&'a [Shot]);

impl fmt::Display for ShotLines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Shot { cell, answer } in self.0 {
            write!(f, shot_form!(), x = cell.x, y = cell.y, answer = *answer as u8)?;
        }
        Ok(())
    }
}
