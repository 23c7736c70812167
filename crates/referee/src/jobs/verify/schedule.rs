//! Whether the journal has each game of the schedule once, and no other.

use referee_record::{Manifest, MatchKey, RejudgeReason, RescoringReason, Results};

use super::Verification;

pub fn verify(results: &Results, verification: &mut Verification) {
    let Results { manifest, index, schedule, .. } = results;
    for key in results.own_matches() {
        let progress = index.match_games(key).progress;
        let has_gap = index.summaries_of(key).iter().any(|line| line.game > progress.played());
        if !progress.is_over() && (has_gap || !schedule.allows_leaving()) {
            verification.add(format!("{}: it is missing", results.game_key(key, progress.played() + 1).id()));
        }
    }
    // Games stay on file when a change takes them off the schedule.
    let has_other_scoring =
        manifest.rescorings.iter().any(|change| change.reason == RescoringReason::Scoring);
    let may_have_ended_sooner = !manifest.overruled.is_empty() || has_other_scoring;
    for lines in index.summaries().chunk_by(|a, b| (a.match_key, a.game) == (b.match_key, b.game)) {
        let key = lines[0].match_key;
        let game = lines[0].game;
        let id = || results.game_key(key, game).id();
        let progress = index.match_games(key).progress;
        let after_the_end = game > progress.played() && progress.is_over() && !may_have_ended_sooner;
        let is_in_a_match = (1..=manifest.terms.best_of).contains(&game) && !after_the_end;
        if lines.len() > 1 {
            verification.add(format!("{}: it is doubled ({} lines)", id(), lines.len()));
        } else if !is_in_a_match || !(schedule.contains(key) || may_have_been_due(results, key)) {
            verification.add(format!("{}: the schedule has no such game", id()));
        }
    }
}

/// Whether one of the recorded changes could have taken this match off the schedule.
fn may_have_been_due(results: &Results, key: MatchKey) -> bool {
    let Manifest { rejudges, rescorings, rounds, schedule, .. } = &results.manifest;
    if schedule.depends_on_results() {
        let is_redrawn =
            !rejudges.is_empty() || rescorings.iter().any(|change| change.reason.may_change_rounds());
        return is_redrawn && key.round >= 1;
    }
    // Otherwise the tables follow from who takes part, and from which of them are house bots.
    let names = results.manifest.names(key);
    let bears_on_it = |name: &String| results.schedule.is_sample() || names.contains(&name.as_str());
    let came_or_went = rejudges.iter().any(|change| match change.reason {
        RejudgeReason::Added => results.schedule.is_sample(),
        // It may have come back as a house bot.
        RejudgeReason::Withdrawn => bears_on_it(&change.name),
        _ => false,
    });
    let has_other_status =
        rescorings.iter().any(|change| bears_on_it(&change.name) && !change.name.is_empty());
    (1..=*rounds).contains(&key.round) && (came_or_went || has_other_status)
}
