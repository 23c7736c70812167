//! What one side knows, which is all that its `game.in` says.

use std::fmt;

use super::{Board, Cell};
use crate::{Foul, words};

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
    let cell = Cell { x, y };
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
        writeln!(f, "{} {}\n{}", self.board.size(), self.board.planes(), u8::from(self.shooting))?;
        for shots in [&self.mine, &self.theirs] {
            writeln!(f, "{}", shots.len())?;
            for Shot { cell, answer } in shots {
                writeln!(f, "{} {} {}", cell.x, cell.y, *answer as u8)?;
            }
        }
        Ok(())
    }
}
