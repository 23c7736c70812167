//! Whether `standings.json` and `standings.csv` follow from the games.

use referee_common::text;
use referee_record::folder::{STANDINGS_CSV, STANDINGS_JSON};
use referee_record::{Manifest, Results, ScheduleKind, ScoringBasis, Standings, migrate};
use serde_json::{Value, json};

use super::Verification;

/// No rule of counting changes these, of a row and of the whole.
const FACTS_OF_A_ROW: [&str; 6] = ["id", "wins", "draws", "losses", "forfeits", "disqualified"];
const TOTALS: [&str; 4] = ["complete", "games", "moves", "absent"];

pub fn verify(results: &Results, verification: &mut Verification) {
    let standings = Standings::of(results);
    let read = |name| std::fs::read(results.folder.join(name)).unwrap_or_default();
    let due = json!(standings);
    let written = serde_json::from_slice(&read(STANDINGS_JSON)).unwrap_or(Value::Null);
    if written != due
        && (migrate::may_count_differently(results) || migrate::may_rate_differently(&results.manifest))
        && has_the_same_facts(&written, &due, results)
    {
        return add_differences(&written, &due, verification);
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

fn rows(standings: &Value) -> impl Iterator<Item = &Value> {
    ["standings", "house"].into_iter().filter_map(|key| standings[key].as_array()).flatten()
}

fn same_row<'a>(standings: &'a Value, row: &Value) -> &'a Value {
    rows(standings).find(|other| other["name"] == row["name"]).unwrap_or(&Value::Null)
}

fn has_the_same_facts(written: &Value, due: &Value, results: &Results) -> bool {
    let Manifest { schedule, terms, .. } = &results.manifest;
    let has_the_same_ranks = !migrate::may_count_differently(results);
    let has_the_same_points =
        has_the_same_ranks || (*schedule != ScheduleKind::Swiss && terms.scoring.by != ScoringBasis::Score);
    let mut facts = Vec::from(FACTS_OF_A_ROW);
    facts.extend(has_the_same_points.then_some("points"));
    facts.extend(["rank", "score"].into_iter().filter(|_| has_the_same_ranks));
    let agrees = |row: &Value| facts.iter().all(|&key| same_row(written, row)[key] == row[key]);
    TOTALS.iter().all(|key| written[key] == due[key])
        && rows(written).count() == rows(due).count()
        && rows(due).all(agrees)
}

fn add_differences(written: &Value, due: &Value, verification: &mut Verification) {
    for now in rows(due) {
        let then = same_row(written, now);
        if then == now {
            continue;
        }
        let keys = now.as_object().into_iter().flat_map(|fields| fields.keys());
        let changed = keys.filter(|&key| then[key] != now[key]);
        let changes = text::list(changed.map(|key| format!("{key} {} is now {}", then[key], now[key])));
        verification.add_difference(format!("{}: {changes}", now["name"].as_str().unwrap_or_default()));
    }
}
