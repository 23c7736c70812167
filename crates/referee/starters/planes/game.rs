//! A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::{fs, io};

type Cell = (i32, i32);

/// The answer to a shot is 0 for a miss, 1 for a hit and 2 for a head.
const HIT: i32 = 1;

/// Each direction's letter, and one step that way.
const STEPS: [(char, Cell); 4] = [('U', (0, 1)), ('D', (0, -1)), ('L', (-1, 0)), ('R', (1, 0))];

/// The cells of a plane, as steps back from its head and steps to the side.
const SHAPE: [(i32, i32); 10] =
    [(0, 0), (1, -2), (1, -1), (1, 0), (1, 1), (1, 2), (2, 0), (3, -1), (3, 0), (3, 1)];

#[derive(Clone, Copy)]
struct Plane {
    direction: char,
    /// Head first.
    cells: [Cell; 10],
}

/// IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
/// Try keeping those of `all_planes` that fit every answer, and shooting where most have their head.
fn shoot(size: i32, shots: &HashMap<Cell, i32>, random: &mut Random) -> Cell {
    let hit = |cell| shots.get(&cell) == Some(&HIT);
    let beside_hit = |&(x, y): &Cell| STEPS.iter().any(|(_, (dx, dy))| hit((x + dx, y + dy)));
    let fresh: Vec<Cell> = all_cells(size).filter(|cell| !shots.contains_key(cell)).collect();
    let promising: Vec<Cell> = fresh.iter().copied().filter(beside_hit).collect();
    random.pick(if promising.is_empty() { &fresh } else { &promising })
}

/// Starting afresh after an overlap keeps all layouts equally likely.
fn place(size: i32, count: usize, random: &mut Random) -> Vec<Plane> {
    let options = all_planes(size);
    let mut planes: Vec<Plane> = Vec::new();
    while planes.len() < count {
        let next = random.pick(&options);
        if planes.iter().flat_map(|plane| &plane.cells).any(|cell| next.cells.contains(cell)) {
            planes.clear();
        } else {
            planes.push(next);
        }
    }
    planes
}

fn all_cells(size: i32) -> impl Iterator<Item = Cell> {
    (1..=size).flat_map(move |x| (1..=size).map(move |y| (x, y)))
}

/// Every way to put one plane on the board.
fn all_planes(size: i32) -> Vec<Plane> {
    let mut planes = Vec::new();
    for (x, y) in all_cells(size) {
        for (direction, (dx, dy)) in STEPS {
            let cells = SHAPE.map(|(back, side)| (x - back * dx + side * dy, y - back * dy + side * dx));
            if cells.iter().all(|(x, y)| (1..=size).contains(x) && (1..=size).contains(y)) {
                planes.push(Plane { direction, cells });
            }
        }
    }
    planes
}

fn main() -> io::Result<()> {
    let input = fs::read_to_string("game.in")?;
    let mut numbers = input.split_whitespace().flat_map(str::parse::<i32>);
    let mut next = || numbers.next().expect("game.in is cut short");
    let (size, plane_count, shooting, shot_count) = (next(), next(), next(), next());
    let shots = (0..shot_count).map(|_| ((next(), next()), next())).collect();
    // The opponent's shots come next. This bot does not use them.

    let mut random = Random::new();
    let reply = if shooting == 1 {
        let (x, y) = shoot(size, &shots, &mut random);
        format!("{x} {y}\n")
    } else {
        let line = |Plane { direction, cells: [(x, y), ..] }| format!("{x} {y} {direction}\n");
        place(size, plane_count as usize, &mut random).into_iter().map(line).collect()
    };
    fs::write("game.out", reply)
}

/// SplitMix64, since the standard library has no generator.
struct Random(u64);

impl Random {
    fn new() -> Random {
        Random(RandomState::new().hash_one(0))
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        items[(z ^ (z >> 31)) as usize % items.len()]
    }
}
