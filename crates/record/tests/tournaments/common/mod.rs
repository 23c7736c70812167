//! Tournaments that are played in memory, between contestants whose results a function gives.
#![allow(dead_code)]

pub mod simulation;

use std::path::Path;

use referee_record::{
    BracketTerms, BuildLimits, Contestant, GameKey, GameKind, GameRecord, GameSummary, Json, JudgeTerms,
    Manifest, MatchKey, Move, Results, ScheduleKind, Scoring, Seed, Standings, StandingsRow,
};
use serde_json::json;

pub fn name(index: usize) -> String {
    format!("c{index:04}")
}

/// A judge's game of two, for contestants that [`name`] names.
pub fn manifest(contestants: usize, schedule: ScheduleKind, rounds: u32, seed: u64) -> Manifest {
    let terms = json!({
        "game": "pick15", "best_of": 1, "io": "files", "sandbox": true,
        "limits": {"time_ms": 1000, "first_turn_ms": 1000, "memory_mib": 64},
        "build_limits": BuildLimits::default(), "scoring": Scoring::default(),
    });
    let fields = json!({
        "format": 3, "name": "test", "referee": "0.1.0", "rules": terms, "rounds": rounds, "seed": "",
        "toolchains": {}, "skipped": [], "rejudges": [], "contestants": [],
    });
    let manifest = Manifest {
        contestants: (0..contestants)
            .map(|index| Contestant { name: name(index), ..Contestant::person() })
            .collect(),
        schedule,
        seed: Seed(seed.to_string()),
        ..serde_json::from_str(&fields.to_string()).unwrap()
    };
    with_players(manifest, 2)
}

pub fn with_players(mut manifest: Manifest, players: usize) -> Manifest {
    manifest.terms.game = GameKind::Judge(Box::new(JudgeTerms { players, ..JudgeTerms::default() }));
    manifest
}

/// Seeded in the order of the names, as far as `seeded`.
pub fn knockout(seeded: usize, top: Option<usize>) -> ScheduleKind {
    let seeding = (0..seeded).map(|index| vec![name(index)]).collect();
    ScheduleKind::Knockout(BracketTerms { seeding, top, extra_pairs: 3 })
}

/// How a game went.
pub struct Played {
    /// The judge's numbers, by seat.
    pub numbers: Vec<f64>,
    /// Games with equal values have the same moves.
    pub moves: u64,
}

pub fn play(manifest: Manifest, mut game: impl FnMut(&[usize], GameKey) -> Played) -> Results {
    let mut results = Results::without_games(Path::new(""), manifest);
    while results.unfinished_matches().next().is_some() {
        let games = next_games(&results, &mut game);
        results.add_games(games);
    }
    results
}

/// The next game of each unfinished match. `game` gets the contestants' indices by seat.
pub fn next_games(results: &Results, mut game: impl FnMut(&[usize], GameKey) -> Played) -> Vec<GameSummary> {
    let manifest = &results.manifest;
    let next = |key: MatchKey| {
        let key = results
            .schedule
            .seating(results.game_key(key, results.index.match_games(key).progress.played() + 1));
        let seats = key.seats();
        let Played { numbers, moves } =
            game(&Vec::from_iter(seats.iter().map(|name| manifest.index_of(name).unwrap())), key);
        let best =
            Vec::from_iter((0..seats.len()).filter(|&seat| numbers.iter().all(|&it| it <= numbers[seat])));
        let mut record = GameRecord {
            seats: seats.iter().map(|&name| name.into()).collect(),
            scores: numbers.iter().map(Json::of).collect(),
            winner: (best.len() == 1 && seats.len() > 1).then(|| seats[best[0]].into()),
            moves: vec![Move { text: moves.to_string(), ..Move::default() }],
            ..GameRecord::new(key)
        };
        manifest.set_versions(&mut record);
        GameSummary::new(manifest, 0, &record).unwrap()
    };
    results.unfinished_matches().map(next).collect()
}

/// The contestants' rows, in the order of their names.
pub fn rows(results: &Results) -> Vec<StandingsRow> {
    let mut rows = Standings::of(results).standings;
    rows.sort_by(|one, other| one.name.cmp(&other.name));
    rows
}
