//! The eight ways to turn and mirror a board. Each takes layouts to layouts.

use referee_games::planes::{Board, Cell, Heading, Plane, Shot};

#[derive(Clone, Copy)]
pub struct Symmetry {
    mirror_x: bool,
    mirror_y: bool,
    /// Exchange x and y, after mirroring.
    transpose: bool,
}

impl Symmetry {
    pub const COUNT: u8 = 8;

    /// Numbers wrap around at `COUNT`.
    pub fn numbered(number: u8) -> Symmetry {
        Symmetry { mirror_x: number & 1 != 0, mirror_y: number & 2 != 0, transpose: number & 4 != 0 }
    }

    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..Symmetry::COUNT).map(Symmetry::numbered)
    }

    pub fn plane(self, board: Board, plane: Plane) -> Plane {
        let cells = plane.cells().map(|cell| self.exchange(self.mirror(board, cell)));
        let mut images = Heading::ALL.into_iter().map(|heading| Plane { head: cells[0], heading });
        images
            .find(|image| image.cells().iter().all(|cell| cells.contains(cell)))
            .expect("it is a plane again")
    }

    pub fn apply(self, board: Board, shots: &[Shot]) -> Vec<Shot> {
        shots
            .iter()
            .map(|&shot| Shot { cell: self.exchange(self.mirror(board, shot.cell)), ..shot })
            .collect()
    }

    pub fn undo(self, board: Board, cell: Cell) -> Cell {
        self.mirror(board, self.exchange(cell))
    }

    fn mirror(self, board: Board, Cell { x, y }: Cell) -> Cell {
        let flip = |wanted, value| if wanted { board.size() + 1 - value } else { value };
        Cell { x: flip(self.mirror_x, x), y: flip(self.mirror_y, y) }
    }

    fn exchange(self, Cell { x, y }: Cell) -> Cell {
        if self.transpose { Cell { x: y, y: x } } else { Cell { x, y } }
    }
}
