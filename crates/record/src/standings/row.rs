//! One contestant's row of the standings.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use referee_common::text;
use serde::Serialize;

use super::by_score::GamePoints;
use super::earned_grade::EarnedGrade;
use crate::game::ForfeitKind;
use crate::index::MatchGames;
use crate::is_default;
use crate::manifest::Manifest;
use crate::points::Points;
use crate::schedule::BracketPlace;
use crate::score::Outcome;
use crate::stats::StatMeans;
use crate::tiebreak::Tiebreak;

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
    #[serde(skip_serializing_if = "StatMeans::is_empty")]
    pub stats: StatMeans,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disqualified: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub bye: bool,
    #[serde(flatten)]
    pub bracket: Option<BracketPlace>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub tiebreaks: IndexMap<Tiebreak, Points>,
    #[serde(flatten)]
    pub rating: Option<Rating>,
    #[serde(flatten)]
    pub grade: Option<EarnedGrade>,
    /// The journal offset of the first game that it forfeited, in the order of the matches.
    #[serde(skip)]
    pub first_forfeit: Option<u64>,
    #[serde(skip)]
    pub is_house: bool,
    #[serde(skip)]
    pub is_unbuilt: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rating {
    /// `None` for one who has met nobody.
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub elo_error: Option<f64>,
    /// The best and the worst rank in 19 of 20 reruns. `None` where the games are too few to tell.
    pub rank_range: Option<[usize; 2]>,
}

impl StandingsRow {
    /// `position` is this contestant's at the match's table. With `game_points`, they take the place of the match's.
    pub(super) fn add(
        &mut self,
        begun: &MatchGames,
        position: usize,
        manifest: &Manifest,
        game_points: Option<&GamePoints>,
    ) {
        for game in &begun.games {
            if let Some(kind) = game.forfeits[position] {
                *self.forfeits.entry(kind).or_default() += 1;
                self.first_forfeit.get_or_insert(game.offset);
            }
            if let Some(stats) = game.stats(position) {
                self.stats.add(stats);
            }
            if let Some(game_points) = game_points {
                self.points += game_points.points(game, position);
            }
        }
        for (_, outcome) in begun.outcomes(position, manifest) {
            match outcome {
                Outcome::Win => self.wins += 1,
                Outcome::Draw => self.draws += 1,
                Outcome::Loss => self.losses += 1,
            }
            if game_points.is_none() {
                self.points += Points::whole(manifest.terms.scoring.points_for(outcome));
            }
        }
    }

    /// Whether it takes part in the order of places.
    pub(super) fn is_placed(&self) -> bool {
        !self.is_house && self.disqualified.is_none()
    }

    /// Whether its place depends on how its games go.
    pub(super) fn is_placed_by_games(&self) -> bool {
        self.is_placed() && !self.is_unbuilt
    }

    /// Such as "2 time, 1 crash".
    pub fn forfeits_as_text(&self) -> String {
        text::list(self.forfeits.iter().map(|(kind, games)| format!("{games} {kind}")))
    }
}
