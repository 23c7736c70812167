//! Every layout of a board, in a form that is quick to search.

use referee_games::planes::{Answer, Board, Cell, Layout, Plane, Shot};

use crate::planes::symmetry::Symmetry;

/// A cell, as its place in `Board::cells`.
pub type Spot = u8;
/// Room for the cells of 11x11.
pub const SPOTS: usize = 128;

/// The numbers of a layout's placements, in ascending order. `NO_PLANE` fills the slots beyond the board's planes.
type Numbers = [u8; 3];
const NO_PLANE: u8 = u8::MAX;

/// The weights of all layouts together must fit in an `i32`.
pub const MOST_WEIGHT: u16 = 30_000;

/// A layout that the hunted side may have chosen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct WeightedLayout {
    pub(crate) numbers: Numbers,
    /// Layouts that a symmetry takes to each other are of one kind. Kinds are numbered from 0.
    pub kind: u16,
    /// How likely it is, from 1 to [`MOST_WEIGHT`].
    pub weight: u16,
}

pub struct Layouts {
    pub board: Board,
    /// In the order of their kinds, each with weight 1.
    pub all: Vec<WeightedLayout>,
    placements: Vec<Plane>,
    /// The cells of each placement, head first.
    shapes: Vec<[Spot; 10]>,
    /// For each spot, the answer of each placement.
    answers: Vec<[u8; 256]>,
}

/// For each spot, the weight of the layouts that give an answer there.
pub struct Tally {
    pub all: i32,
    pub hits: [i32; SPOTS],
    pub heads: [i32; SPOTS],
}

impl Layouts {
    /// Whether the board is small enough: up to 11x2 and 10x3.
    pub fn can_list(board: Board) -> bool {
        matches!((board.size(), board.planes()), (..=11, ..=2) | (10, 3))
    }

    pub fn of(board: Board) -> Layouts {
        assert!(Layouts::can_list(board), "{} has too many layouts", board.game());
        let mut placements = board.placements();
        placements.sort();
        let shapes = Vec::from_iter(placements.iter().map(|it| it.cells().map(|cell| spot(board, cell))));
        let mut answers = vec![[Answer::Miss as u8; 256]; SPOTS];
        for (number, [head, body @ ..]) in shapes.iter().enumerate() {
            answers[usize::from(*head)][number] = Answer::Head as u8;
            body.iter().for_each(|&spot| answers[usize::from(spot)][number] = Answer::Hit as u8);
        }
        let mut layouts = Layouts { board, all: Vec::new(), placements, shapes, answers };
        layouts.list();
        layouts
    }

    fn list(&mut self) {
        let images = Vec::from_iter(Symmetry::all().map(|symmetry| self.images_under(symmetry)));
        let mut kind = 0;
        for numbers in self.disjoint_placements() {
            let image = |images: &[u8; 256]| {
                let mut image = numbers.map(|number| images[usize::from(number)]);
                image.sort_unstable();
                image
            };
            if images.iter().all(|images| numbers <= image(images)) {
                let mut of_kind = Vec::from_iter(images.iter().map(image));
                of_kind.sort_unstable();
                of_kind.dedup();
                self.all.extend(of_kind.into_iter().map(|numbers| WeightedLayout {
                    numbers,
                    kind,
                    weight: 1,
                }));
                kind += 1;
            }
        }
    }

    /// The number of each placement's image.
    fn images_under(&self, symmetry: Symmetry) -> [u8; 256] {
        let mut images = [NO_PLANE; 256];
        for (image, &plane) in images.iter_mut().zip(&self.placements) {
            let number = self.placements.binary_search(&symmetry.plane(self.board, plane));
            *image = number.expect("the image is on the board") as u8;
        }
        images
    }

    fn disjoint_placements(&self) -> Vec<Numbers> {
        let cells = Vec::from_iter(self.shapes.iter().map(|shape| bits(shape.iter().copied())));
        let mut partial = vec![[NO_PLANE; 3]];
        for slot in 0..self.board.planes() {
            let mut longer = Vec::new();
            for mut numbers in partial {
                let taken: u128 = numbers[..slot].iter().map(|&number| cells[usize::from(number)]).sum();
                let least = numbers[..slot].last().map_or(0, |&last| usize::from(last) + 1);
                for number in (least..cells.len()).filter(|&number| cells[number] & taken == 0) {
                    numbers[slot] = number as u8;
                    longer.push(numbers);
                }
            }
            partial = longer;
        }
        partial
    }

    pub fn kinds(&self) -> usize {
        self.all.last().map_or(0, |last| usize::from(last.kind) + 1)
    }

    /// All layouts, with these weights for their kinds.
    pub fn weighted(&self, weights: &[u16]) -> Vec<WeightedLayout> {
        self.all.iter().map(|&it| WeightedLayout { weight: weights[usize::from(it.kind)], ..it }).collect()
    }

    pub fn layout(&self, candidate: WeightedLayout) -> Layout {
        let planes = self.numbers(&candidate).map(|number| self.placements[number]).collect();
        Layout::new(self.board, planes).expect("its planes are disjoint")
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        cell(self.board, spot)
    }

    /// Those of the candidates that give these answers.
    pub fn fitting(&self, candidates: &[WeightedLayout], shots: &[Shot]) -> Vec<WeightedLayout> {
        // Planes do not overlap, so a layout fits if its planes contradict no shot, and together explain every hit.
        const CONTRADICTED: u16 = 1000;
        let mut explained = [0_u16; 256];
        for shot in shots {
            let answers = &self.answers[usize::from(spot(self.board, shot.cell))];
            for (explained, &answer) in explained.iter_mut().zip(answers) {
                if answer != Answer::Miss as u8 {
                    *explained =
                        explained.saturating_add(if answer == shot.answer as u8 { 1 } else { CONTRADICTED });
                }
            }
        }
        let hits = shots.iter().filter(|shot| shot.answer != Answer::Miss).count();
        let explained = |number: &u8| usize::from(explained[usize::from(*number)]);
        candidates
            .iter()
            .filter(|it| it.numbers.iter().map(explained).sum::<usize>() == hits)
            .copied()
            .collect()
    }

    pub fn answer(&self, candidate: &WeightedLayout, spot: Spot) -> Answer {
        let answers = &self.answers[usize::from(spot)];
        match candidate.numbers.iter().map(|&number| answers[usize::from(number)]).sum() {
            0_u8 => Answer::Miss,
            1 => Answer::Hit,
            _ => Answer::Head,
        }
    }

    /// Sorts the candidates by their answers at `spot`, in the order of `Answer::ALL`.
    pub fn split<'c>(
        &self,
        candidates: &'c mut [WeightedLayout],
        spot: Spot,
    ) -> [&'c mut [WeightedLayout]; 3] {
        let to_front = |candidates: &'c mut [WeightedLayout], answer: Answer| {
            let mut count = 0;
            for next in 0..candidates.len() {
                let belongs = self.answer(&candidates[next], spot) == answer;
                candidates.swap(count, next);
                count += usize::from(belongs);
            }
            candidates.split_at_mut(count)
        };
        let (misses, others) = to_front(candidates, Answer::Miss);
        let (hits, heads) = to_front(others, Answer::Hit);
        [misses, hits, heads]
    }

    pub fn shapes(&self, candidate: &WeightedLayout) -> impl Iterator<Item = &[Spot; 10]> {
        self.numbers(candidate).map(|number| &self.shapes[number])
    }

    /// A bit for each spot that has a head.
    pub fn heads(&self, candidate: &WeightedLayout) -> u128 {
        bits(self.shapes(candidate).map(|shape| shape[0]))
    }

    /// A bit for each spot where all the candidates have a head.
    pub fn certain_heads(&self, candidates: &[WeightedLayout]) -> u128 {
        candidates.iter().map(|it| self.heads(it)).reduce(|one, other| one & other).unwrap_or(0)
    }

    /// A head that all the candidates have, and that is not among these shots.
    pub fn certain_head(&self, candidates: &[WeightedLayout], shots: &[Shot]) -> Option<Spot> {
        let left =
            self.certain_heads(candidates) & !bits(shots.iter().map(|shot| spot(self.board, shot.cell)));
        (left != 0).then_some(left.trailing_zeros() as Spot)
    }

    pub fn tally(&self, candidates: &[WeightedLayout]) -> Tally {
        let all = candidates.iter().map(|it| i32::from(it.weight)).sum();
        let mut tally = Tally { all, hits: [0; SPOTS], heads: [0; SPOTS] };
        let mut add = |[head, body @ ..]: &[Spot; 10], weight: i32| {
            tally.heads[usize::from(*head) % SPOTS] += weight;
            body.iter().for_each(|&spot| tally.hits[usize::from(spot) % SPOTS] += weight);
        };
        if candidates.len() < 20 {
            candidates.iter().for_each(|it| self.shapes(it).for_each(|shape| add(shape, it.weight.into())));
        } else {
            // Many layouts share few placements.
            let mut weights = [0_i32; 256];
            for it in candidates {
                it.numbers.iter().for_each(|&number| weights[usize::from(number)] += i32::from(it.weight));
            }
            let used = self.shapes.iter().zip(weights).filter(|&(_, weight)| weight > 0);
            used.for_each(|(shape, weight)| add(shape, weight));
        }
        tally
    }

    fn numbers(&self, candidate: &WeightedLayout) -> impl Iterator<Item = usize> {
        candidate.numbers[..self.board.planes()].iter().map(|&number| usize::from(number))
    }
}

pub fn cell(board: Board, spot: Spot) -> Cell {
    Cell { x: i32::from(spot) % board.size() + 1, y: i32::from(spot) / board.size() + 1 }
}

pub fn spot(board: Board, cell: Cell) -> Spot {
    ((cell.y - 1) * board.size() + cell.x - 1) as Spot
}

fn bits(spots: impl Iterator<Item = Spot>) -> u128 {
    spots.fold(0, |bits, spot| bits | 1 << spot)
}
