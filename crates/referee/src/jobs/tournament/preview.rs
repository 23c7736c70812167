//! `--dry-run`: who would play, and how much.

use referee_common::text;
use referee_record::{Contestant, GameKind, Manifest, Results, Role};
use serde_json::{Value, json};

use crate::builtin;
use crate::views::table::table;

pub struct Preview {
    manifest: Manifest,
    matches: u64,
    worst_case_hours: f64,
}

impl Preview {
    pub(super) fn of(results: Results) -> Preview {
        let (matches, worst_case_hours) = (results.own_matches().count() as u64, worst_case_hours(&results));
        Preview { manifest: results.manifest, matches, worst_case_hours }
    }

    fn most_games(&self) -> u64 {
        self.matches * u64::from(self.manifest.terms.best_of)
    }

    pub fn json(&self) -> Value {
        let row = |who: &Contestant| {
            json!({
                "name": who.name,
                "source": who.source,
                "language": who.language,
                "builds": who.failure.is_none(),
                "failure": who.failure,
                "notes": who.notes,
            })
        };
        json!({
            "game": self.manifest.terms.game.name(),
            "contestants": self.manifest.contestants.iter().map(row).collect::<Value>(),
            "skipped": self.manifest.skipped,
            "matches": self.matches,
            "games": self.most_games(),
            "worst_case_core_hours": self.worst_case_hours,
        })
    }

    pub fn text(&self) -> String {
        let Manifest { contestants, skipped, terms, .. } = &self.manifest;
        let rows = contestants.iter().map(|who| {
            let builds = who.failure.as_ref().map_or("yes".into(), |why| format!("no: {why}"));
            [who.name.clone(), who.source.clone(), who.language.clone(), builds]
        });
        let mut text = table(["name", "source", "language", "builds"], rows) + "\n";
        for entry in skipped {
            text += &text::plain(&format!("Skipped {}: {}", entry.name, entry.reason));
            text.push('\n');
        }
        let (fewest, most) = (self.matches * u64::from(terms.best_of / 2 + 1), self.most_games());
        let games = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        text += &format!(
            "{} contestants would play {games} games of {}.\n",
            contestants.len(),
            terms.game.name()
        );
        text + &format!(
            "If every move took its full time and every game went to its full length, that is {:.1} core-hours.\n",
            self.worst_case_hours
        )
    }
}

/// Every match goes to its last game, every game to its last possible move, and every move to its limit.
fn worst_case_hours(results: &Results) -> f64 {
    let Manifest { contestants, terms, .. } = &results.manifest;
    let moves = match &terms.game {
        GameKind::Builtin(game) => builtin::support(*game).most_moves(),
        GameKind::Judge(judge) => f64::from(judge.max_turns),
    };
    let one_game_of = |index: u32| {
        let limits = terms.limits_for(Role::Contestant, &contestants[index as usize].language);
        limits.first_turn_ms as f64 + (moves - 1.0) * limits.time_ms as f64
    };
    let milliseconds: f64 = results.own_matches().flat_map(|key| key.pair.map(one_game_of)).sum();
    milliseconds * f64::from(terms.best_of) / 3.6e6
}
