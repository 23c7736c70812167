//! The plane game among the built-in ones. Its variant is the size of the board and the number of planes.

use super::{Battle, Board};
use crate::{BuiltinGame, Game, GameType, Variant, words};

struct PlanesType;

crate::register!(PlanesType);

impl Board {
    pub fn game(self) -> BuiltinGame {
        BuiltinGame { kind: &PlanesType, variant: [self.size(), self.planes() as i32] }
    }

    /// `None` for another game.
    pub fn of(game: BuiltinGame) -> Option<Board> {
        let [size, planes] = game.variant;
        (game.kind.name() == PlanesType.name()).then(|| Board::new(size, planes).ok())?
    }
}

impl GameType for PlanesType {
    fn name(&self) -> &'static str {
        "planes"
    }

    fn start(&self, [size, planes]: Variant) -> Box<dyn Game> {
        Box::new(Battle::new(Board::new(size, planes).expect("the variant is that of a board")))
    }

    /// A placement, and a shot at every cell.
    fn most_moves(&self, [size, _]: Variant) -> f64 {
        f64::from(size * size + 1)
    }

    fn read_name(&self, name: &str) -> Option<Result<Variant, String>> {
        if name == self.name() {
            return Some(Ok(Board::CLASSIC.game().variant));
        }
        let (size, planes) = name.strip_prefix("planes-")?.split_once(['x', '×'])?;
        Some(Board::new(words::integer(size)?, words::integer(planes)?).map(|board| board.game().variant))
    }

    fn write_name(&self, [size, planes]: Variant) -> String {
        format!("planes-{size}x{planes}")
    }

    fn usage(&self) -> &'static str {
        "planes, planes-NxP (such as planes-11x2)"
    }

    fn best_of(&self) -> u32 {
        19
    }

    fn can_be_drawn(&self) -> bool {
        false
    }

    fn opens_in_secret(&self) -> bool {
        true
    }

    fn records_only_moves(&self) -> bool {
        true
    }
}
