//! The numbers that a judge gives about a seat's game, such as the depth of its searches.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::json::Json;

/// One seat's, in one game, as the judge wrote them.
pub type GameStats = BTreeMap<String, Json>;

/// The most names in one game, and among the means of one contestant.
const MAX_NAMES: usize = 32;
const MAX_NAME_BYTES: usize = 64;
const MAX_VALUE: f64 = 1e18;

/// Leaves out what is not a number, and what passes the limits.
pub fn read_stats(object: &Json) -> GameStats {
    let is_kept = |(name, value): &(String, Json)| {
        name.len() <= MAX_NAME_BYTES && value.number().is_some_and(|number| number.abs() <= MAX_VALUE)
    };
    object.fields().unwrap_or_default().into_iter().filter(is_kept).take(MAX_NAMES).collect()
}

/// The mean of each number, over the games that have it.
#[derive(Clone, Default)]
pub struct StatMeans(BTreeMap<String, StatTotal>);

#[derive(Clone, Copy, Default)]
struct StatTotal {
    sum: f64,
    games: u32,
}

impl StatTotal {
    /// To nine decimals, and to at most twelve digits. JSON gives such a number back exactly.
    fn mean(self) -> f64 {
        let mean = (self.sum / f64::from(self.games) * 1e9).round() / 1e9;
        format!("{mean:.11e}").parse().unwrap_or(mean)
    }
}

impl StatMeans {
    pub fn add(&mut self, game: &GameStats) {
        for (name, value) in game {
            let has_room = self.0.len() < MAX_NAMES || self.0.contains_key(name);
            if let Some(number) = value.number().filter(|_| has_room) {
                let total = self.0.entry(name.clone()).or_default();
                total.sum += number;
                total.games += 1;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn means(&self) -> BTreeMap<&str, f64> {
        self.0.iter().map(|(name, total)| (name.as_str(), total.mean())).collect()
    }
}

impl Serialize for StatMeans {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.means().serialize(serializer)
    }
}
