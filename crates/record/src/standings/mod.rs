//! The standings, as a function of the journal.

mod by_score;
mod files;
mod warnings;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use referee_common::text;
use serde::{Serialize, Serializer};
use serde_json::json;

pub use warnings::warnings;

use crate::contestant::Contestant;
use crate::game::ForfeitKind;
use crate::index::MatchGames;
use crate::manifest::Manifest;
use crate::points::Points;
use crate::results::Results;
use crate::score::Outcome;
use crate::terms::ScoringBasis;

#[derive(Serialize)]
pub struct Standings {
    format: u32,
    pub game: String,
    pub complete: bool,
    pub games: u64,
    pub moves: u64,
    /// By rank, then name.
    pub standings: Vec<StandingsRow>,
    /// By points, then name.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "without_places")]
    pub house: Vec<StandingsRow>,
    /// On the roster, with no submission.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<AbsentStudent>,
}

#[derive(Serialize)]
pub struct AbsentStudent {
    pub id: String,
    pub name: String,
}

fn without_places<S: Serializer>(rows: &[StandingsRow], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.iter().map(|StandingsRow { name, points, wins, draws, losses, forfeits, .. }| {
        json!({"name": name, "points": points, "wins": wins, "draws": draws, "losses": losses, "forfeits": forfeits})
    }))
}

#[derive(Default, Serialize)]
pub struct StandingsRow {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub rank: usize,
    pub points: Points,
    pub score: usize,
    /// Matches won, drawn and lost, against each other player of the match.
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Games forfeited, by kind.
    pub forfeits: BTreeMap<ForfeitKind, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disqualified: Option<String>,
    /// The journal offset of the first game that it forfeited, in the order of the matches.
    #[serde(skip)]
    pub first_forfeit: Option<u64>,
}

impl Standings {
    pub fn of(results: &Results) -> Standings {
        let manifest = &results.manifest;
        let new_row = |who: &Contestant| StandingsRow {
            name: who.name.clone(),
            id: manifest.id_of(who).map(String::from),
            disqualified: who.disqualified.clone(),
            ..StandingsRow::default()
        };
        let mut rows: Vec<StandingsRow> = manifest.contestants.iter().map(new_row).collect();
        let (mut games, mut moves, mut finished) = (0, 0, 0);
        for begun in results.begun_matches() {
            finished += u64::from(begun.progress.is_over());
            games += begun.games.len() as u64;
            moves += begun.games.iter().map(|game| u64::from(game.moves)).sum::<u64>();
            for (player, &contestant) in begun.key.table.iter().enumerate() {
                rows[contestant as usize].add(&begun, player, manifest);
            }
        }
        if manifest.terms.scoring.by == ScoringBasis::Score {
            for (row, points) in rows.iter_mut().zip(by_score::points(results)) {
                row.points = points;
            }
        }
        let is_house = |row: &StandingsRow| manifest.contestant(&row.name).is_some_and(|who| who.house);
        let (mut house, mut rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_house);
        house.sort_by_key(|row| Reverse(row.points));
        rank(&mut rows);
        let complete = finished == results.schedule.match_count(&results.index);
        Standings {
            format: manifest.format,
            game: manifest.terms.game.name(),
            complete,
            games,
            moves,
            standings: rows,
            house,
            absent: manifest
                .absent()
                .map(|student| AbsentStudent { id: student.id.clone(), name: student.name.clone() })
                .collect(),
        }
    }
}

impl StandingsRow {
    /// `player` is this contestant's position at the match's table.
    fn add(&mut self, begun: &MatchGames, player: usize, manifest: &Manifest) {
        for game in &begun.games {
            if let Some(kind) = game.forfeits[player] {
                *self.forfeits.entry(kind).or_default() += 1;
                self.first_forfeit.get_or_insert(game.offset);
            }
        }
        let (scoring, table) = (manifest.terms.scoring, begun.key.table);
        // House bots may share a larger table, but take no points from each other.
        let is_house = |position: usize| manifest.contestants[usize::from(table[position])].house;
        let others =
            (0..table.len()).filter(|&other| other != player && !(is_house(player) && is_house(other)));
        for outcome in others.filter_map(|other| begun.outcome([player, other])) {
            let (matches, points) = match outcome {
                Outcome::Win => (&mut self.wins, scoring.win),
                Outcome::Draw => (&mut self.draws, scoring.draw),
                Outcome::Loss => (&mut self.losses, scoring.loss),
            };
            *matches += 1;
            self.points += Points::whole(points);
        }
    }

    /// Rank, name, score, points, wins, draws, losses and forfeits, as text.
    pub fn cells(&self) -> [String; 8] {
        [
            self.rank.to_string(),
            self.name.clone(),
            self.score.to_string(),
            self.points.to_string(),
            self.wins.to_string(),
            self.draws.to_string(),
            self.losses.to_string(),
            text::list(self.forfeits.iter().map(|(kind, games)| format!("{games} {kind}"))),
        ]
    }
}

/// Contestants with equal points share their places, and each gets the mean of those places' exact scores.
/// Whoever is disqualified comes last and scores 0, but stays in n.
fn rank(rows: &mut [StandingsRow]) {
    rows.sort_by_key(|row| (row.disqualified.is_some(), Reverse(row.points)));
    let (n, mut first) = (rows.len(), 1);
    let (placed, disqualified) = rows.split_at_mut(rows.partition_point(|row| row.disqualified.is_none()));
    for row in disqualified {
        row.rank = n;
    }
    for level in placed.chunk_by_mut(|a, b| a.points == b.points) {
        let last = first + level.len() - 1;
        for row in level {
            row.rank = first;
            row.score = 100 * (2 * n + 2 - first - last) / (2 * n);
        }
        first = last + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(points: &[i64]) -> (Vec<usize>, Vec<usize>) {
        let mut rows: Vec<StandingsRow> = points
            .iter()
            .rev()
            .map(|&points| StandingsRow { points: Points::whole(points), ..StandingsRow::default() })
            .collect();
        rank(&mut rows);
        rows.iter().map(|row| (row.rank, row.score)).unzip()
    }

    #[test]
    fn shared_places_score_their_mean_rounded_down_once() {
        assert_eq!(ranked(&[8, 0, -8]), (vec![1, 2, 3], vec![100, 66, 33]));
        assert_eq!(ranked(&[8, -4, -4]), (vec![1, 2, 2], vec![100, 50, 50]));
        assert_eq!(ranked(&[0, 0]), (vec![1, 1], vec![75, 75]));
        assert_eq!(
            ranked(&[12, 4, 4, 4, -6, -6, -12]),
            (vec![1, 2, 2, 2, 5, 5, 7], vec![100, 71, 71, 71, 35, 35, 14])
        );
    }
}
