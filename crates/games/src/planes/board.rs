//! Geometry: the board, its cells, and the shape of a plane.

use std::fmt;
use std::ops::RangeInclusive;

const SIZES: RangeInclusive<i32> = 5..=26;

/// A place, from 1, with x to the right and y up. It may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Where a plane's head points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

impl Heading {
    pub const ALL: [Heading; 4] = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];

    pub fn letter(self) -> &'static str {
        ["U", "D", "L", "R"][self as usize]
    }

    pub fn parse(word: &str) -> Option<Heading> {
        Heading::ALL.into_iter().find(|heading| heading.letter().eq_ignore_ascii_case(word))
    }
}

/// One placement of one plane. Displayed as its line of `game.out`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Plane {
    pub head: Cell,
    pub heading: Heading,
}

impl Plane {
    /// Its ten cells, head first.
    pub fn cells(self) -> [Cell; 10] {
        const BACK_AND_ASIDE: [(i32, i32); 10] =
            [(0, 0), (1, -2), (1, -1), (1, 0), (1, 1), (1, 2), (2, 0), (3, -1), (3, 0), (3, 1)];
        BACK_AND_ASIDE.map(|(back, aside)| {
            let (dx, dy) = match self.heading {
                Heading::Up => (aside, -back),
                Heading::Down => (aside, back),
                Heading::Left => (back, aside),
                Heading::Right => (-back, aside),
            };
            Cell { x: self.head.x.saturating_add(dx), y: self.head.y.saturating_add(dy) }
        })
    }

    /// A cell that both planes cover.
    pub fn overlap(self, other: Plane) -> Option<Cell> {
        let theirs = other.cells();
        self.cells().into_iter().find(|cell| theirs.contains(cell))
    }
}

impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.head.x, self.head.y, self.heading.letter())
    }
}

/// An allowed board size, with the number of planes that each side hides on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: i32,
    planes: usize,
}

impl Board {
    /// 7x7 with one plane.
    pub const CLASSIC: Board = Board { size: 7, planes: 1 };

    pub fn new(size: i32, planes: i32) -> Result<Board, String> {
        if !SIZES.contains(&size) {
            return Err(format!("a board of size {size} is not allowed; in planes-NxP, N runs from 5 to 26"));
        }
        let most = (size * size / 32).clamp(1, 8);
        if !(1..=most).contains(&planes) {
            let allowed = if most == 1 { "exactly 1 plane".into() } else { format!("1 to {most} planes") };
            return Err(format!("a board of size {size} takes {allowed}, not {planes}"));
        }
        Ok(Board { size, planes: planes as usize })
    }

    /// Every allowed board, the smallest first.
    pub fn all() -> impl Iterator<Item = Board> {
        SIZES.flat_map(|size| (1..).map_while(move |planes| Board::new(size, planes).ok()))
    }

    pub fn size(self) -> i32 {
        self.size
    }

    pub fn planes(self) -> usize {
        self.planes
    }

    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.size).contains(&cell.x) && (1..=self.size).contains(&cell.y)
    }

    /// Every cell, row by row from (1, 1).
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (1..=self.size).flat_map(move |y| (1..=self.size).map(move |x| Cell { x, y }))
    }

    /// Every placement of one plane that lies wholly on the board.
    pub fn placements(self) -> Vec<Plane> {
        self.cells()
            .flat_map(|head| Heading::ALL.map(|heading| Plane { head, heading }))
            .filter(|plane| plane.cells().into_iter().all(|cell| self.contains(cell)))
            .collect()
    }
}
