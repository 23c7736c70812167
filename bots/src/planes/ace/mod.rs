//! `plane-ace`: it plays to win the race. On 7x1 it draws from a [`table`]. On other boards it has [`habits`].

pub mod habits;
pub mod table;

use std::collections::BTreeMap;

use rand::Rng;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use referee_games::Side;
use referee_games::planes::{Answer, Board, Cell, Layout, Plane, Shot, View};

use super::fits::Fits;
use super::hunter;
use super::symmetry::Symmetry;
use crate::rng::{self, GameRng};
use habits::{Habits, Weights};
use table::{MixedStrategy, Weighted};

/// The limit of a move's work. It is twice the hunter's, which has books.
const MOST_WORK: usize = 24_000_000;

/// The placements that it draws each plane from. One may be listed several times.
pub fn placements(board: Board) -> Vec<Weighted<Plane>> {
    if board == Board::CLASSIC {
        return MixedStrategy::shipped().placements();
    }
    let hiding = Habits::on(board).hiding;
    board
        .placements()
        .into_iter()
        .map(|choice| Weighted { weight: hiding.of(board, choice), choice })
        .collect()
}

pub(crate) fn place(board: Board, rng: &mut GameRng) -> Layout {
    let placements = placements(board);
    let numbers = WeightedIndex::new(placements.iter().map(|it| it.weight)).expect("some weight is above 0");
    Layout::drawn(board, || placements[rng.sample(&numbers)].choice)
}

/// It never looks where its own planes are, so a shot says no more of them than the opponent's answers have.
pub(crate) fn aim(view: &View, seed: u64) -> Option<Cell> {
    let View { board, mine, theirs, .. } = view;
    if *board == Board::CLASSIC {
        let seat = if theirs.len() > mine.len() { Side::Second } else { Side::First };
        let shots = MixedStrategy::shipped().next_shots(seat, mine, give_the_head_away(theirs));
        if let Some(cell) = draw(&shots, &mut rng::for_move(seed, mine.len())) {
            return Some(cell);
        }
    }
    let mut for_game = rng::for_game(seed);
    let symmetry = Symmetry::numbered(for_game.random_range(0..Symmetry::COUNT));
    let habits = Habits::on(*board);
    let expected = habits.expected.choose(&mut for_game)?;
    Some(symmetry.undo(*board, aim_expecting(expected, *board, &symmetry.apply(*board, mine), seed)?))
}

/// The search of `plane-hunter`, against a hider with these weights.
pub fn aim_expecting(weights: &Weights, board: Board, shots: &[Shot], seed: u64) -> Option<Cell> {
    hunter::think_within(MOST_WORK, &|plane| weights.of(board, plane), board, shots, seed)
}

/// By seat, the chance of each length of its hunt for this layout, if nobody shoots back. On 7x1 the chances are exact, and on
/// other boards they are those of one hunt under this seed.
pub fn hunt_lengths(board: Board, layout: &Layout, seed: u64) -> [BTreeMap<usize, f64>; 2] {
    if board == Board::CLASSIC {
        let table = MixedStrategy::shipped();
        return Side::BOTH.map(|seat| table.hunt_lengths(layout, seat));
    }
    let mut view = View { board, shooting: true, mine: Vec::new(), theirs: Vec::new() };
    while view.mine.iter().filter(|shot| shot.answer == Answer::Head).count() < board.planes() {
        let cell = aim(&view, seed).expect("a head is left to shoot");
        view.mine.push(Shot { cell, answer: layout.answer(cell) });
    }
    Side::BOTH.map(|_| BTreeMap::from([(view.mine.len(), 1.0)]))
}

/// Whether all placements of 7x1 that fit these shots have their head in one cell.
fn give_the_head_away(shots: &[Shot]) -> bool {
    Fits::new(Board::CLASSIC, shots, 0).is_some_and(|fits| fits.heads().contains(&fits.layouts.len()))
}

fn draw<T: Copy>(choices: &[Weighted<T>], rng: &mut GameRng) -> Option<T> {
    choices.choose_weighted(rng, |it| it.weight).ok().map(|it| it.choice)
}
