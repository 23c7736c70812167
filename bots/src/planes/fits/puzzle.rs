//! The shots so far as a puzzle: choose placements that share no cell and cover every clue.
//! A clue is a shot that found something.

use referee_games::planes::{Answer, Board, Shot};

use super::set::Set;
use super::{PackedLayout, Preference, Shape, spot};

/// One bit for each clue. Eight planes have 80 cells.
type Clues = u128;

pub struct Puzzle {
    pub planes: usize,
    /// The placements that contradict no shot.
    pub shapes: Vec<Shape>,
    /// For each placement, how much the hider is thought to like it.
    pub weights: Vec<u32>,
    /// For each placement, the clues that it covers.
    explains: Vec<Clues>,
    /// For each placement, those that share a cell with it, itself included.
    overlaps: Vec<Set>,
    /// For each clue, the placements that cover it.
    candidates: Vec<Vec<u16>>,
    /// For each clue, those that can lie on one plane with it.
    neighbours: Vec<Clues>,
}

/// A layout of which some planes are placed.
#[derive(Clone)]
pub struct PartialLayout {
    pub layout: PackedLayout,
    pub placed: usize,
    /// The placements that can still be added.
    pub room: Set,
    unexplained: Clues,
}

impl PartialLayout {
    pub fn explains_all(&self) -> bool {
        self.unexplained == 0
    }
}

impl Puzzle {
    /// `None` if there are more clues than the planes have cells.
    pub fn new(board: Board, shots: &[Shot], preference: Preference) -> Option<Puzzle> {
        let mut answers = vec![None; board.cells().count()];
        for shot in shots.iter().filter(|shot| board.contains(shot.cell)) {
            answers[usize::from(spot(board, shot.cell))] = Some(shot.answer);
        }
        let allows = |spot: u16, answer| answers[usize::from(spot)].is_none_or(|known| known == answer);
        let (shapes, weights): (Vec<Shape>, Vec<u32>) = (board.placements().into_iter())
            .map(|plane| (plane.cells().map(|cell| spot(board, cell)), preference(plane)))
            .filter(|([head, rest @ ..], _)| {
                allows(*head, Answer::Head) && rest.iter().all(|&spot| allows(spot, Answer::Hit))
            })
            .collect();

        let mut covering = vec![Set::default(); answers.len()];
        for (placement, shape) in (0..).zip(&shapes) {
            shape.iter().for_each(|&spot| covering[usize::from(spot)].insert(placement));
        }
        let candidates: Vec<Vec<u16>> = (answers.iter().zip(&covering))
            .filter(|(answer, _)| matches!(answer, Some(Answer::Hit | Answer::Head)))
            .map(|(_, placements)| placements.members().collect())
            .collect();
        if candidates.len() > 10 * board.planes() {
            return None;
        }

        let mut explains = vec![0; shapes.len()];
        for (clue, placements) in candidates.iter().enumerate() {
            placements.iter().for_each(|&placement| explains[usize::from(placement)] |= 1 << clue);
        }
        let covered =
            |placements: &Vec<u16>| placements.iter().fold(0, |all, &p| all | explains[usize::from(p)]);
        let neighbours = candidates.iter().map(covered).collect();
        let mut overlaps = vec![Set::default(); shapes.len()];
        for (others, shape) in overlaps.iter_mut().zip(&shapes) {
            shape.iter().for_each(|&spot| others.insert_all(&covering[usize::from(spot)]));
        }
        Some(Puzzle { planes: board.planes(), shapes, weights, explains, overlaps, candidates, neighbours })
    }

    pub fn blank(&self) -> PartialLayout {
        PartialLayout {
            layout: PackedLayout::default(),
            placed: 0,
            room: (0..self.shapes.len() as u16).collect(),
            unexplained: (1 << self.candidates.len()) - 1,
        }
    }

    pub fn add(&self, partial: &mut PartialLayout, placement: u16) {
        partial.layout[partial.placed] = placement;
        partial.placed += 1;
        partial.room.remove_all(&self.overlaps[usize::from(placement)]);
        partial.unexplained &= !self.explains[usize::from(placement)];
    }

    /// The choices for the next plane: those that cover the hardest clue, or any once all are covered.
    /// The last plane must cover all that remain.
    pub fn options(&self, partial: &PartialLayout) -> Set {
        if !self.might_cover(partial.unexplained, self.planes - partial.placed) {
            return Set::default();
        }
        let candidates =
            |clue: usize| self.candidates[clue].iter().copied().filter(|&p| partial.room.holds(p));
        let mut clues = (0..self.candidates.len()).filter(|clue| partial.unexplained >> clue & 1 == 1);
        let last = partial.placed + 1 == self.planes;
        let hardest = if last { clues.next() } else { clues.min_by_key(|&clue| candidates(clue).count()) };
        let Some(clue) = hardest else { return partial.room.clone() };
        candidates(clue).filter(|&p| !last || self.explains[usize::from(p)] == partial.unexplained).collect()
    }

    /// A quick test, which fails only if the clues lie too far apart for this many planes.
    fn might_cover(&self, mut clues: Clues, planes: usize) -> bool {
        for _ in 0..planes {
            if let Some(neighbours) = self.neighbours.get(clues.trailing_zeros() as usize) {
                clues &= !neighbours;
            }
        }
        clues == 0
    }
}
