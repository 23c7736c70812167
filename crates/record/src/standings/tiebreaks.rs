//! The values of the tiebreaks. Match scores are counted in halves here.

use std::collections::HashMap;

use super::places::Level;
use super::row::StandingsRow;
use crate::points::Points;
use crate::results::Results;
use crate::score::Outcome;
use crate::tiebreak::Tiebreak;

/// `rows` and the values are in the manifest's order.
pub fn values(tiebreak: Tiebreak, results: &Results, rows: &[StandingsRow], levels: &[Level]) -> Vec<Points> {
    let in_parts = |sums: Vec<u64>, parts: u64| {
        sums.into_iter().map(|sum| Points::whole(sum as i64).divided_by(parts)).collect()
    };
    // An opponent is met in as many matches as the game has seats, and counts once.
    let seats = results.manifest.terms.game.players() as u64;
    match tiebreak {
        Tiebreak::HeadToHead => in_parts(head_to_head(results, levels), 2),
        Tiebreak::SonnebornBerger => in_parts(opponents_scores(results, rows, Outcome::halves), 4),
        Tiebreak::Buchholz => in_parts(opponents_scores(results, rows, |_| 1), 2 * seats),
        Tiebreak::Wins => rows.iter().map(|row| Points::whole(row.wins as i64)).collect(),
    }
}

/// Gives `visit` each contestant of each finished match, with each opponent and how it went against them.
fn for_each_outcome(results: &Results, mut visit: impl FnMut(usize, usize, Outcome)) {
    for begun in results.begun_matches() {
        for (position, contestant) in begun.key.table.into_iter().enumerate() {
            for (opponent, outcome) in begun.outcomes(position, &results.manifest) {
                visit(contestant.into(), opponent.into(), outcome);
            }
        }
    }
}

/// The sum over each contestant's matches of the opponent's match score, times a weight.
/// A bye counts as two wins over an opponent with the contestant's own score.
fn opponents_scores(results: &Results, rows: &[StandingsRow], weight: impl Fn(Outcome) -> u32) -> Vec<u64> {
    let bye_wins = |row: &StandingsRow| if row.bye { 2 } else { 0 };
    let score = |row: &StandingsRow| 2 * (row.wins + bye_wins(row)) + row.draws;
    let mut sums =
        Vec::from_iter(rows.iter().map(|row| bye_wins(row) * u64::from(weight(Outcome::Win)) * score(row)));
    for_each_outcome(results, |contestant, opponent, outcome| {
        sums[contestant] += u64::from(weight(outcome)) * score(&rows[opponent]);
    });
    sums
}

/// It is 0 throughout a level whose contestants have not all met equally often.
fn head_to_head(results: &Results, levels: &[Level]) -> Vec<u64> {
    let mut level_of = vec![None; results.manifest.contestants.len()];
    for (number, level) in levels.iter().enumerate() {
        for &contestant in level {
            level_of[contestant] = Some(number);
        }
    }
    let mut scores = vec![0; level_of.len()];
    let mut meetings = HashMap::<[u16; 2], u32>::new();
    for_each_outcome(results, |contestant, opponent, outcome| {
        if level_of[contestant] == level_of[opponent] {
            scores[contestant] += u64::from(outcome.halves());
            *meetings.entry([contestant as u16, opponent as u16]).or_default() += 1;
        }
    });
    for level in levels.iter().filter(|level| level.len() > 1) {
        let met = |one: usize, other: usize| meetings.get(&[one as u16, other as u16]);
        let usual = met(level[0], level[1]);
        let has_met_all = |&one: &usize| level.iter().all(|&other| one == other || met(one, other) == usual);
        if usual.is_none() || !level.iter().all(has_met_all) {
            for &contestant in level {
                scores[contestant] = 0;
            }
        }
    }
    scores
}
