//! The figures of `docs/reference/plane-advice.md`: where the ace hides, and where it shoots first.

use std::collections::BTreeMap;

use referee_bots::planes::ace;
use referee_games::planes::{Board, Cell, Layout, Plane};

use crate::hunts::{aim, board, bot};

const SEEDS: u64 = 20_000;

pub fn print() -> bool {
    for board in [Board::CLASSIC, board(11, 2), board(10, 3)] {
        println!("{}: how often it hides so, against a player who hides at random", board.game());
        let layouts = Vec::from_iter(board.layouts());
        let likings = ace::likings(board, layouts.iter());
        let total: f64 = likings.iter().sum();
        let mut shares: BTreeMap<String, [f64; 2]> = BTreeMap::new();
        for (layout, liking) in layouts.iter().zip(likings) {
            for trait_name in traits(board, layout) {
                let [of_ace, at_random] = shares.entry(trait_name).or_default();
                *of_ace += liking / total;
                *at_random += 1.0 / layouts.len() as f64;
            }
        }
        shares.iter().for_each(|(name, [of_ace, at_random])| println!("  {name}: {:.2}", of_ace / at_random));

        println!("{}: its first shot when it starts, with the board turned to the lower left", board.game());
        let mut counts: BTreeMap<Cell, u64> = BTreeMap::new();
        for seed in 0..SEEDS {
            let [x, y] = from_edges(board, aim(bot("plane-ace"), board, &[], seed)).map(|it| it + 1);
            *counts.entry(Cell { x, y }).or_default() += 1;
        }
        counts.iter().for_each(|(cell, count)| println!("  {cell}: {}%", (100 * count + SEEDS / 2) / SEEDS));
    }
    println!();
    true
}

/// One for each plane, and one for the layout if it has several planes.
fn traits(board: Board, layout: &Layout) -> Vec<String> {
    let planes = layout.planes();
    let head = |plane: &Plane| format!("a head {} from the edge", from_edges(board, plane.head)[0]);
    let are_neighbours = |one: Cell, other: Cell| (one.x - other.x).abs() + (one.y - other.y).abs() == 1;
    let touch = |one: &Plane, other: &Plane| {
        one != other
            && one.cells().iter().any(|&it| other.cells().iter().any(|&cell| are_neighbours(it, cell)))
    };
    let any_touch = planes.iter().any(|one| planes.iter().any(|other| touch(one, other)));
    let touching = if any_touch { "planes that touch" } else { "planes that do not touch" };
    planes.iter().map(head).chain((planes.len() > 1).then(|| touching.to_owned())).collect()
}

/// The cells between this one and the nearest edge, and the nearest edge across that.
fn from_edges(board: Board, cell: Cell) -> [i32; 2] {
    let [one, other] = [cell.x, cell.y].map(|it| (it - 1).min(board.size() - it));
    [one.min(other), one.max(other)]
}
