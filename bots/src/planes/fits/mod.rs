//! The layouts that fit a list of shots: all of them where they can be listed, and otherwise a sample.

mod listing;
mod puzzle;
mod sampling;
mod set;

use referee_games::planes::{Answer, Board, Cell, Plane, Shot};

use crate::rng;
use puzzle::Puzzle;

/// A cell, as its place in `Board::cells`.
pub type Spot = u16;

/// The cells of one placement, head first.
type Shape = [Spot; 10];

/// A layout, as the numbers of its placements in a [`PlacementTable`]. Slots beyond the board's planes are unused.
pub type PackedLayout = [u16; 8];

/// How much a hider likes a placement. A layout's weight is the product for its planes, and it is chosen in proportion to that.
pub type Preference<'a> = &'a dyn Fn(Plane) -> u32;

pub struct Fits {
    pub table: PlacementTable,
    /// Never empty.
    pub layouts: Vec<PackedLayout>,
    /// Whether these are exactly the layouts that fit, once each.
    pub exact: bool,
}

impl Fits {
    /// The seed matters only where the layouts are too many to list. `None` if no plane fits the shots.
    pub fn new(board: Board, shots: &[Shot], seed: u64) -> Option<Fits> {
        Fits::weighted(board, shots, seed, &|_| 1)
    }

    pub fn weighted(board: Board, shots: &[Shot], seed: u64, preference: Preference) -> Option<Fits> {
        let puzzle = Puzzle::new(board, shots, preference)?;
        let listing::Listing { layouts, complete } = listing::list(&puzzle);
        let (layouts, planes) = match layouts.first() {
            _ if complete => (layouts, puzzle.planes),
            Some(&start) => {
                (sampling::sample(&puzzle, start, &mut rng::for_move(seed, shots.len())), puzzle.planes)
            }
            // Not even one layout was found in time, so each placement counts as a layout of its own.
            None => ((0..puzzle.shapes.len() as u16).map(|placement| [placement; 8]).collect(), 1),
        };
        // A sample holds each layout as often as it weighs.
        let weights =
            Some(puzzle.weights).filter(|weights| complete && weights.iter().any(|&weight| weight != 1));
        let table = PlacementTable { board, planes, shapes: puzzle.shapes, weights };
        (!layouts.is_empty()).then_some(Fits { table, layouts, exact: complete })
    }

    /// For each spot, the number of layouts with a head there.
    pub fn heads(&self) -> Vec<usize> {
        let mut heads = vec![0; self.table.spots()];
        for [head, ..] in self.layouts.iter().flat_map(|layout| self.table.shapes(layout)) {
            heads[usize::from(*head)] += 1;
        }
        heads
    }
}

/// The placement behind each number in a layout, and the cell behind each spot.
pub struct PlacementTable {
    board: Board,
    planes: usize,
    shapes: Vec<Shape>,
    /// By placement. `None` if every layout counts once.
    weights: Option<Vec<u32>>,
}

impl PlacementTable {
    pub fn planes(&self) -> usize {
        self.planes
    }

    pub fn spots(&self) -> usize {
        self.board.size().pow(2) as usize
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let spot = i32::from(spot);
        let size = self.board.size();
        Cell { x: spot % size + 1, y: spot / size + 1 }
    }

    pub fn shapes(&self, layout: &PackedLayout) -> impl Iterator<Item = &Shape> {
        layout[..self.planes].iter().map(|&placement| &self.shapes[usize::from(placement)])
    }

    /// Of these layouts together.
    pub fn weight(&self, layouts: &[PackedLayout]) -> u64 {
        match &self.weights {
            Some(weights) => layouts.iter().map(|layout| weight(weights, &layout[..self.planes])).sum(),
            None => layouts.len() as u64,
        }
    }

    pub fn answer(&self, layout: &PackedLayout, spot: Spot) -> Answer {
        match self.shapes(layout).find(|shape| shape.contains(&spot)) {
            Some([head, ..]) if *head == spot => Answer::Head,
            Some(_) => Answer::Hit,
            None => Answer::Miss,
        }
    }
}

fn weight(weights: &[u32], placements: &[u16]) -> u64 {
    placements.iter().map(|&placement| u64::from(weights[usize::from(placement)])).product()
}

fn spot(board: Board, cell: Cell) -> Spot {
    ((cell.y - 1) * board.size() + cell.x - 1) as Spot
}
