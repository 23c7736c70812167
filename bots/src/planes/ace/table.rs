//! A mixed strategy for 7x1, and the text that it is kept in.
//!
//! Each line is a kind, a weight and a choice. `hide` has a placement. `first` and `second` have a hunt for that seat:
//! a shot such as `34/45`, the hunt after a miss, and the hunt after a hit, where `-` cannot happen. That shot is at
//! (3, 4), or at (4, 5) if it is the last. Each choice stands for its eight images, which are equally likely.

use std::collections::BTreeMap;
use std::fmt;

use referee_games::Side;
use referee_games::planes::{Answer, Board, Cell, Layout, Plane, Shot};

use crate::planes::symmetry::Symmetry;

const BOARD: Board = Board::CLASSIC;
const SEATS: [&str; 2] = ["first", "second"];

/// Where it hides and how it hunts are drawn apart, so its shots say nothing of its plane.
#[derive(Default)]
pub struct MixedStrategy {
    /// One for both seats: a bot that is to place is not told who shoots first.
    pub hiding: Vec<Weighted<Plane>>,
    /// By seat.
    pub hunts: [Vec<Weighted<HuntTree>>; 2],
}

#[derive(Clone)]
pub struct Weighted<T> {
    pub weight: u32,
    pub choice: T,
}

/// A shot, and how the hunt goes on unless it finds the head.
#[derive(Clone)]
pub struct HuntTree {
    pub cell: Cell,
    /// It is shot instead if the opponent knows where our head is, since there will be no other shot.
    pub last_cell: Cell,
    pub after_miss: Option<Box<HuntTree>>,
    pub after_hit: Option<Box<HuntTree>>,
}

impl MixedStrategy {
    /// The strategy of `plane-ace`.
    pub fn shipped() -> MixedStrategy {
        MixedStrategy::parse(include_str!("../../../books/ace-7x1.txt"))
            .expect("the table is as `Display` wrote it")
    }

    fn parse(text: &str) -> Option<MixedStrategy> {
        let mut table = MixedStrategy::default();
        for line in text.lines() {
            let mut parts = line.splitn(3, ' ');
            let kind = parts.next()?;
            let weight = parts.next()?.parse().ok()?;
            let choice = parts.next()?;
            match SEATS.iter().position(|&seat| seat == kind) {
                Some(seat) => table.hunts[seat]
                    .push(Weighted { weight, choice: *HuntTree::parse(&mut choice.split(' '))? }),
                None if kind != "hide" => return None,
                None => {
                    let choice = Layout::parse(BOARD, choice).ok()?.planes()[0];
                    table.hiding.push(Weighted { weight, choice });
                }
            }
        }
        Some(table)
    }

    /// A placement may be listed several times.
    pub fn placements(&self) -> Vec<Weighted<Plane>> {
        let images = |&Weighted { weight, choice }| {
            Symmetry::all().map(move |symmetry| Weighted { weight, choice: symmetry.plane(BOARD, choice) })
        };
        self.hiding.iter().flat_map(images).collect()
    }

    /// The next shot of each hunt that has fired these so far. To draw from them at every move is the same as to
    /// draw one hunt for the game.
    pub fn next_shots(&self, seat: Side, shots: &[Shot], is_last: bool) -> Vec<Weighted<Cell>> {
        let mut next = Vec::new();
        for symmetry in Symmetry::all() {
            let shots = symmetry.apply(BOARD, shots);
            for Weighted { weight, choice: hunt } in &self.hunts[seat.index()] {
                if let Some(rest) = hunt.after(&shots) {
                    let cell = if is_last { rest.last_cell } else { rest.cell };
                    next.push(Weighted { weight: *weight, choice: symmetry.undo(BOARD, cell) });
                }
            }
        }
        next
    }

    /// The chance of each number of shots, if none is a last one.
    pub fn hunt_lengths(&self, layout: &Layout, seat: Side) -> BTreeMap<usize, f64> {
        let hunts = &self.hunts[seat.index()];
        let total = f64::from(Symmetry::COUNT) * f64::from(hunts.iter().map(|it| it.weight).sum::<u32>());
        let mut lengths = BTreeMap::new();
        for symmetry in Symmetry::all() {
            let shot = |cell| Shot { cell, answer: layout.answer(symmetry.undo(BOARD, cell)) };
            for Weighted { weight, choice } in hunts {
                let length =
                    std::iter::successors(Some(choice), |hunt| hunt.after(&[shot(hunt.cell)])).count();
                *lengths.entry(length).or_default() += f64::from(*weight) / total;
            }
        }
        lengths
    }
}

impl HuntTree {
    /// `None` if these are not its shots, or if it is over.
    pub fn after(&self, shots: &[Shot]) -> Option<&HuntTree> {
        shots.iter().try_fold(self, |hunt, shot| match shot.answer {
            _ if shot.cell != hunt.cell => None,
            Answer::Miss => hunt.after_miss.as_deref(),
            Answer::Hit => hunt.after_hit.as_deref(),
            Answer::Head => None,
        })
    }

    fn parse<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Box<HuntTree>> {
        let cell = |word: &str| word.parse().ok().map(|digits: i32| Cell { x: digits / 10, y: digits % 10 });
        let (usual, last) = words.next()?.split_once('/')?;
        Some(Box::new(HuntTree {
            cell: cell(usual)?,
            last_cell: cell(last)?,
            after_miss: HuntTree::parse(words),
            after_hit: HuntTree::parse(words),
        }))
    }
}

impl fmt::Display for MixedStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Weighted { weight, choice } in &self.hiding {
            writeln!(f, "hide {weight} {choice}")?;
        }
        for (seat, hunts) in SEATS.iter().zip(&self.hunts) {
            for Weighted { weight, choice } in hunts {
                writeln!(f, "{seat} {weight} {choice}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for HuntTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/{}{}", self.cell.x, self.cell.y, self.last_cell.x, self.last_cell.y)?;
        [&self.after_miss, &self.after_hit].into_iter().try_for_each(|rest| match rest {
            Some(hunt) => write!(f, " {hunt}"),
            None => f.write_str(" -"),
        })
    }
}
