//! Each contestant's grade under a [`Grading`], with its parts.

mod luck;

use std::collections::BTreeMap;

pub use luck::advice_on_luck_in_grades;

use super::earned_grade::{EarnedGrade, GradeBasis, GradePart, HeadToHead};
use super::row::StandingsRow;
use crate::grading::{Grading, to_two_decimals};
use crate::index::GameSummary;
use crate::results::Results;
use crate::score::GameResult;

impl HeadToHead {
    fn of(games: &[SeatedGame], opponent: u16) -> HeadToHead {
        let mut record = HeadToHead::default();
        for result in games.iter().filter_map(|game| game.result_against(opponent)) {
            record.games += 1;
            record.wins += u32::from(result == GameResult::WonBy(0));
            record.draws += u32::from(result == GameResult::Drawn);
        }
        record
    }

    /// The games won, with a draw as half, over the games played.
    fn share(self) -> f64 {
        f64::from(2 * self.wins + self.draws) / f64::from(2 * self.games.max(1))
    }
}

/// A game, as one of its players sees it.
#[derive(Clone, Copy)]
struct SeatedGame<'a> {
    game: &'a GameSummary,
    /// That player's, at the match's table.
    position: usize,
}

impl SeatedGame<'_> {
    /// `None` if the opponent is not in this game.
    fn result_against(self, opponent: u16) -> Option<GameResult> {
        let other = self.game.match_key.table.iter().position(|&player| player == opponent)?;
        Some(self.game.result([self.position, other]))
    }
}

/// The games that a grade may depend on, by contestant: those against a house bot, and those played alone.
fn graded_games(results: &Results) -> BTreeMap<usize, Vec<SeatedGame<'_>>> {
    let is_house = |&player: &u16| results.manifest.contestants[usize::from(player)].house;
    let mut by_contestant: BTreeMap<usize, Vec<SeatedGame>> = BTreeMap::new();
    for game in results.counted_games() {
        let table = game.match_key.table;
        if table.len() == 1 || table.iter().any(is_house) {
            for (position, &player) in table.iter().enumerate() {
                by_contestant.entry(player.into()).or_default().push(SeatedGame { game, position });
            }
        }
    }
    by_contestant
}

/// `rows` are in the manifest's order, and have their scores.
pub fn assign(rows: &mut [StandingsRow], results: &Results, grading: &Grading) {
    let games = graded_games(results);
    for (index, row) in rows.iter_mut().enumerate().filter(|(_, row)| !row.is_house) {
        let own_games = games.get(&index).map_or(&[][..], Vec::as_slice);
        let mut parts = match row.is_placed_by_games() {
            true => exact_parts(row, own_games, results, grading),
            false => Vec::new(),
        };
        let sum: f64 = parts.iter().map(|part| part.points).sum();
        for part in &mut parts {
            part.points = to_two_decimals(part.points);
        }
        row.grade = Some(EarnedGrade { grade: to_two_decimals(sum.max(0.0)), grade_parts: parts });
    }
}

fn exact_parts(
    row: &StandingsRow,
    games: &[SeatedGame],
    results: &Results,
    grading: &Grading,
) -> Vec<GradePart> {
    let mut parts = Vec::new();
    if let Some(of) = grading.place {
        let basis = GradeBasis::Place { score: row.score, of };
        parts.push(GradePart { basis, points: of * row.score as f64 / 100.0 });
    }
    for (bot, &scale) in &grading.against {
        let opponent = results.manifest.index_of(bot);
        let record = opponent.map(|index| HeadToHead::of(games, index as u16)).unwrap_or_default();
        let points = if record.games == 0 { 0.0 } else { scale.earned_by(record.share()) };
        parts.push(GradePart { basis: GradeBasis::Against { bot: bot.clone(), record, scale }, points });
    }
    if let Some(scale) = grading.score {
        let mean = row.points.divided_by(games.len() as u64).to_f64();
        let points = if games.is_empty() { 0.0 } else { scale.earned_by(mean) };
        parts.push(GradePart { basis: GradeBasis::Score { games: games.len() as u32, mean, scale }, points });
    }
    for adjustment in grading.adjust.iter().filter(|adjustment| adjustment.name == row.name) {
        let basis = GradeBasis::Adjust { reason: adjustment.reason.clone() };
        parts.push(GradePart { basis, points: adjustment.points });
    }
    parts
}
