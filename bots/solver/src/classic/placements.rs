//! Sets of the 48 placements of 7x1, and what a shot does to them.

use std::array::from_fn;

use referee_bots::planes::ace::table::LAYOUTS;
use referee_bots::planes::race::endgame::{Set, members};
use referee_bots::planes::race::layouts::Spot;
use referee_bots::planes::symmetry::Symmetry;
use referee_games::planes::{Answer, Board};

pub const BOARD: Board = Board::CLASSIC;
const COUNT: usize = 48;
pub const ALL: Set = (1 << COUNT) - 1;
pub const KINDS: usize = 8;

/// For each byte of a set, and each value of that byte: the images of its members.
type Images = [[Set; 256]; COUNT / 8];

pub struct Placements {
    /// Placements that a symmetry takes to each other are of one kind.
    pub kinds: [Set; KINDS],
    /// Of all placements, by spot.
    splits: Vec<Answers>,
    /// By symmetry.
    images: Vec<Images>,
}

/// All placements, sorted by their answer to one shot.
struct Answers {
    misses: Set,
    hits: Set,
    heads: Set,
}

/// What a shot does to a set of placements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effect {
    /// Those whose head it finds.
    pub heads: Set,
    /// What a miss and a hit leave, each as the least of its images, the lesser first.
    pub left: [Set; 2],
}

impl Placements {
    pub fn new() -> Placements {
        let those =
            |test: &dyn Fn(usize) -> bool| members(ALL).filter(|&it| test(it)).map(|it| 1 << it).sum();
        let split = |spot: Spot| {
            let [misses, hits, heads] =
                Answer::ALL.map(|answer| those(&|it| LAYOUTS.answer(&LAYOUTS.all[it], spot) == answer));
            Answers { misses, hits, heads }
        };
        let planes = Vec::from_iter(LAYOUTS.all.iter().map(|&it| LAYOUTS.layout(it).planes()[0]));
        let images_under = |symmetry: Symmetry| {
            let image = |&plane| those(&|it| planes[it] == symmetry.plane(BOARD, plane));
            let images = Vec::from_iter(planes.iter().map(image));
            from_fn(|byte| from_fn(|value| members((value as Set) << (8 * byte)).map(|it| images[it]).sum()))
        };
        Placements {
            kinds: from_fn(|kind| those(&|it| usize::from(LAYOUTS.all[it].kind) == kind)),
            splits: (0..BOARD.cells().count() as Spot).map(split).collect(),
            images: Symmetry::all().map(images_under).collect(),
        }
    }

    pub fn effect(&self, set: Set, spot: Spot) -> Effect {
        let all = &self.splits[usize::from(spot)];
        let [one, other] = [all.misses, all.hits].map(|part| self.least_image(part & set));
        Effect { heads: all.heads & set, left: [one.min(other), one.max(other)] }
    }

    /// Of every shot that can find a head or tell something. Any other only loses a turn.
    pub fn effects(&self, set: Set) -> Vec<Effect> {
        let is_useful = |all: &Answers| all.misses & set != set && all.hits & set != set;
        let spots = (0..).zip(&self.splits).filter(|(_, all)| is_useful(all)).map(|(spot, _)| spot);
        let mut effects = Vec::from_iter(spots.map(|spot| self.effect(set, spot)));
        effects.sort_unstable();
        effects.dedup();
        effects
    }

    pub fn least_image(&self, set: Set) -> Set {
        let image = |by_byte: &Images| {
            by_byte.iter().zip(set.to_le_bytes()).map(|(images, value)| images[usize::from(value)]).sum()
        };
        self.images.iter().map(image).fold(set, Set::min)
    }
}
