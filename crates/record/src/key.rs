//! What identifies a match, a game and a seat. A game's id and seeds follow from its key alone, so they
//! do not depend on when or where it is played.

use referee_common::text::slug;

pub const MAX_PLAYERS: usize = 8;

/// One thing for each player of a game. With [`MAX_PLAYERS`] for the length, rustc 1.95 crashes on its users.
pub type PerPlayer<T> = tinyvec::ArrayVec<[T; 8]>;

/// The contestants who play a game together, as indices into the manifest's, from the lowest.
pub type ContestantSet = PerPlayer<u16>;

/// The matches of one table, which has one for each rotation of its seats. Of two players, the first
/// name opens leg 1, and the second opens leg 2.
pub fn legs(players: usize) -> std::ops::RangeInclusive<u32> {
    1..=players as u32
}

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
    pub table: ContestantSet,
    pub leg: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct GameKey<'a> {
    /// The names in sorted order, until the schedule has seated them. Then they are in the seats of leg 1.
    pub table: PerPlayer<&'a str>,
    pub round: u32,
    pub leg: u32,
    /// From 1. Between two players, the first mover alternates from game to game.
    pub game: u32,
}

impl<'a> GameKey<'a> {
    /// The first game of these players.
    pub fn first_of(names: &[&'a str]) -> GameKey<'a> {
        GameKey { table: names.iter().copied().collect(), round: 1, leg: 1, game: 1 }
    }

    pub fn id(self) -> String {
        let names = Vec::from_iter(self.sorted_names().into_iter().map(slug));
        format!("{}.r{}m{}g{}", names.join("."), self.round, self.leg, self.game)
    }

    /// How many times this table has played all its legs in this round. Only a knockout's tie plays them again.
    pub fn repetition(self) -> u32 {
        self.leg.saturating_sub(1) / self.table.len() as u32
    }

    pub fn sorted_names(self) -> PerPlayer<&'a str> {
        let mut names = self.table;
        names.sort_unstable();
        names
    }

    /// The position in `table` of whoever has this seat.
    pub fn position_at(self, seat: Seat) -> usize {
        let alternation = if self.table.len() == 2 { self.game.wrapping_sub(1) } else { 0 };
        (seat.0 + self.leg.wrapping_sub(1).wrapping_add(alternation) as usize) % self.table.len()
    }

    /// The names, by seat.
    pub fn seats(self) -> PerPlayer<&'a str> {
        Seat::all(self.table.len()).map(|seat| self.table[self.position_at(seat)]).collect()
    }

    /// The same game with these names in its seats.
    #[must_use]
    pub fn seated_as(self, seats: &[&'a str]) -> GameKey<'a> {
        let mut table = self.table;
        for (seat, name) in Seat::all(table.len()).zip(seats) {
            table[self.position_at(seat)] = name;
        }
        GameKey { table, ..self }
    }

    /// The same game with its seats rotated, so that `name` has seat 0.
    #[must_use]
    pub fn opened_by(self, name: &str) -> GameKey<'a> {
        let mut seats = self.seats();
        let seat = seats.iter().position(|&seated| seated == name).unwrap_or(0);
        seats.rotate_left(seat);
        self.seated_as(&seats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_the_released_ones() {
        let id = |pair: [&str; 2]| GameKey { leg: 2, game: 3, ..GameKey::first_of(&pair) }.id();
        assert_eq!(id(["ada", "bo"]), "ada.bo.r1m2g3");
        assert_eq!(id(["Ada Ash", "李 雷"]), "Ada_Ash~de6704.李_雷~e53bfa.r1m2g3");
    }

    #[test]
    fn the_first_mover_alternates_and_a_chosen_one_keeps_the_id() {
        let key = |leg, game| GameKey { leg, game, ..GameKey::first_of(&["ada", "bo"]) };
        let openers = [key(1, 1), key(1, 2), key(2, 1), key(2, 2)].map(|key| key.seats()[0]);
        assert_eq!(openers, ["ada", "bo", "bo", "ada"]);
        let chosen = key(1, 1).opened_by("bo");
        assert_eq!((&chosen.seats()[..], chosen.id()), (&["bo", "ada"][..], key(1, 1).id()));
    }

    #[test]
    fn a_larger_table_rotates_with_each_leg_and_not_within_one() {
        let key = |leg, game| GameKey { leg, game, ..GameKey::first_of(&["c", "a", "b"]) };
        assert_eq!(
            [key(1, 1), key(1, 2), key(2, 1), key(3, 1)].map(|key| key.seats().concat()),
            ["cab", "cab", "abc", "bca"]
        );
        assert_eq!(
            (key(2, 1).id(), key(2, 1).seated_as(&["b", "a", "c"]).seats().concat()),
            ("a.b.c.r1m2g1".into(), "bac".into())
        );
    }
}
