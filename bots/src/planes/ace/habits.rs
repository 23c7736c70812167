//! Where the ace hides on a board other than 7x1, and where it expects its opponent to hide.
//!
//! A file of habits has a line `hide`, and lines `expect`. Each holds a weight for every kind of placement.

use std::fmt;

use referee_games::planes::{Board, Heading, Plane};

/// The boards that have a file, by size and number of planes.
pub const TUNED: [((i32, usize), &str); 2] = [
    ((11, 2), include_str!("../../../books/ace-11x2.txt")),
    ((10, 3), include_str!("../../../books/ace-10x3.txt")),
];

/// On any other board: the weights of a head on the edge, of one that is a cell from it, and of the rest.
const HIDE: [u32; 3] = [8, 4, 1];
const EXPECT: [[u32; 3]; 2] = [[2, 2, 1], [3, 2, 2]];

pub struct Habits {
    pub hiding: Weights,
    /// One is drawn for a game. Each is slow on other layouts, so that together they leave no good place to hide.
    pub expected: Vec<Weights>,
}

/// By [`kind`]. A layout's chance follows the product of its planes' weights.
#[derive(Clone)]
pub struct Weights(pub Vec<u32>);

/// Placements that a symmetry takes to each other are of one kind. Kinds are numbered by the cells between the head
/// and the edge that it points to, and then by those between a wing and the nearer edge.
pub fn kind(board: Board, Plane { head, heading }: Plane) -> usize {
    let (ahead, across) = match heading {
        Heading::Up => (board.size() - head.y, head.x),
        Heading::Down => (head.y - 1, head.x),
        Heading::Left => (head.x - 1, head.y),
        Heading::Right => (board.size() - head.x, head.y),
    };
    let aside = (across - 3).min(board.size() - 2 - across);
    ahead as usize * kinds_across(board) + aside as usize
}

pub fn kinds(board: Board) -> usize {
    (board.size() as usize - 3) * kinds_across(board)
}

fn kinds_across(board: Board) -> usize {
    (board.size() as usize - 3) / 2
}

impl Weights {
    pub fn of(&self, board: Board, plane: Plane) -> u32 {
        self.0[kind(board, plane)]
    }
}

impl Habits {
    pub fn on(board: Board) -> Habits {
        if let Some((_, text)) = TUNED.iter().find(|(shape, _)| *shape == (board.size(), board.planes())) {
            let weight = |word: &str| word.parse().expect("the file is as `Display` wrote it");
            let mut lines = text.lines().map(|line| Weights(line.split(' ').skip(1).map(weight).collect()));
            return Habits { hiding: lines.next().expect("it has a first line"), expected: lines.collect() };
        }
        let by_edge = |weights: [u32; 3]| {
            Weights((0..kinds(board)).map(|kind| weights[(kind / kinds_across(board)).min(2)]).collect())
        };
        Habits { hiding: by_edge(HIDE), expected: EXPECT.map(by_edge).into() }
    }
}

impl fmt::Display for Habits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = self.expected.iter().map(|weights| ("expect", weights));
        for (word, Weights(weights)) in [("hide", &self.hiding)].into_iter().chain(expected) {
            writeln!(f, "{word}{}", String::from_iter(weights.iter().map(|weight| format!(" {weight}"))))?;
        }
        Ok(())
    }
}
