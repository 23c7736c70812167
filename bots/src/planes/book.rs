//! Opening books: the first shots of `plane-hunter`, from a deeper search than a move has time for.
//!
//! Each line of a book is the answers so far, a colon and the next shot: `010: 4 7`. Every line comes
//! after the lines that lead to it, so one pass finds a shot.

use referee_games::planes::{Answer, Board, Cell, Shot};

use super::fits::Fits;
use super::search::{self, Effort, WIDTHS};

/// The opening book of one board.
pub struct Book {
    /// The board's size and number of planes.
    shape: (i32, i32),
    pub text: &'static str,
}

pub const ALL: [Book; 2] = [
    Book { shape: (11, 2), text: include_str!("../../books/11x2.txt") },
    Book { shape: (10, 3), text: include_str!("../../books/10x3.txt") },
];

/// A book goes on while at least this many layouts fit.
pub const FEWEST_LAYOUTS: usize = 300;

const EFFORT: Effort = Effort { widths: &WIDTHS, budget: usize::MAX };

impl Book {
    pub fn board(&self) -> Board {
        Board::new(self.shape.0, self.shape.1).expect("every book is for an allowed board")
    }
}

/// The next shot, if the game has followed a book that goes on.
pub fn shot(board: Board, shots: &[Shot]) -> Option<Cell> {
    let mut lines = ALL.iter().find(|book| book.board() == board)?.text.lines();
    let mut look_up = |shots: &[Shot]| {
        let key = key(shots);
        let (x, y) = lines.find_map(|line| line.strip_prefix(&key))?.split_once(' ')?;
        Some(Cell { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let followed = (0..shots.len()).all(|made| look_up(&shots[..made]) == Some(shots[made].cell));
    if followed { look_up(shots) } else { None }
}

/// Computes the lines that go on from `shots`: the whole book, if there are none.
pub fn compose(board: Board, shots: &[Shot]) -> String {
    let fits = Fits::new(board, shots, 0).filter(|fits| fits.exact && fits.layouts.len() >= FEWEST_LAYOUTS);
    let Some(cell) = fits.and_then(|fits| search::decide(board, shots, fits, EFFORT)) else {
        return String::new();
    };
    let branches = Answer::ALL.map(|answer| compose(board, &[shots, &[Shot { cell, answer }]].concat()));
    format!("{}{} {}\n{}", key(shots), cell.x, cell.y, branches.concat())
}

fn key(shots: &[Shot]) -> String {
    shots.iter().map(|shot| char::from(b'0' + shot.answer as u8)).chain(": ".chars()).collect()
}
