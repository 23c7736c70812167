//! Manifests and games for this crate's tests.

use serde_json::json;

use crate::{Contestant, GameKey, GameRecord, Manifest, MatchKey};

/// One round of pick-15 between these contestants, who are in sorted order.
pub fn manifest(names: &[&str]) -> Manifest {
    let terms = json!({
        "game": "pick15", "best_of": 1, "io": "files", "sandbox": true,
        "limits": {"time_ms": 1000, "first_turn_ms": 1000, "memory_mib": 64},
        "build_limits": crate::BuildLimits::default(), "scoring": crate::Scoring::default(),
    });
    let manifest = json!({
        "format": 1, "name": "test", "referee": "0.1.0", "rules": terms, "rounds": 1, "seed": "1",
        "toolchains": {}, "skipped": [], "rejudges": [],
        "contestants": Vec::from_iter(names.iter().map(|name| Contestant { name: name.to_string(), ..Contestant::person() })),
    });
    serde_json::from_str(&manifest.to_string()).unwrap()
}

pub fn game(manifest: &Manifest, key: MatchKey, number: u32, winner: &str) -> GameRecord {
    let key = GameKey { table: manifest.names(key), round: key.round, leg: key.leg, game: number };
    let mut game = GameRecord { winner: Some(winner.into()), ..GameRecord::new(key) };
    manifest.set_versions(&mut game);
    game
}
