//! One side's hidden planes: reading, listing and drawing them at random.

use std::fmt;

use rand::Rng;

use super::{Answer, Board, Cell, Heading, Plane};
use crate::{Foul, words};

/// The right number of planes, all on the board and sharing no cell. They are kept sorted, so equal
/// layouts compare equal. Displayed as its `game.out`, without the last newline.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout(Vec<Plane>);

impl Layout {
    pub fn new(board: Board, mut planes: Vec<Plane>) -> Result<Layout, Foul> {
        if planes.len() != board.planes() {
            let heads: Vec<String> = planes.iter().take(9).map(|plane| plane.head.to_string()).collect();
            return Err(Foul::Malformed(format!(
                "placed {} where this board takes {}; the heads were at {}",
                if planes.len() == 1 { "1 plane".into() } else { format!("{} planes", planes.len()) },
                board.planes(),
                heads.join(" ")
            )));
        }
        for (i, plane) in planes.iter().enumerate() {
            if let Some(cell) = plane.cells().into_iter().find(|&cell| !board.contains(cell)) {
                return Err(Foul::Illegal(format!("placed {plane}, which leaves the board at {cell}")));
            }
            if let Some((other, cell)) = planes[..i].iter().find_map(|p| Some((p, p.overlap(*plane)?))) {
                return Err(Foul::Illegal(format!("placed {other} and {plane}, which overlap at {cell}")));
            }
        }
        planes.sort();
        Ok(Layout(planes))
    }

    /// Reads a `game.out`.
    pub fn parse(board: Board, reply: &str) -> Result<Layout, Foul> {
        let malformed = || {
            Foul::Malformed(format!(
                "wrote {}; a placement is one line \"x y direction\" for each plane, and this board takes {}",
                words::quote(reply),
                board.planes()
            ))
        };
        let plane = |line: &[&str]| {
            let [x, y, direction] = line else { return Err(malformed()) };
            let (x, y) = words::integer(x).zip(words::integer(y)).ok_or_else(malformed)?;
            let head = Cell { x, y };
            let heading = Heading::parse(direction).ok_or_else(|| {
                let direction = words::quote(direction);
                Foul::Malformed(format!(
                    "gave the plane at {head} the direction {direction}; use U, D, L or R"
                ))
            })?;
            Ok(Plane { head, heading })
        };
        let all: Vec<&str> = reply.split_whitespace().collect();
        if all.is_empty() {
            return Err(malformed());
        }
        Layout::new(board, all.chunks(3).map(plane).collect::<Result<_, _>>()?)
    }

    /// Uniform over all layouts.
    pub fn random(board: Board, rng: &mut impl Rng) -> Layout {
        let placements = board.placements();
        Layout::drawn(board, || placements[rng.random_range(0..placements.len() as u32) as usize])
    }

    /// `draw` gives placements on the board. Any overlap throws the whole draw away, not just the last plane, so a
    /// layout's chance follows the product of its planes' chances.
    pub fn drawn(board: Board, mut draw: impl FnMut() -> Plane) -> Layout {
        let mut planes: Vec<Plane> = Vec::new();
        while planes.len() < board.planes() {
            let next = draw();
            if planes.iter().any(|plane| plane.overlap(next).is_some()) {
                planes.clear();
            } else {
                planes.push(next);
            }
        }
        planes.sort();
        Layout(planes)
    }

    pub fn planes(&self) -> &[Plane] {
        &self.0
    }

    pub fn answer(&self, cell: Cell) -> Answer {
        match self.0.iter().find(|plane| plane.cells().contains(&cell)) {
            Some(plane) if plane.head == cell => Answer::Head,
            Some(_) => Answer::Hit,
            None => Answer::Miss,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Plane::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl Board {
    /// Every layout, once each. Lazy, since a large board has far too many to list.
    pub fn layouts(self) -> impl Iterator<Item = Layout> {
        let mut placements = self.placements();
        placements.sort();
        let mut chosen: Vec<usize> = Vec::new();
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let fits =
                    |&i: &usize| chosen.iter().all(|&c| placements[c].overlap(placements[i]).is_none());
                let Some(found) = (next..placements.len()).find(fits) else {
                    next = chosen.pop()? + 1;
                    continue;
                };
                next = found + 1;
                if chosen.len() + 1 == self.planes() {
                    return Some(Layout(chosen.iter().chain([&found]).map(|&i| placements[i]).collect()));
                }
                chosen.push(found);
            }
        })
    }
}
