//! Strategies for planes, and what can be inferred from a list of shots.

pub mod ace;
pub(crate) mod bisect;
pub mod book;
pub(crate) mod cross;
pub mod exploiter;
mod fits;
mod greedy;
pub(crate) mod hunter;
pub mod race;
mod search;
pub mod symmetry;

use rand::seq::IteratorRandom;
use referee_games::planes::{Answer, Board, Cell, Shot};

use crate::rng;
use fits::Fits;

/// For each cell, in the order of `Board::cells`, the chance that the next shot there downs a plane.
/// It is 0 for a cell already shot, and everywhere if no layout fits the shots.
///
/// The chances are exact where the layouts that fit can be listed. Otherwise `seed` draws a sample.
pub fn head_chances(board: Board, shots: &[Shot], seed: u64) -> Vec<f64> {
    let Some(fits) = Fits::new(board, shots, seed) else { return board.cells().map(|_| 0.0).collect() };
    let chance = |(cell, heads)| match answer_at(shots, cell) {
        Some(_) => 0.0,
        None => heads as f64 / fits.layouts.len() as f64,
    };
    board.cells().zip(fits.heads()).map(chance).collect()
}

/// The mean number of shots that `plane-hunter` needs over all layouts, where it has been measured.
pub fn best_known_mean(board: Board) -> Option<f64> {
    // The benchmark fails if these differ from what it counts.
    let (shots, layouts) = match (board.size(), board.planes()) {
        (7, 1) => (214, 48),
        (11, 2) => (160_751, 13_952),
        (10, 3) => (839_764, 66_816),
        _ => return None,
    };
    Some(f64::from(shots) / f64::from(layouts))
}

pub(crate) fn random(board: Board, shots: &[Shot], seed: u64) -> Option<Cell> {
    unshot(board, shots).choose(&mut rng::for_move(seed, shots.len()))
}

fn unshot(board: Board, shots: &[Shot]) -> impl Iterator<Item = Cell> {
    board.cells().filter(|&cell| answer_at(shots, cell).is_none())
}

fn answer_at(shots: &[Shot], cell: Cell) -> Option<Answer> {
    shots.iter().find(|shot| shot.cell == cell).map(|shot| shot.answer)
}
