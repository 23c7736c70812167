//! A tournament's seed, and the `REFEREE_SEED` that each program gets from it.

use rand::TryRngCore;
use referee_common::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::key::{GameKey, Seat};

/// These stand in for a seat's number. The judge of two players has the first number that is no seat's.
const JUDGE_OF_TWO: u32 = 2;
const JUDGE: u32 = u32::MAX;
const SEATING: u32 = u32::MAX - 1;
const TABLES: u32 = u32::MAX - 2;
const ALIAS: u32 = u32::MAX - 3;
const LOT: u32 = u32::MAX - 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seed(pub String);

impl Seed {
    /// For the trials before the first game. It is the same on every machine, so that all shards find the same.
    pub fn of_trials() -> Seed {
        Seed("trial".into())
    }

    /// 128 bits that nobody can guess.
    pub fn random() -> Result<Seed> {
        let mut bytes = [0; 16];
        rand::rngs::OsRng
            .try_fill_bytes(&mut bytes)
            .map_err(|error| Error::Machine(format!("cannot draw a seed: {error}")))?;
        Ok(Seed(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// Whether a bot could find it by trying seeds against its own `REFEREE_SEED`.
    pub fn is_guessable(&self) -> bool {
        self.0.len() < 20
    }

    /// The seed for a game with this salt.
    #[must_use]
    pub fn salted(&self, salt: &str) -> Seed {
        if salt.is_empty() { self.clone() } else { Seed(format!("{} {salt}", self.0)) }
    }

    /// For a name that hides a contestant's own.
    pub fn for_alias(&self, name: &str) -> u64 {
        self.derive(&[name], [0, 0, 0, ALIAS])
    }

    pub fn for_seat(&self, key: GameKey, seat: Seat) -> u64 {
        self.derive(&key.table, [key.round, key.leg, key.game, seat.0 as u32])
    }

    /// With `same_deal`, every match of a table gets the same seeds. A game of one player has the same
    /// for every contestant.
    pub fn for_judge(&self, key: GameKey, same_deal: bool) -> u64 {
        match key.table.len() {
            1 => self.for_judge_at_any_table(key),
            2 if !same_deal => self.derive(&key.table, [key.round, key.leg, key.game, JUDGE_OF_TWO]),
            _ => self.derive(&key.sorted_names(), [key.round, key.repetition(), key.game, JUDGE]),
        }
    }

    pub(crate) fn for_judge_at_any_table(&self, key: GameKey) -> u64 {
        self.derive(&[], [key.round, 0, key.game, JUDGE])
    }

    /// A table's players sit in the order of these numbers.
    pub(crate) fn for_seating(&self, key: GameKey, name: &str) -> u64 {
        self.derive(&[&key.sorted_names()[..], &[name]].concat(), [key.round, 0, 0, SEATING])
    }

    /// Where nothing else orders contestants in a round, these numbers do.
    pub(crate) fn lot(&self, name: &str, round: u32) -> u64 {
        self.derive(&[name], [round, 0, 0, LOT])
    }

    /// For drawing a sample of the tables.
    pub(crate) fn for_tables(&self) -> u64 {
        self.derive(&[], [0, 0, 0, TABLES])
    }

    /// A keyed hash, so that one program's seed tells nothing about another's.
    fn derive(&self, names: &[&str], numbers: [u32; 4]) -> u64 {
        let mut hasher =
            blake3::Hasher::new_keyed(&blake3::derive_key("referee game seeds 1", self.0.as_bytes()));
        for name in names {
            hasher.update(&(name.len() as u64).to_le_bytes()).update(name.as_bytes());
        }
        for number in numbers {
            hasher.update(&number.to_le_bytes());
        }
        let mut bytes = [0; 8];
        hasher.finalize_xof().fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }
}

/// The `REFEREE_MOVE_SEED` of a program with this `REFEREE_SEED`. `turn` is anything that tells its moves apart.
/// A `variation` other than 0 gives another seed, to see whether a program uses it.
pub fn move_seed(seed: u64, turn: &[u8], variation: u64) -> u64 {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&seed.to_le_bytes()).update(&variation.to_le_bytes()).update(turn);
    let mut bytes = [0; 8];
    hasher.finalize_xof().fill(&mut bytes);
    u64::from_le_bytes(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_the_released_ones() {
        let seed = Seed("judge-files".into());
        let key = GameKey { round: 2, leg: 2, ..GameKey::first_of(&["ada", "bo.b"]) };
        assert_eq!(seed.for_seat(key, Seat(0)), 12089956348058176150);
        assert_eq!(seed.for_seat(key, Seat(1)), 8321834317337246355);
        assert_eq!(seed.for_judge(key, false), 5481551529931524122);
    }
}
