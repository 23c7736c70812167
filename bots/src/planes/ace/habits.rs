//! The ace on a board for which nothing was computed: it likes heads near the edge, and expects the same of others.

use rand::Rng;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use referee_games::planes::{Board, Cell, Heading, Layout, Plane, Shot};

use crate::planes::hunter;
use crate::planes::symmetry::Symmetry;
use crate::rng::{self, GameRng};

/// The weights of a plane that points at an edge from no cell away, from one, and from further.
/// A layout's chance follows the product of its planes' weights.
type Weights = [u32; 3];

const HIDING: Weights = [8, 4, 1];
/// One is drawn for a game. Each is slow on other layouts.
const EXPECTED: [Weights; 2] = [[2, 2, 1], [3, 2, 2]];

/// The limit of a move's work. It is twice the hunter's.
const MOST_WORK: usize = 24_000_000;

pub(super) fn place(board: Board, rng: &mut GameRng) -> Layout {
    let placements = board.placements();
    let weights = placements.iter().map(|&plane| weight(HIDING, board, plane));
    let numbers = WeightedIndex::new(weights).expect("every weight is above 0");
    Layout::drawn(board, || placements[rng.sample(&numbers)])
}

pub(super) fn liking(board: Board, layout: &Layout) -> f64 {
    layout.planes().iter().map(|&plane| f64::from(weight(HIDING, board, plane))).product()
}

/// The search of `plane-hunter`, against a hider with the expected weights.
pub(super) fn aim(board: Board, shots: &[Shot], seed: u64) -> Option<Cell> {
    let mut for_game = rng::for_game(seed);
    let symmetry = Symmetry::numbered(for_game.random_range(0..Symmetry::COUNT));
    let &expected = EXPECTED.choose(&mut for_game)?;
    let preference = |plane| weight(expected, board, plane);
    let cell = hunter::think_within(MOST_WORK, &preference, board, &symmetry.apply(board, shots), seed)?;
    Some(symmetry.undo(board, cell))
}

fn weight(weights: Weights, board: Board, Plane { head, heading }: Plane) -> u32 {
    let cells_ahead = match heading {
        Heading::Up => board.size() - head.y,
        Heading::Down => head.y - 1,
        Heading::Left => head.x - 1,
        Heading::Right => board.size() - head.x,
    };
    weights[cells_ahead.min(2) as usize]
}
