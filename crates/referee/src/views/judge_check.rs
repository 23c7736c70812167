//! What `check` found of a judge.

use referee_common::text::{self, count};
use serde_json::json;

use super::assessment::Assessment;
use crate::gates::all_passed;
use crate::jobs::check::{JudgeFindings, SavedJudgeFailure};
use crate::phrases::quoted_under;

/// How many failures are shown with their input and standard error.
const SHOWN: usize = 3;

pub fn assessment(findings: &JudgeFindings, game_title: &str) -> Assessment {
    let gates = findings.gates();
    let json = json!({
        "passed": all_passed(&gates),
        "games": findings.games,
        "endless": findings.endless,
        "seat_wins": findings.wins,
        "junk_games": findings.junk_games,
        "repeatable": findings.change.is_none(),
        "failures": findings.failures,
        "gates": gates,
    });
    Assessment { title: format!("Check of the judge of {game_title}"), body: describe(findings), gates, json }
}

fn describe(findings: &JudgeFindings) -> String {
    let mut text = format!("It finished {} between random players", count(findings.games, "game"));
    if let Some(mean) = (findings.moves + findings.games / 2).checked_div(findings.games) {
        text += &format!(", of {} on average.\n", count(mean, "move"));
        let seats = findings.wins.iter().enumerate().map(|(seat, wins)| (format!("Seat {seat} wins"), *wins));
        let shared = ("Nobody wins".into(), findings.games - findings.wins.iter().sum::<usize>());
        for (what, games) in seats.chain([shared]).filter(|_| findings.wins.len() > 1) {
            text += &format!("  {what} {games:4}  {:3.0}%\n", 100.0 * games as f64 / findings.games as f64);
        }
    } else {
        text += ".\n";
    }
    if findings.has_scenes && !findings.has_views {
        text += "It gives no `views`, so a person who plays it sees only their request.\n";
    }
    if findings.has_bare_scene && !findings.has_scenes {
        text += "Its display has a `grid` or an `svg`, which is drawn only inside {\"scene\": ...}.\n";
    }
    if findings.junk_wins > 0 {
        text += &format!(
            "A seat that gave junk won {}; are the scores right?\n",
            count(findings.junk_wins, "game")
        );
    }
    for (index, failure) in findings.failures.iter().enumerate() {
        text += &describe_failure(failure, index < SHOWN);
    }
    text
}

fn describe_failure(failure: &SavedJudgeFailure, in_full: bool) -> String {
    let mut text = format!("\nOn {}, the judge {}\n", failure.cause, text::plain(&failure.detail));
    if in_full {
        let skipped = failure.input.chars().count().saturating_sub(400);
        let end = String::from_iter(failure.input.chars().skip(skipped));
        text += &quoted_under(if skipped > 0 { "the end of its input" } else { "its input" }, &end);
        text += &quoted_under("its standard error", &failure.stderr);
    }
    text + &format!(
        "  Its whole input is in {}, and REFEREE_SEED was {}.\n",
        text::plain(&failure.file),
        failure.judge_seed
    )
}
