//! Computes the strategies of `plane-ace` afresh, and writes them to `books/`. It takes about twenty minutes:
//!
//!     cargo run --release -p referee-bots --example ace_books [-- 7x1 11x2 10x3]

#[path = "../tests/sample_bots/hunts/mod.rs"]
mod hunts;

use std::path::Path;
use std::{env, fs, io};

use hunts::odds::{self, Lengths};
use referee_ace_solver::equilibrium;
use referee_bots::planes::ace::habits::{self, Habits, Weights};
use referee_games::planes::Board;

/// How much the logarithm of a kind's weight rises for each shot that it costs `plane-hunter`.
const HIDING_RATE: f64 = 1.3;
/// The same for the next expectation, and each shot that the kind has cost the last.
const LEARNING_RATE: f64 = 0.35;
/// The first expectations are still far off, and are left out.
const LEFT_OUT: usize = 4;
const KEPT: usize = 12;
/// The greatest weight. The least is 1.
const MOST_WEIGHT: f64 = 99.0;

fn main() -> io::Result<()> {
    let asked = Vec::from_iter(env::args().skip(1));
    let tuned = habits::TUNED.map(|((size, planes), _)| hunts::board(size, planes as i32));
    for board in [Board::CLASSIC].into_iter().chain(tuned) {
        let shape = format!("{}x{}", board.size(), board.planes());
        if asked.is_empty() || asked.contains(&shape) {
            let text = match board {
                Board::CLASSIC => equilibrium::solve().to_string(),
                _ => learn_habits(board).to_string(),
            };
            fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("books/ace-{shape}.txt")), &text)?;
            println!("books/ace-{shape}.txt: {} lines", text.lines().count());
        }
    }
    Ok(())
}

/// Each expectation gives more weight to the kinds on which the one before was slow.
fn learn_habits(board: Board) -> Habits {
    let costs = extra_shots(board, &odds::of_plane_hunter(board));
    let scaled = |rate: f64| Vec::from_iter(costs.iter().map(|cost| rate * cost));
    let hiding = weights(&scaled(HIDING_RATE));
    let mut logarithms = scaled(LEARNING_RATE);
    let mut expected = vec![weights(&logarithms)];
    while expected.len() < LEFT_OUT + KEPT {
        let costs = extra_shots(board, &odds::expecting(&weights(&logarithms), board));
        logarithms.iter_mut().zip(costs).for_each(|(logarithm, cost)| *logarithm += LEARNING_RATE * cost);
        expected.push(weights(&logarithms));
    }
    Habits { hiding, expected: expected.split_off(LEFT_OUT) }
}

/// For each kind, the mean shots for the layouts that have it, less the mean for all.
fn extra_shots(board: Board, lengths: &Lengths) -> Vec<f64> {
    let mut by_kind = vec![Vec::new(); habits::kinds(board)];
    for (layout, lengths) in lengths {
        layout.planes().iter().for_each(|&plane| by_kind[habits::kind(board, plane)].extend(lengths));
    }
    let usual = odds::mean(&by_kind.concat());
    by_kind.iter().map(|lengths| odds::mean(lengths) - usual).collect()
}

fn weights(logarithms: &[f64]) -> Weights {
    let greatest = logarithms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    Weights(
        logarithms.iter().map(|it| (MOST_WEIGHT * (it - greatest).exp()).round().max(1.0) as u32).collect(),
    )
}
