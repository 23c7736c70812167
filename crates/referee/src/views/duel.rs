//! The result of a duel.

use referee_common::text;
use referee_record::duel::SIDES;
use serde_json::{Value, json};

use super::assessment::Assessment;
use crate::gates::all_passed;
use crate::jobs::duel::{Certainty, Duel, DuelIncident, DuelResult, Estimate};

pub fn assessment(DuelResult { duel, incidents }: &DuelResult, title: &str) -> Assessment {
    Assessment {
        title: title.into(),
        body: describe(duel, incidents),
        gates: duel.gates(),
        json: document(duel, incidents),
    }
}

fn describe(duel: &Duel, incidents: &[DuelIncident]) -> String {
    let mut prose = duel.tally();
    prose += match duel.certainty() {
        Some(Certainty::SameProgram) => {
            "The two are the same program, so the true score is exactly 50%. The measured score differs from that only by luck.\n"
        }
        Some(Certainty::Deterministic) => {
            "Every pair repeated the same games, so the bots are deterministic.\n\
                 The result is exact, not a statistic, and tells nothing of other games; `referee check` plays them all.\n"
        }
        None => "",
    };
    if duel.has_used_up_its_book() {
        prose += &format!(
            "The openings were used up after {}, and all later pairs repeated their games.\n\
             So the Elo and the test count only those first pairs. More openings give more evidence.\n",
            text::count(duel.evidence().pairs(), "pair")
        );
    }
    if let Some(who) = duel.clock_seeded() {
        prose += &format!(
            "The games are not independent, so these figures prove nothing: {who} takes its random numbers from the\n\
                 clock, and plays the same game for a whole second. Give a source in place of an executable, or take the\n\
                 seed from REFEREE_MOVE_SEED.\n"
        );
    }
    for (side, stats) in SIDES.iter().zip(&duel.stats).filter(|(_, stats)| !stats.is_empty()) {
        let means =
            stats.means().into_iter().map(|(name, mean)| format!("{} {}", text::plain(name), rounded(mean)));
        prose += &format!("Means of {side}: {}\n", text::list(means));
    }
    for (side, forfeits) in SIDES.iter().zip(&duel.forfeits).chain([(&"the field", &duel.forfeits_of_field)])
    {
        if let Some(first) = &forfeits.first {
            prose += &format!(
                "\nForfeits of {side}: {}. The first:\n{}",
                forfeits.kinds(),
                text::indent(first, 2)
            );
        }
        if let Some(first) = incidents.iter().find(|incident| incident.by == *side) {
            prose += &format!("  run it again:\n    {}\n", first.saved.command);
        }
    }
    prose
}

/// To two decimals, or to three digits if it is small.
fn rounded(number: f64) -> f64 {
    let text = if number.abs() < 1.0 { format!("{number:.2e}") } else { format!("{number:.2}") };
    text.parse().unwrap_or(number)
}

fn document(duel: &Duel, incidents: &[DuelIncident]) -> Value {
    let Estimate { elo, error, superiority } = duel.estimate();
    let gates = duel.gates();
    let sprt = duel.options.gate.map(|gate| {
            json!({"llr": duel.llr(gate), "verdict": duel.verdict(gate), "bounds": gate.bounds(), "test": gate})
        });
    let mut forfeits = json!({"new": duel.forfeits[0].by_kind, "old": duel.forfeits[1].by_kind});
    if duel.forfeits_of_field.first.is_some() {
        forfeits["field"] = json!(duel.forfeits_of_field.by_kind);
    }
    json!({
        "passed": all_passed(&gates),
        "pairs": duel.pairs(),
        "pentanomial": duel.scores.pentanomial(),
        "score": duel.score(),
        "elo": elo,
        "elo_error": error,
        "los": superiority,
        "sprt": sprt,
        "exact": duel.certainty(),
        "clock_seeded": duel.clock_seeded(),
        "games": duel.games,
        "forfeits": forfeits,
        "stats": {"new": duel.stats[0], "old": duel.stats[1]},
        "incidents": incidents,
        "gates": gates,
    })
}
