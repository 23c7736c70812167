//! What identifies a match, a game and a seat. A game's id and seeds follow from its key alone, so they
//! do not depend on when or where it is played.

use referee_common::text::slug;

/// The two matches of a pair. The pair's first name opens leg 1, and its second name opens leg 2.
pub const LEGS: [u32; 2] = [1, 2];

/// A player's position in one game, from 0. Seat 0 is the first mover.
/// The built-in games always have two players, and use `referee_games::Side` among themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(pub usize);

impl Seat {
    /// The seats of a game of this many players.
    pub fn all(players: usize) -> impl Iterator<Item = Seat> + Clone {
        (0..players).map(Seat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchKey {
    pub round: u32,
    /// Two indices into the manifest's contestants, the lower first.
    pub pair: [u32; 2],
    pub leg: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct GameKey<'a> {
    /// The two names in sorted order, unless [`GameKey::opened_by`] has swapped them.
    pub pair: [&'a str; 2],
    pub round: u32,
    pub leg: u32,
    /// From 1. The first mover alternates from game to game.
    pub game: u32,
}

impl<'a> GameKey<'a> {
    pub fn id(self) -> String {
        let [a, b] = self.pair;
        format!("{}.{}.r{}m{}g{}", slug(a.min(b)), slug(a.max(b)), self.round, self.leg, self.game)
    }

    /// Takes two things in the order of `pair`, and gives them in the order of the seats.
    pub fn in_seat_order<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self.leg % 2 == self.game % 2 { [a, b] } else { [b, a] }
    }

    /// The names, first mover first.
    pub fn seats(self) -> [&'a str; 2] {
        self.in_seat_order(self.pair)
    }

    /// The same game with `name` as its first mover.
    #[must_use]
    pub fn opened_by(self, name: &str) -> GameKey<'a> {
        if self.seats()[0] == name { self } else { GameKey { pair: [self.pair[1], self.pair[0]], ..self } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_the_released_ones() {
        let id = |pair| GameKey { pair, round: 1, leg: 2, game: 3 }.id();
        assert_eq!(id(["ada", "bo"]), "ada.bo.r1m2g3");
        assert_eq!(id(["Ada Ash", "李 雷"]), "Ada_Ash~de6704.李_雷~e53bfa.r1m2g3");
    }

    #[test]
    fn the_first_mover_alternates_and_a_chosen_one_keeps_the_id() {
        let key = |leg, game| GameKey { pair: ["ada", "bo"], round: 1, leg, game };
        let openers = [key(1, 1), key(1, 2), key(2, 1), key(2, 2)].map(|key| key.seats()[0]);
        assert_eq!(openers, ["ada", "bo", "bo", "ada"]);
        let chosen = key(1, 1).opened_by("bo");
        assert_eq!((chosen.seats(), chosen.id()), (["bo", "ada"], key(1, 1).id()));
    }
}
