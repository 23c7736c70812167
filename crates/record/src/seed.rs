//! A tournament's seed, and the `REFEREE_SEED` that each program gets from it.

use rand::TryRngCore;
use referee_common::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::key::{GameKey, Seat};

/// Stands in for a seat's number in the judge's seed.
const JUDGE: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seed(pub String);

impl Seed {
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

    pub fn for_seat(&self, key: GameKey, seat: Seat) -> u64 {
        self.derive(key, seat.0 as u32)
    }

    pub fn for_judge(&self, key: GameKey) -> u64 {
        self.derive(key, JUDGE)
    }

    /// A keyed hash, so that one program's seed tells nothing about another's.
    fn derive(&self, key: GameKey, role: u32) -> u64 {
        let mut hasher =
            blake3::Hasher::new_keyed(&blake3::derive_key("referee game seeds 1", self.0.as_bytes()));
        for name in key.pair {
            hasher.update(&(name.len() as u64).to_le_bytes()).update(name.as_bytes());
        }
        for number in [key.round, key.leg, key.game, role] {
            hasher.update(&number.to_le_bytes());
        }
        let mut bytes = [0; 8];
        hasher.finalize_xof().fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_the_released_ones() {
        let (seed, key) =
            (Seed("judge-files".into()), GameKey { pair: ["ada", "bo.b"], round: 2, leg: 2, game: 1 });
        assert_eq!(seed.for_seat(key, Seat(0)), 12089956348058176150);
        assert_eq!(seed.for_seat(key, Seat(1)), 8321834317337246355);
        assert_eq!(seed.for_judge(key), 5481551529931524122);
    }
}
