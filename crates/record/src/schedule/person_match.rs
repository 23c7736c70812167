//! The one match of `referee play`. It has no return match, and the person chooses who moves first.

use super::Schedule;
use crate::index::GameIndex;
use crate::key::{GameKey, MatchKey};

fn only_match() -> MatchKey {
    MatchKey { round: 1, table: (0..2).collect(), leg: 1 }
}

pub struct PersonMatch {
    /// The first movers of the odd games and of the even ones.
    pub openers: [String; 2],
}

impl Schedule for PersonMatch {
    fn matches<'a>(&'a self, _: &'a GameIndex) -> Box<dyn Iterator<Item = MatchKey> + Send + 'a> {
        Box::new(std::iter::once(only_match()))
    }

    fn match_count(&self, _: &GameIndex) -> u64 {
        1
    }

    fn contains(&self, _: &GameIndex, key: MatchKey) -> bool {
        key == only_match()
    }

    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        key.opened_by(&self.openers[usize::from(key.game.is_multiple_of(2))])
    }

    fn allows_leaving(&self) -> bool {
        true
    }
}
