//! Whether `standings.json` and `standings.csv` follow from the games.

use referee_common::text;
use referee_record::folder::{STANDINGS_CSV, STANDINGS_JSON};
use referee_record::{Results, Standings, migrate};
use serde_json::{Value, json};

use super::Verification;

pub fn verify(results: &Results, verification: &mut Verification) {
    let standings = Standings::of(results);
    let read = |name| std::fs::read(results.folder.join(name)).unwrap_or_default();
    let due = json!(standings);
    let written = serde_json::from_slice(&read(STANDINGS_JSON)).unwrap_or(Value::Null);
    if let Some(differences) = migrate::differences_in_standings(&written, &due, results) {
        return differences.into_iter().for_each(|difference| verification.add_difference(difference));
    }

    let before = verification.problem_count;
    for (index, row) in standings.standings.iter().enumerate().filter(|_| !written.is_null()) {
        if written["standings"][index] != due["standings"][index] {
            verification.add(format!(
                "standings.json: the row of {} does not follow; the games give {}",
                row.name, due["standings"][index]
            ));
        }
    }
    if verification.problem_count == before && written != due {
        verification.add("standings.json: it is missing, or its totals do not follow from the games".into());
    }
    if text::with_line_ends(&read(STANDINGS_CSV), b"\n") != standings.csv_file() {
        verification.add("standings.csv: it is missing, or does not follow from the games".into());
    }
}
