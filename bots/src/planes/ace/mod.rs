//! `plane-ace`: it plays to win the race. It has a [`table`] on 7x1, a [`repertoire`] on 11x2 and 10x3,
//! and `habits` on every other board.

mod habits;
pub mod repertoire;
pub mod table;

use std::collections::HashMap;

use rand::Rng;
use rand::seq::IndexedRandom;
use referee_games::Side;
use referee_games::planes::{Board, Cell, Layout, Shot, View, heads_found};

use super::race::layouts::{Layouts, WeightedLayout};
use crate::rng::{self, GameRng};
use repertoire::RepertoirePlayer;
use table::Table;

pub(crate) fn place(board: Board, rng: &mut GameRng) -> Layout {
    let Some((layouts, hiding)) = computed_hiding(board) else { return habits::place(board, rng) };
    layouts.layout(*hiding.choose_weighted(rng, |it| u32::from(it.weight)).expect("some weight is above 0"))
}

/// It never looks where its own planes are, so a shot says no more of them than the opponent's answers have.
pub(crate) fn aim(view: &View, seed: u64) -> Option<Cell> {
    let computed = match view.board {
        Board::CLASSIC => Table::shipped().aim(view, seed),
        board => RepertoirePlayer::shipped(board).and_then(|player| player.aim(view, seed)),
    };
    computed.or_else(|| habits::aim(view.board, &view.mine, seed))
}

/// For each of these layouts, a number in proportion to the chance that the ace hides there.
pub fn likings<'a>(board: Board, asked: impl Iterator<Item = &'a Layout>) -> Vec<f64> {
    let Some((layouts, hiding)) = computed_hiding(board) else {
        return asked.map(|layout| habits::liking(board, layout)).collect();
    };
    let weights: HashMap<Layout, u16> =
        hiding.into_iter().map(|it| (layouts.layout(it), it.weight)).collect();
    asked.map(|layout| f64::from(weights[layout])).collect()
}

/// For each of an opponent's whole hunts, the share of two races that the ace wins: one from each seat.
/// The opponent hides in `layout`.
pub fn wins(board: Board, layout: &Layout, rivals: &[&[Shot]], seed: u64) -> Vec<f64> {
    let looks_at_rival = board == Board::CLASSIC || RepertoirePlayer::shipped(board).is_some();
    let lone_length = (!looks_at_rival).then(|| hunt(board, layout, &[], Side::First, seed).len());
    let mut seeds = rng::for_game(seed);
    let share = |rival: &&[Shot]| {
        let won = |&seat: &Side| {
            let length =
                lone_length.unwrap_or_else(|| hunt(board, layout, rival, seat, seeds.random()).len());
            length + seat.index() <= rival.len()
        };
        Side::BOTH.into_iter().filter(won).count() as f64 / 2.0
    };
    rivals.iter().map(share).collect()
}

/// Its shots at this layout, while its opponent fires those of `rival` but the last.
pub fn hunt(board: Board, layout: &Layout, rival: &[Shot], seat: Side, seed: u64) -> Vec<Shot> {
    let rival = &rival[..rival.len().saturating_sub(1)];
    let mut view = View { board, shooting: true, mine: Vec::new(), theirs: Vec::new() };
    while heads_found(&view.mine) < board.planes() {
        view.theirs = rival.iter().take(view.mine.len() + seat.index()).copied().collect();
        let cell = aim(&view, seed).expect("a head is left to shoot");
        view.mine.push(Shot { cell, answer: layout.answer(cell) });
    }
    view.mine
}

/// Every layout with its weight, on a board that has a table or a repertoire.
fn computed_hiding(board: Board) -> Option<(&'static Layouts, Vec<WeightedLayout>)> {
    match board {
        Board::CLASSIC => Some((&table::LAYOUTS, table::LAYOUTS.weighted(&Table::shipped().hiding))),
        _ => RepertoirePlayer::shipped(board).map(|player| (player.layouts(), player.hiding())),
    }
}
