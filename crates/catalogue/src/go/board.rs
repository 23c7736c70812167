//! The rules of Go: area scoring, no suicide, and positional superko.

use std::collections::{BTreeSet, HashSet};

pub const SIZES: [usize; 3] = [9, 13, 19];
pub const KOMI: f64 = 7.5;
/// The names of the columns, which have no I.
pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

/// The size of the board in a name such as `go-9`.
pub fn size_of(game_name: &str) -> Option<usize> {
    game_name.strip_prefix("go-")?.parse().ok().filter(|size| SIZES.contains(size))
}

/// As a number, it is the seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    Black,
    White,
}

impl Stone {
    pub const BOTH: [Stone; 2] = [Stone::Black, Stone::White];

    pub fn other(self) -> Stone {
        Stone::BOTH[1 - self as usize]
    }

    pub fn letter(self) -> char {
        ['B', 'W'][self as usize]
    }
}

/// Both count from 0, at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub column: usize,
    pub row: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GoBoard {
    pub size: usize,
    /// Row by row.
    stones: Vec<Option<Stone>>,
}

pub struct GoGame {
    pub board: GoBoard,
    earlier: HashSet<GoBoard>,
}

impl GoBoard {
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| Point { column: index % size, row: index / size })
    }

    pub fn at(&self, point: Point) -> Option<Stone> {
        self.stones[self.index(point)]
    }

    fn index(&self, point: Point) -> usize {
        point.row * self.size + point.column
    }

    fn set(&mut self, point: Point, stone: Option<Stone>) {
        let index = self.index(point);
        self.stones[index] = stone;
    }

    fn neighbours(&self, Point { column, row }: Point) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        let around = [
            Point { column: column.wrapping_sub(1), row },
            Point { column: column + 1, row },
            Point { column, row: row.wrapping_sub(1) },
            Point { column, row: row + 1 },
        ];
        around.into_iter().filter(move |point| point.column < size && point.row < size)
    }

    /// The points that are joined to `start` and hold the same, unless one of them is next to `forbidden`.
    fn region_not_touching(&self, start: Point, forbidden: Option<Stone>) -> Option<Vec<Point>> {
        let mut region = vec![start];
        let mut is_seen = vec![false; self.stones.len()];
        is_seen[self.index(start)] = true;
        let mut done = 0;
        while let Some(&point) = region.get(done) {
            done += 1;
            for next in self.neighbours(point) {
                if self.at(next) == forbidden {
                    return None;
                } else if self.at(next) == self.at(start)
                    && !std::mem::replace(&mut is_seen[self.index(next)], true)
                {
                    region.push(next);
                }
            }
        }
        Some(region)
    }

    fn group_without_liberties(&self, stone: Point) -> Option<Vec<Point>> {
        self.region_not_touching(stone, None)
    }

    pub fn without(&self, dead: &BTreeSet<Point>) -> GoBoard {
        let mut board = self.clone();
        for &point in dead {
            board.set(point, None);
        }
        board
    }

    /// Whose area a point is in: that of its stone, or of the only colour that its empty region touches.
    pub fn owner(&self, point: Point) -> Option<Stone> {
        let encloses = |stone: Stone| self.region_not_touching(point, Some(stone.other())).is_some();
        self.at(point).or_else(|| match Stone::BOTH.map(encloses) {
            [true, false] => Some(Stone::Black),
            [false, true] => Some(Stone::White),
            _ => None,
        })
    }

    /// Black's and White's, with the komi.
    pub fn scores(&self) -> [f64; 2] {
        let mut scores = [0.0, KOMI];
        for owner in self.points().filter_map(|point| self.owner(point)) {
            scores[owner as usize] += 1.0;
        }
        scores
    }

    /// Such as `D4`.
    pub fn vertex(&self, point: Point) -> String {
        format!("{}{}", &COLUMNS[point.column..=point.column], self.size - point.row)
    }

    pub fn read_vertex(&self, text: &str) -> Option<Point> {
        let (letter, number) = text.split_at_checked(1)?;
        let column = COLUMNS[..self.size].find(&letter.to_ascii_uppercase())?;
        let number = number.parse().ok().filter(|number| (1..=self.size).contains(number))?;
        Some(Point { column, row: self.size - number })
    }
}

impl GoGame {
    pub fn new(size: usize) -> GoGame {
        let board = GoBoard { size, stones: vec![None; size * size] };
        GoGame { earlier: HashSet::from([board.clone()]), board }
    }

    /// The board after a move. The error follows "which".
    pub fn after(&self, stone: Stone, point: Point) -> Result<GoBoard, &'static str> {
        if self.board.at(point).is_some() {
            return Err("is occupied");
        }
        let mut board = self.board.clone();
        board.set(point, Some(stone));
        for next in self.board.neighbours(point) {
            if board.at(next) == Some(stone.other()) {
                for captured in board.group_without_liberties(next).unwrap_or_default() {
                    board.set(captured, None);
                }
            }
        }
        if board.group_without_liberties(point).is_some() {
            Err("is suicide")
        } else if self.earlier.contains(&board) {
            Err("repeats an earlier position (positional superko)")
        } else {
            Ok(board)
        }
    }

    pub fn play(&mut self, stone: Stone, point: Point) -> Result<(), &'static str> {
        self.board = self.after(stone, point)?;
        self.earlier.insert(self.board.clone());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a colour and a vertex, such as `BA1`. All but the last must be legal.
    fn play(moves: &str) -> (GoGame, Result<(), &'static str>) {
        let mut game = GoGame::new(9);
        let mut outcome = Ok(());
        for word in moves.split(' ') {
            assert_eq!(outcome, Ok(()), "before {word}");
            let stone = if word.starts_with('B') { Stone::Black } else { Stone::White };
            outcome = game.play(stone, game.board.read_vertex(&word[1..]).unwrap());
        }
        (game, outcome)
    }

    #[test]
    fn a_move_without_liberties_is_legal_only_if_it_captures() {
        assert_eq!(play("BA2 BB1 WA1").1, Err("is suicide"));
        assert_eq!(play("WA1 BA2 BB2 BC1 WB1").1, Err("is suicide"));
        assert_eq!(play("BA2 BB1 WB2 WC1 WA1").1, Ok(()));
        assert_eq!(play("BA2 WA2").1, Err("is occupied"));
    }

    #[test]
    fn no_position_may_return_however_long_ago_it_stood() {
        let superko = Err("repeats an earlier position (positional superko)");
        assert_eq!(play("BA2 BB1 WB2 WC1 WA1 BB1").1, superko);
        assert_eq!(play("BA2 BB1 WB2 WC1 WA1 BJ9 BB1").1, Ok(()));
        // White takes two stones, and Black takes one back. No rule of simple ko forbids that.
        assert_eq!(play("WA2 WB2 BC2 BD1 BB1 BA1 WC1 BB1").1, superko);
    }

    #[test]
    fn area_counts_stones_and_the_empty_points_that_only_one_colour_reaches() {
        assert_eq!(GoGame::new(9).board.scores(), [0.0, KOMI]);
        let (game, _) = play("BA2 BB2 BB1 WJ9");
        assert_eq!(game.board.scores(), [4.0, 1.0 + KOMI]);
        let dead = BTreeSet::from([game.board.read_vertex("j9").unwrap()]);
        assert_eq!(game.board.without(&dead).scores(), [81.0, KOMI]);
        assert_eq!(["I5", "K1", "A0", "A10", "é1", ""].map(|text| game.board.read_vertex(text)), [None; 6]);
    }
}
