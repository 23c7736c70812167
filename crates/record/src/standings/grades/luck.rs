//! How far chance could move each grade, and how many rounds would settle it.
//!
//! Each part of a grade gets a 95% interval, which shrinks with the square root of the rounds. The parts are
//! taken to be independent. docs/reference/grading.md says the same for users.

use std::collections::BTreeMap;

use referee_common::{Z_95, text, wilson_interval};

use super::{HeadToHead, SeatedGame, graded_games};
use crate::grading::{GradeScale, Grading, to_two_decimals};
use crate::results::Results;
use crate::standings::by_score::GamePoints;
use crate::standings::{Standings, StandingsRow};

/// A grade is settled once chance could move it by at most this share of the full marks.
const SETTLED: f64 = 0.05;
/// No more rounds than these are advised.
const MOST_ROUNDS: u32 = 2000;

/// A part of a grade that depends on chance.
enum UncertainPart {
    /// Chance could move it by this many points.
    Place(f64),
    Share {
        share: f64,
        games: f64,
        scale: GradeScale,
    },
    Mean {
        mean: f64,
        standard_error: f64,
        scale: GradeScale,
    },
}

impl UncertainPart {
    /// By how many points chance could move it, after `factor` times the games.
    fn movement(&self, factor: f64) -> f64 {
        let (value, [low, high], scale) = match *self {
            UncertainPart::Place(points) => return points / factor.sqrt(),
            UncertainPart::Share { share, games, scale } => {
                (share, wilson_interval(share, games * factor), scale)
            }
            UncertainPart::Mean { mean, standard_error, scale } => {
                let margin = Z_95 * standard_error / factor.sqrt();
                (mean, [mean - margin, mean + margin], scale)
            }
        };
        let earned = scale.earned_by(value);
        f64::max(earned - scale.earned_by(low), scale.earned_by(high) - earned)
    }
}

fn movement(parts: &[UncertainPart], factor: f64) -> f64 {
    parts.iter().map(|part| part.movement(factor).powi(2)).sum::<f64>().sqrt()
}

/// `None` if all grades are settled, or the run is not finished.
pub fn advice_on_luck_in_grades(results: &Results) -> Option<String> {
    let manifest = &results.manifest;
    let grading = manifest.grading.as_ref()?;
    let standings = Standings::new(results, grading.place.is_some());
    if !standings.complete {
        return None;
    }
    let allowed = SETTLED * grading.full_marks();
    let games = graded_games(results);
    let game_points = grading.score.map(|_| GamePoints::of(results));
    let mut unsettled = Vec::new();
    for row in standings.standings.iter().filter(|row| row.is_placed_by_games()) {
        let own_games = games.get(&manifest.index_of(&row.name)?).map_or(&[][..], Vec::as_slice);
        let mut parts = shares(own_games, results, grading);
        parts.extend(place(row, standings.standings.len(), grading));
        parts.extend(
            grading.score.zip(game_points.as_ref()).and_then(|(scale, all)| mean(own_games, all, scale)),
        );
        if movement(&parts, 1.0) > allowed {
            unsettled.push((&row.name, parts));
        }
    }
    if unsettled.is_empty() {
        return None;
    }

    let mut advice = format!(
        "Chance could move {} of the {} grades by more than {} points.",
        unsettled.len(),
        standings.standings.len(),
        to_two_decimals(allowed)
    );
    if manifest.schedule.depends_on_results() {
        return Some(advice + " For grades, play a round robin or a gauntlet.");
    }
    let mut needed = None;
    let mut at_a_step = Vec::new();
    for (name, parts) in unsettled {
        let settles =
            |&rounds: &u32| movement(&parts, f64::from(rounds) / f64::from(manifest.rounds)) <= allowed;
        match (manifest.rounds..=MOST_ROUNDS).find(settles) {
            Some(rounds) => needed = needed.max(Some(rounds)),
            None => at_a_step.push(text::plain(name)),
        }
    }
    if let Some(rounds) = needed {
        let more = text::count(rounds - manifest.rounds, "more round");
        let which = if at_a_step.is_empty() { "them" } else { "some of them" };
        advice += &format!(" About {more} (--rounds {rounds}) would settle {which}.");
    }
    if !at_a_step.is_empty() {
        advice += &format!(
            " Even {MOST_ROUNDS} rounds may not settle those of {}; put `none` and `full` further apart.",
            text::list(at_a_step)
        );
    }
    Some(advice)
}

fn place(row: &StandingsRow, contestants: usize, grading: &Grading) -> Option<UncertainPart> {
    let [best, worst] = row.rating?.rank_range?;
    let places = usize::max(row.rank - best, worst - row.rank);
    Some(UncertainPart::Place(grading.place? * places as f64 / contestants as f64))
}

fn shares(games: &[SeatedGame], results: &Results, grading: &Grading) -> Vec<UncertainPart> {
    let mut parts = Vec::new();
    for (bot, &scale) in &grading.against {
        let Some(opponent) = results.manifest.index_of(bot).map(|index| index as u16) else { continue };
        let against =
            Vec::from_iter(games.iter().copied().filter(|it| it.result_against(opponent).is_some()));
        let has_only_forfeited = against.iter().all(|it| it.game.forfeits[it.position].is_some());
        if !has_only_forfeited && !repeat_in_each_round(&against) {
            let record = HeadToHead::of(&against, opponent);
            parts.push(UncertainPart::Share { share: record.share(), games: record.games.into(), scale });
        }
    }
    parts
}

/// Whether there are several rounds, and all have the same moves.
fn repeat_in_each_round(games: &[SeatedGame]) -> bool {
    let mut moves_by_round: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for SeatedGame { game, .. } in games {
        moves_by_round.entry(game.match_key.round).or_default().push(game.moves_hash);
    }
    let rounds = Vec::from_iter(moves_by_round.into_values());
    rounds.len() > 1 && rounds.windows(2).all(|two| two[0] == two[1])
}

/// One game shows nothing of the spread, so the scale's width stands in for it.
fn mean(games: &[SeatedGame], all: &GamePoints, scale: GradeScale) -> Option<UncertainPart> {
    let numbers = Vec::from_iter(games.iter().map(|it| all.points(it.game, it.position).to_f64()));
    let count = numbers.len() as f64;
    let mean = numbers.iter().sum::<f64>() / count;
    let variance = match numbers.len() {
        0 => return None,
        1 => (scale.full - scale.none).powi(2),
        _ => numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / (count - 1.0),
    };
    Some(UncertainPart::Mean { mean, standard_error: (variance / count).sqrt(), scale })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_a_share_is_wilsons() {
        assert_eq!(wilson_interval(0.5, 100.0).map(|end| (end * 1e4).round()), [4038.0, 5962.0]);
        assert_eq!(wilson_interval(1.0, 10.0).map(|end| (end * 1e4).round()), [7225.0, 10000.0]);
    }

    #[test]
    fn only_the_rising_part_of_a_scale_moves_a_grade() {
        let scale = GradeScale { points: 30.0, none: 0.4, full: 0.7 };
        let moved =
            |share| to_two_decimals(UncertainPart::Share { share, games: 100.0, scale }.movement(1.0));
        assert_eq!([0.1, 0.5, 0.9].map(moved), [0.0, 9.62, 0.0]);
    }
}
