//! What the page says of the tournament and its contestants, apart from the games.

use referee_games::BuiltinGame;
use referee_record::{
    Contestant, GameRecord, Manifest, MoveLimits, Results, Role, Standings, StandingsRow, Usage, warnings,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::views::pages::board_json;

/// What one contestant's moves took, forfeited ones included.
#[derive(Clone, Default, Serialize)]
pub struct UsageTotals {
    moves: u64,
    total_ms: f64,
    /// Among its first moves of a game, which may have a limit of their own.
    first_peak_ms: f64,
    /// Among the others.
    later_peak_ms: f64,
    peak_kib: u64,
}

impl UsageTotals {
    pub fn add(&mut self, game: &GameRecord, name: &str) {
        // A person's moves are not measured.
        let measured = game.usage_of(name).enumerate().filter(|&(_, usage)| usage != Usage::default());
        for (number, Usage { time_ms, memory_kib }) in measured {
            let peak_ms = if number == 0 { &mut self.first_peak_ms } else { &mut self.later_peak_ms };
            *peak_ms = peak_ms.max(time_ms);
            self.moves += 1;
            self.total_ms += time_ms;
            self.peak_kib = self.peak_kib.max(memory_kib);
        }
    }
}

/// `usage` is in the order of the standings.
pub fn summary(results: &Results, standings: &Standings, usage: &[UsageTotals]) -> Value {
    let (manifest, terms) = (&results.manifest, &results.manifest.terms);
    let board = match terms.game.builtin() {
        Some(BuiltinGame::Planes(board)) => board_json(board),
        _ => Value::Null,
    };
    let contestants = standings.standings.iter().zip(usage).filter_map(|(row, usage)| {
        Some(contestant(results, &manifest.contestants[manifest.index_of(&row.name)?], row, usage))
    });
    let rejudges = manifest
        .rejudges
        .iter()
        .map(|rejudge| json!({"name": rejudge.name, "time": rejudge.time, "reason": rejudge.reason}));
    json!({
        "name": manifest.name,
        "game": manifest.game_title(),
        "board": board,
        "judged": terms.game.judge().is_some(),
        "players": terms.game.players(),
        "sampled": results.schedule.is_sample(),
        "complete": standings.complete,
        "games": standings.games,
        "moves": standings.moves,
        "rounds": manifest.rounds,
        "best_of": terms.best_of,
        "io": terms.io,
        "scoring": terms.scoring,
        "limits": limits(terms.limits),
        "sandbox": sandbox(manifest),
        "toolchains": Vec::from_iter(&manifest.toolchains),
        "rejudges": Vec::from_iter(rejudges),
        "warnings": warnings(results),
        "contestants": Vec::from_iter(contestants),
    })
}

fn contestant(results: &Results, who: &Contestant, row: &StandingsRow, usage: &UsageTotals) -> Value {
    #[derive(Serialize)]
    struct Ranked<'a> {
        #[serde(flatten)]
        row: &'a StandingsRow,
        #[serde(flatten)]
        rest: Value,
    }

    let rest = json!({
        "language": Some(&who.language).filter(|language| !language.is_empty()),
        "source": who.source,
        "version": who.version,
        "build_log": who.read_log(&results.folder).unwrap_or_default(),
        "notes": Vec::from_iter(who.failure.iter().chain(&who.notes)),
        "limits": limits(results.manifest.terms.limits_for(Role::Contestant, &who.language)),
        "usage": usage,
    });
    json!(Ranked { row, rest })
}

fn limits(limits: MoveLimits) -> Value {
    let MoveLimits { time_ms, first_turn_ms, bank_ms, memory_mib } = limits;
    json!({"time_ms": time_ms, "first_turn_ms": first_turn_ms, "bank_ms": bank_ms, "memory_kib": memory_mib << 10})
}

fn sandbox(manifest: &Manifest) -> Vec<String> {
    manifest.landlock.map_or(Vec::new(), |version| vec![format!("Landlock {version}"), "seccomp".into()])
}
