//! A share of a tournament's tables, for one machine to play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// The one of `count` shards that plays this table. It follows from the names alone, so a late entry moves no game.
    pub fn of(names: &[&str], count: u32) -> Shard {
        let mut hasher = blake3::Hasher::new();
        for (position, name) in (1..).zip(names) {
            if position < names.len() {
                hasher.update(&(name.len() as u64).to_le_bytes());
            }
            hasher.update(name.as_bytes());
        }
        let mut bytes = [0; 8];
        hasher.finalize_xof().fill(&mut bytes);
        Shard { index: 1 + (u64::from_le_bytes(bytes) % u64::from(count.max(1))) as u32, count }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parsed =
            text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = parsed.map(|(index, count)| Shard { index, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 100_000)
            .ok_or("write I/N, with I from 1 to N and N up to 100000, such as 1/4")
    }
}

/// As it stands in a folder's name.
impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-of-{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_fall_into_the_released_shards() {
        let pairs =
            [["ada", "bo"], ["dee", "李 雷"], ["ada", "cy"], ["cy", "dee"], ["ada", "dee"], ["bo", "cy"]];
        assert_eq!(pairs.map(|pair| Shard::of(&pair, 3).index), [1, 1, 2, 2, 3, 3]);
    }
}
