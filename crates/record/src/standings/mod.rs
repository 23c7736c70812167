//! The standings, as a function of the journal.

mod by_score;
mod earned_grade;
mod files;
mod grades;
mod places;
mod ratings;
mod row;
mod tiebreaks;
mod warnings;

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

pub use earned_grade::{EarnedGrade, GradeBasis};
pub use grades::advice_on_luck_in_grades;
pub use ratings::{advice_on_luck, refuse_too_many_to_rate};
pub use row::{Rating, StandingsRow};
pub use warnings::warnings;

use crate::is_default;
use crate::manifest::Manifest;
use crate::points::Points;
use crate::results::Results;
use crate::schedule::Pairing;
use crate::schedule_kind::ScheduleName;
use crate::terms::ScoringBasis;
use by_score::GamePoints;

#[derive(Serialize)]
pub struct Standings {
    format: u32,
    pub game: String,
    #[serde(skip_serializing_if = "is_default")]
    pub schedule: ScheduleName,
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
    /// Of a Swiss tournament or a knockout.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<Vec<NamedPairing>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AbsentStudent {
    pub id: String,
    pub name: String,
}

/// A [`Pairing`] as `standings.json` has it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NamedPairing {
    pub names: [Option<String>; 2],
    pub bye: bool,
    pub matches: u32,
    pub wins: [u32; 2],
    pub draws: u32,
    pub points: [i64; 2],
    pub complete: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub winner: Option<String>,
}

impl NamedPairing {
    /// The schedule's rounds, with `name` for each index into the manifest's contestants.
    pub fn rounds(results: &Results, name: impl Fn(usize) -> String) -> Vec<Vec<NamedPairing>> {
        let name = |index: Option<u16>| index.map(|index| name(index.into()));
        let named = |&Pairing { sides, is_bye, matches, wins, draws, points, is_over, winner }: &Pairing| {
            NamedPairing {
                names: sides.map(name),
                bye: is_bye,
                matches,
                wins,
                draws,
                points,
                complete: is_over,
                winner: name(winner),
            }
        };
        results.schedule.rounds().iter().map(|round| round.iter().map(named).collect()).collect()
    }
}

fn without_places<S: Serializer>(rows: &[StandingsRow], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.iter().map(|row| {
        let mut fields = serde_json::json!(row);
        if let Some(fields) = fields.as_object_mut() {
            fields.retain(|key, _| {
                !["id", "rank", "score", "disqualified", "rank_range"].contains(&key.as_str())
            });
        }
        fields
    }))
}

impl Standings {
    /// With ratings, if the manifest asks for them.
    pub fn of(results: &Results) -> Standings {
        Standings::new(results, results.manifest.ratings)
    }

    pub fn without_ratings(results: &Results) -> Standings {
        Standings::new(results, false)
    }

    fn new(results: &Results, is_rated: bool) -> Standings {
        let manifest = &results.manifest;
        let mut rows = Vec::from_iter((0..).zip(&manifest.contestants).map(|(index, who)| StandingsRow {
            name: who.name.clone(),
            id: manifest.id_of(who).map(String::from),
            disqualified: who.disqualified.clone(),
            bracket: results.schedule.bracket_place(index),
            is_house: who.house,
            is_unbuilt: who.failure.is_some(),
            ..StandingsRow::default()
        }));
        let game_points = (manifest.terms.scoring.by == ScoringBasis::Score).then(|| GamePoints::of(results));
        let mut games = 0;
        let mut moves = 0;
        let mut finished = 0;
        for begun in results.begun_matches() {
            finished += u64::from(begun.progress.is_over());
            games += begun.games.len() as u64;
            moves += begun.games.iter().map(|game| u64::from(game.moves)).sum::<u64>();
            for (position, &contestant) in begun.key.table.iter().enumerate() {
                rows[usize::from(contestant)].add(&begun, position, manifest, game_points.as_ref());
            }
        }
        for bye in results.schedule.rounds().iter().flatten().filter(|it| it.is_bye && it.is_over) {
            for contestant in bye.sides.into_iter().flatten() {
                let row = &mut rows[usize::from(contestant)];
                row.bye = !row.is_unbuilt;
                row.points += Points::whole(bye.points[0]);
            }
        }
        places::assign(
            &mut rows,
            manifest.terms.scoring.by,
            &manifest.tiebreaks,
            |tiebreak, rows, levels| tiebreaks::values(tiebreak, results, rows, levels),
        );
        let complete = finished == results.schedule.match_count();
        if is_rated {
            ratings::assign(&mut rows, results, game_points.as_ref(), complete);
        }
        if let Some(grading) = &manifest.grading {
            grades::assign(&mut rows, results, grading);
        }

        let (mut house, mut rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.is_house);
        house.sort_by_key(|row| Reverse(row.points));
        rows.sort_by_key(|row| (row.rank, row.disqualified.is_some()));
        Standings {
            format: manifest.format,
            game: manifest.terms.game.name(),
            schedule: manifest.schedule.name().unwrap_or_default(),
            complete,
            games,
            moves,
            standings: rows,
            house,
            absent: absent(manifest),
            rounds: NamedPairing::rounds(results, |index| manifest.contestants[index].name.clone()),
        }
    }
}

fn absent(manifest: &Manifest) -> Vec<AbsentStudent> {
    manifest
        .absent()
        .map(|student| AbsentStudent { id: student.id.clone(), name: student.name.clone() })
        .collect()
}
