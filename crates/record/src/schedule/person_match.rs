//! The one match of `referee play`. It has no return match, and the person chooses who moves first.

use super::Schedule;
use crate::key::{GameKey, MatchKey};

pub struct PersonMatch {
    /// Who has seat 0 in the odd games, and in the even ones. The others follow in the order of their names.
    pub openers: [String; 2],
    pub players: usize,
}

impl PersonMatch {
    fn only_match(&self) -> MatchKey {
        MatchKey { round: 1, table: (0..self.players as u16).collect(), leg: 1 }
    }
}

impl Schedule for PersonMatch {
    fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        Box::new(std::iter::once(self.only_match()))
    }

    fn match_count(&self) -> u64 {
        1
    }

    fn contains(&self, key: MatchKey) -> bool {
        key == self.only_match()
    }

    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        key.opened_by(&self.openers[usize::from(key.game.is_multiple_of(2))])
    }

    fn allows_leaving(&self) -> bool {
        true
    }
}
