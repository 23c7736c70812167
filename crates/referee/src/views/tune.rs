//! The result of a tuning, with its duel against the start.

use referee_common::text::{self, count};
use serde_json::{Map, Value, json};

use super::assessment::Assessment;
use crate::jobs::duel::{Duel, DuelResult, Estimate};
use crate::jobs::tune::Tuning;
use crate::table::table;

pub fn assessment(tuning: &Tuning, result: &DuelResult, title: &str) -> Assessment {
    let duel = super::duel::assessment(result, title);
    let body = format!(
        "After {}:\n{}{}\nThe found values (new) played the start (old) on fresh seeds.\n{}\n{}\n",
        count(tuning.games(), "game"),
        values(tuning),
        remarks(tuning),
        duel.body,
        conclusion(&result.duel),
    );
    let examples = tuning.forfeit_examples.iter().map(
        |(values, forfeit)| json!({"values": by_name(tuning, values), "kind": forfeit.kind, "detail": forfeit.detail}),
    );
    let json = json!({
        "passed": duel.passed(),
        "best": by_name(tuning, &tuning.best()),
        "games": tuning.games(),
        "elo": duel.json["elo"],
        "elo_error": duel.json["elo_error"],
        "gain": is_gain(&result.duel),
        "unread": tuning.unread,
        "forfeits": tuning.forfeits,
        "forfeit_examples": Vec::from_iter(examples),
        "gates": duel.gates,
        "duel": duel.json,
    });
    Assessment { body, json, ..duel }
}

fn by_name(tuning: &Tuning, values: &[f64]) -> Map<String, Value> {
    let named = tuning.parameters().iter().zip(values).map(|(parameter, &value)| {
        (parameter.name.clone(), if parameter.is_whole() { json!(value as i64) } else { json!(value) })
    });
    named.collect()
}

fn values(tuning: &Tuning) -> String {
    let rows = tuning.parameters().iter().zip(tuning.best()).map(|(parameter, best)| {
        let range = format!("{} to {}", parameter.low(), parameter.high());
        [text::plain(&parameter.name), parameter.start().to_string(), best.to_string(), range]
    });
    table(["parameter", ">start", ">found", "range"], rows)
}

fn remarks(tuning: &Tuning) -> String {
    let mut remarks = String::new();
    if !tuning.unread.is_empty() {
        remarks += &format!("\nThe bot seems not to read {}.\n", text::list(&tuning.unread));
    }
    if !tuning.forfeits.is_empty() {
        let kinds = text::list(
            tuning.forfeits.iter().map(|(kind, &times)| format!("{kind} {}", count(times, "time"))),
        );
        remarks += &format!("\nForfeits, which counted as losses: {kinds}. The first:\n");
    }
    for (values, forfeit) in &tuning.forfeit_examples {
        let line = format!("with {}: {}: {}", tuning.describe(values), forfeit.kind, forfeit.detail);
        remarks += &format!("  {}\n", text::plain(&line));
    }
    if tuning.forfeits_of_opponents > 0 {
        remarks += &format!("\nThe opponents forfeited {}.\n", count(tuning.forfeits_of_opponents, "time"));
    }
    remarks
}

/// Whether the whole interval of the Elo is above 0. A result that has no interval needs a score that luck would seldom give.
fn is_gain(duel: &Duel) -> bool {
    /// Between equal bots, so many pairs all go to one side less than once in thirty times.
    const FEWEST_ALIKE: u32 = 5;
    match duel.estimate() {
        _ if duel.clock_seeded().is_some() => false,
        Estimate { superiority: Some(chance), .. } => chance > 0.975,
        _ => duel.score() > 0.5 && (duel.certainty().is_some() || duel.pairs() >= FEWEST_ALIKE),
    }
}

fn conclusion(duel: &Duel) -> &'static str {
    if is_gain(duel) {
        "The found values are stronger than the start."
    } else if duel.score() > 0.5 {
        "This shows no gain: the difference may be luck. More --pairs measure it better, and more --games may find better values."
    } else {
        "There is no gain: the found values did no better than the start. Keep the start, or tune with more --games."
    }
}
