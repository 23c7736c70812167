//! `plane-hunter`: the book while it lasts, then a search, all under a random symmetry of the board.

use rand::Rng;
use referee_games::planes::{Board, Cell, Shot};

use super::fits::{Fits, Preference};
use super::search::{self, Effort};
use super::symmetry::Symmetry;
use super::{book, unshot};
use crate::rng;

/// A move's work grows with the layouts that fit, up to a limit.
const WORK_PER_LAYOUT: usize = 30_000;
const MOST_WORK: usize = 12_000_000;

pub fn aim(board: Board, shots: &[Shot], seed: u64) -> Option<Cell> {
    let own = rng::for_game(seed).random_range(0..Symmetry::COUNT);
    // Where the seed changes from move to move, the game may have begun under any of the others.
    let mut symmetries = (own..own + Symmetry::COUNT).map(Symmetry::numbered);
    let from_book = symmetries
        .find_map(|symmetry| Some(symmetry.undo(board, book::shot(board, &symmetry.apply(board, shots))?)));
    from_book.or_else(|| {
        let symmetry = Symmetry::numbered(own);
        Some(symmetry.undo(board, think(board, &symmetry.apply(board, shots), seed)?))
    })
}

/// The best shot that one move's work can find.
pub(super) fn think(board: Board, shots: &[Shot], seed: u64) -> Option<Cell> {
    think_within(MOST_WORK, &|_| 1, board, shots, seed)
}

pub(super) fn think_within(
    most_work: usize,
    preference: Preference,
    board: Board,
    shots: &[Shot],
    seed: u64,
) -> Option<Cell> {
    let by_search = Fits::weighted(board, shots, seed, preference).and_then(|fits| {
        let effort = effort(&fits, most_work);
        search::decide(board, shots, fits, effort)
    });
    by_search.or_else(|| unshot(board, shots).next())
}

fn effort(fits: &Fits, most_work: usize) -> Effort {
    // Looking ahead in a sample would only overfit the sample.
    let widths: &[usize] = if fits.exact { &search::WIDTHS } else { &[] };
    Effort { widths, budget: (WORK_PER_LAYOUT * fits.layouts.len()).min(most_work) }
}
