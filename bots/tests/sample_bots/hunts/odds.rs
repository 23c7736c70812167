//! How long hunters take for each layout of a board, and what that makes of a race.

use std::collections::{BTreeMap, HashMap};

use referee_bots::planes::ace::habits::Weights;
use referee_bots::planes::{ace, images};
use referee_games::planes::{Board, Cell, Layout, Shot};

use super::{aim, bot, hunt_all};

/// For each layout, the equally likely lengths of a hunt for it.
pub type Lengths = BTreeMap<Layout, Vec<usize>>;

/// Of a hunter that is turned by any of the board's symmetries.
pub fn lengths(board: Board, aim: impl FnMut(&[Shot]) -> Cell) -> Lengths {
    let hunts: HashMap<Layout, usize> =
        hunt_all(board, aim).into_iter().map(|(layout, shots)| (layout, shots.len())).collect();
    let turned = |layout: &Layout| images(board, layout).map(|image| hunts[&image]).collect();
    hunts.keys().map(|layout| (layout.clone(), turned(layout))).collect()
}

pub fn of_plane_hunter(board: Board) -> Lengths {
    lengths(board, |shots| aim(bot("plane-hunter"), board, shots, 0))
}

pub fn expecting(weights: &Weights, board: Board) -> Lengths {
    lengths(board, |shots| ace::aim_expecting(weights, board, shots, 0).unwrap())
}

pub fn mean(lengths: &[usize]) -> f64 {
    lengths.iter().sum::<usize>() as f64 / lengths.len() as f64
}

/// The chance of each length, against a hider who likes each layout so much.
pub fn chances(lengths: &Lengths, liking: impl Fn(&Layout) -> f64) -> BTreeMap<usize, f64> {
    let total: f64 = lengths.keys().map(&liking).sum();
    let mut chances = BTreeMap::new();
    for (layout, lengths) in lengths {
        let each = liking(layout) / total / lengths.len() as f64;
        lengths.iter().for_each(|&length| *chances.entry(length).or_default() += each);
    }
    chances
}

/// Averaged over who starts.
pub fn win_chance(mine: &BTreeMap<usize, f64>, theirs: &BTreeMap<usize, f64>) -> f64 {
    let with = |(length, chance): (&usize, &f64)| {
        let later: f64 = theirs.range(length + 1..).map(|(_, chance)| chance).sum();
        chance * (later + theirs.get(length).unwrap_or(&0.0) / 2.0)
    };
    mine.iter().map(with).sum()
}
