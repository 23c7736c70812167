//! The 48 placements of 7x1, and sets of them.

use referee_games::planes::{Answer, Board, Cell, Plane};

use referee_bots::planes::symmetry::Symmetry;

pub const BOARD: Board = Board::CLASSIC;
pub const COUNT: usize = 48;
pub const KINDS: usize = 8;

/// One bit for each placement, by its place in [`AllPlacements::planes`].
pub type PlacementSet = u64;
pub const ALL: PlacementSet = (1 << COUNT) - 1;

pub struct AllPlacements {
    pub planes: Vec<Plane>,
    /// Placements that a symmetry takes to each other are of one kind.
    pub kinds: Vec<PlacementSet>,
    cells: Vec<Split>,
    /// For each symmetry, each byte of a set and each value of that byte: the images of its members.
    images: Vec<[[PlacementSet; 256]; COUNT / 8]>,
}

/// A set of placements, sorted by their answer to one shot.
#[derive(Clone, Copy)]
pub struct Split {
    pub cell: Cell,
    pub misses: PlacementSet,
    pub hits: PlacementSet,
    pub heads: PlacementSet,
}

impl AllPlacements {
    pub fn new() -> AllPlacements {
        let planes = BOARD.placements();
        let those = |test: &dyn Fn(Plane) -> bool| -> PlacementSet {
            (0..COUNT).filter(|&number| test(planes[number])).map(|number| 1 << number).sum()
        };
        let split = |cell| {
            let heads = those(&|plane| plane.head == cell);
            let covering = those(&|it| it.cells().contains(&cell));
            Split { cell, misses: ALL & !covering, hits: covering & !heads, heads }
        };
        let images_under = |symmetry: Symmetry| {
            let image = |number: usize| those(&|plane| plane == symmetry.plane(BOARD, planes[number]));
            std::array::from_fn(|byte| {
                std::array::from_fn(|value| members((value as u64) << (8 * byte)).map(image).sum())
            })
        };
        let kind = |&plane: &Plane| those(&|other| Symmetry::all().any(|it| it.plane(BOARD, plane) == other));
        let mut kinds = Vec::from_iter(planes.iter().map(kind));
        kinds.sort_unstable();
        kinds.dedup();
        let cells = BOARD.cells().map(split).collect();
        let images = Symmetry::all().map(images_under).collect();
        AllPlacements { planes, kinds, cells, images }
    }

    /// The first placement of a set.
    pub fn one_of(&self, set: PlacementSet) -> Plane {
        self.planes[set.trailing_zeros() as usize]
    }

    pub fn answering(&self, cell: Cell, answer: Answer) -> PlacementSet {
        let split = self.cells.iter().find(|split| split.cell == cell).expect("it is on the board");
        [split.misses, split.hits, split.heads][answer as usize]
    }

    /// Every shot that can find a head or tell something. Any other only loses a turn.
    pub fn splits(&self, set: PlacementSet) -> impl Iterator<Item = Split> {
        let within = move |all: &Split| Split {
            cell: all.cell,
            misses: all.misses & set,
            hits: all.hits & set,
            heads: all.heads & set,
        };
        self.cells.iter().map(within).filter(move |split| split.misses != set && split.hits != set)
    }

    /// The least of a set's images, which stands for them all.
    pub fn canonical(&self, set: PlacementSet) -> PlacementSet {
        let image = |by_byte: &[[PlacementSet; 256]; COUNT / 8]| {
            by_byte.iter().zip(set.to_le_bytes()).map(|(images, value)| images[usize::from(value)]).sum()
        };
        self.images.iter().map(image).fold(set, u64::min)
    }
}

pub fn members(mut set: PlacementSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
