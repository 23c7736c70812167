//! How the standings that an older folder holds may differ from those that today's rules give.

use referee_common::text;
use serde_json::Value;

use crate::index::GameSummary;
use crate::manifest::Manifest;
use crate::results::Results;
use crate::schedule_kind::ScheduleKind;
use crate::terms::ScoringBasis;

/// No rule of counting changes these, of a row and of the whole.
const FACTS_OF_A_ROW: [&str; 6] = ["id", "wins", "draws", "losses", "forfeits", "disqualified"];
const TOTALS: [&str; 4] = ["complete", "games", "moves", "absent"];

/// Each row that has changed, in words. `None` unless the two differ, and mended rules explain all of that.
pub fn differences_in_standings(written: &Value, due: &Value, results: &Results) -> Option<Vec<String>> {
    let may_differ = may_count_differently(results) || may_rate_differently(&results.manifest);
    let is_explained = written != due && may_differ && has_the_same_facts(written, due, results);
    is_explained.then(|| describe_differences(written, due))
}

/// Whether a mended rule may give these games other points, ranks or scores than the folder's files hold.
fn may_count_differently(results: &Results) -> bool {
    let manifest = &results.manifest;
    let has_unbuilt = manifest.contestants.iter().any(|who| who.failure.is_some());
    let is_unfinished = |game: &GameSummary| game.endless || game.forfeits.iter().any(Option::is_some);
    let is_by_score = manifest.terms.scoring.by == ScoringBasis::Score;
    manifest.older_rules && (has_unbuilt || (is_by_score && results.counted_games().any(is_unfinished)))
}

/// Whether its ratings may have counted a game that repeats as new evidence.
fn may_rate_differently(manifest: &Manifest) -> bool {
    manifest.older_rules && manifest.ratings
}

fn rows(standings: &Value) -> impl Iterator<Item = &Value> {
    ["standings", "house"].into_iter().filter_map(|key| standings[key].as_array()).flatten()
}

fn same_row<'a>(standings: &'a Value, row: &Value) -> &'a Value {
    rows(standings).find(|other| other["name"] == row["name"]).unwrap_or(&Value::Null)
}

fn has_the_same_facts(written: &Value, due: &Value, results: &Results) -> bool {
    let Manifest { schedule, terms, .. } = &results.manifest;
    let has_the_same_ranks = !may_count_differently(results);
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

fn describe_differences(written: &Value, due: &Value) -> Vec<String> {
    let mut differences = Vec::new();
    for now in rows(due) {
        let then = same_row(written, now);
        if then == now {
            continue;
        }
        let keys = now.as_object().into_iter().flat_map(|fields| fields.keys());
        let changed = keys.filter(|&key| then[key] != now[key]);
        let changes = text::list(changed.map(|key| format!("{key} {} is now {}", then[key], now[key])));
        differences.push(format!("{}: {changes}", now["name"].as_str().unwrap_or_default()));
    }
    differences
}
