//! Rounds of pairings, which a Swiss tournament and a knockout draw one after another.

use std::collections::HashMap;

use crate::index::GameIndex;
use crate::key::{ContestantSet, MatchKey};
use crate::score::Outcome;
use crate::terms::Scoring;

/// Two contestants who meet in a round, or one who has a bye.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairing {
    /// Indices into the manifest's contestants. A bye has only the first. In a bracket, either may not be known yet.
    pub sides: [Option<u16>; 2],
    pub is_bye: bool,
    /// How many matches are due.
    pub matches: u32,
    /// The matches that each side has won, and the points that it has taken.
    pub wins: [u32; 2],
    pub points: [i64; 2],
    pub draws: u32,
    pub is_over: bool,
    /// Who goes on, in a bracket.
    pub winner: Option<u16>,
}

impl Pairing {
    pub(super) fn bye(contestant: u16) -> Pairing {
        Pairing { sides: [Some(contestant), None], is_bye: true, ..Pairing::default() }
    }

    pub fn table(&self) -> Option<ContestantSet> {
        let [one, other] = [self.sides[0]?, self.sides[1]?];
        Some([one.min(other), one.max(other)].into_iter().collect())
    }

    pub fn match_keys(&self, round: u32) -> impl Iterator<Item = MatchKey> + Send + use<> {
        let legs = 1..=self.matches;
        self.table()
            .into_iter()
            .flat_map(move |table| legs.clone().map(move |leg| MatchKey { round, table, leg }))
    }

    /// Takes the results of its matches from the games.
    pub(super) fn count(&mut self, round: u32, games: &GameIndex, scoring: Scoring) {
        self.wins = [0, 0];
        self.draws = 0;
        self.points = [0, 0];
        self.is_over = self.table().is_some();
        let positions = if self.sides[0] < self.sides[1] { [0, 1] } else { [1, 0] };
        for key in self.match_keys(round) {
            let played = games.match_games(key);
            self.is_over &= played.progress.is_over();
            self.draws += u32::from(played.outcome([0, 1]) == Some(Outcome::Draw));
            for (side, position) in positions.into_iter().enumerate() {
                if let Some(outcome) = played.outcome([position, 1 - position]) {
                    self.wins[side] += u32::from(outcome == Outcome::Win);
                    self.points[side] += scoring.points_for(outcome);
                }
            }
        }
    }
}

/// The rounds so far. No two contestants are paired in more than one.
#[derive(Default)]
pub(super) struct Rounds {
    pub pairings: Vec<Vec<Pairing>>,
    /// For each table, its round and its number of matches.
    due: HashMap<ContestantSet, (u32, u32)>,
}

impl Rounds {
    pub fn push(&mut self, pairings: Vec<Pairing>) {
        let round = self.pairings.len() as u32 + 1;
        self.due
            .extend(pairings.iter().filter_map(|pairing| Some((pairing.table()?, (round, pairing.matches)))));
        self.pairings.push(pairings);
    }

    pub fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        let rounds = (1..).zip(&self.pairings);
        Box::new(
            rounds.flat_map(|(round, pairings)| pairings.iter().flat_map(move |it| it.match_keys(round))),
        )
    }

    pub fn match_count(&self) -> u64 {
        self.due.values().map(|&(_, matches)| u64::from(matches)).sum()
    }

    pub fn contains(&self, key: MatchKey) -> bool {
        self.due
            .get(&key.table)
            .is_some_and(|&(round, matches)| round == key.round && (1..=matches).contains(&key.leg))
    }
}
