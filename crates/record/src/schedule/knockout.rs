//! A knockout. The bracket keeps high seeds apart as long as it can, and the highest get the byes.
//! Whoever wins more matches of a tie goes on. A level tie gets more pairs, and at last goes to the higher seed.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::rounds::{Pairing, Rounds};
use super::{BracketPlace, Schedule};
use crate::index::GameIndex;
use crate::key::MatchKey;
use crate::manifest::Manifest;
use crate::schedule_kind::BracketTerms;
use crate::terms::Scoring;

pub(super) struct Knockout {
    /// Indices into the manifest's contestants, from the highest seed.
    seeds: Vec<u16>,
    /// For each of the manifest's contestants.
    places: Vec<BracketPlace>,
    /// How many matches a tie has.
    tie_length: RangeInclusive<u32>,
    scoring: Scoring,
    rounds: Rounds,
}

/// Those who enter the bracket, from the highest seed. `lot` orders those whom the seeding does not.
pub(crate) fn seeds(
    manifest: &Manifest,
    bracket: &BracketTerms,
    mut lot: impl FnMut(&str) -> u64,
) -> Vec<u16> {
    let mut places = vec![usize::MAX; manifest.contestants.len()];
    for (place, names) in bracket.seeding.iter().enumerate() {
        for index in names.iter().filter_map(|name| manifest.index_of(name)) {
            places[index] = place;
        }
    }
    let mut seeds = manifest.playing();
    seeds.sort_by_cached_key(|&index| {
        (places[usize::from(index)], lot(&manifest.contestants[usize::from(index)].name))
    });
    seeds.truncate(bracket.top.unwrap_or(usize::MAX));
    // A bye would carry a program that does not build past some that work.
    seeds.sort_by_key(|&index| manifest.contestants[usize::from(index)].failure.is_some());
    seeds
}

/// The ties of the first round from the top of the bracket, each as two positions among the seeds.
/// A position past the last seed stands for a bye.
pub(crate) fn first_round(entrants: usize) -> Vec<[usize; 2]> {
    let mut ties = vec![[0, 1]];
    let mut size = 2;
    while size < entrants {
        size *= 2;
        ties = ties.into_iter().flatten().map(|seed| [seed, size - 1 - seed]).collect();
    }
    ties
}

/// How many matches a tie has. The manifest's rounds are the pairs that every tie plays.
pub(crate) fn tie_length(manifest: &Manifest, bracket: &BracketTerms) -> RangeInclusive<u32> {
    manifest.pairs_in_a_tie().saturating_mul(2)
        ..=manifest.pairs_in_a_tie().saturating_add(bracket.extra_pairs).saturating_mul(2)
}

impl Knockout {
    pub fn of(manifest: &Manifest, bracket: &BracketTerms) -> Knockout {
        let seeds = seeds(manifest, bracket, |name| manifest.seed.lot(name, 0));
        let mut places = vec![BracketPlace::default(); manifest.contestants.len()];
        for (seed, &index) in (1..).zip(&seeds) {
            places[usize::from(index)] = BracketPlace { seed, round_reached: 1 };
        }
        let tie_length = tie_length(manifest, bracket);
        let scoring = manifest.terms.scoring;
        Knockout { seeds, places, tie_length, scoring, rounds: Rounds::default() }
    }

    /// The tie as far as the games have brought it.
    fn tie(&self, sides: [Option<u16>; 2], round: u32, games: &GameIndex) -> Pairing {
        let mut tie = Pairing { sides, ..Pairing::default() };
        let [Some(one), Some(other)] = sides else { return tie };
        for matches in self.tie_length.clone().step_by(2) {
            tie.matches = matches;
            tie.count(round, games, self.scoring);
            if !tie.is_over || tie.wins[0] != tie.wins[1] {
                break;
            }
        }
        let seed = |index: u16| self.places[usize::from(index)].seed;
        tie.winner =
            tie.is_over.then(|| match tie.wins[0].cmp(&tie.wins[1]).then(seed(other).cmp(&seed(one))) {
                Ordering::Greater => one,
                _ => other,
            });
        tie
    }
}

impl Schedule for Knockout {
    fn follow(&mut self, games: &GameIndex) {
        let opening = |[high, low]: [usize; 2]| {
            let high = *self.seeds.get(high)?;
            Some(match self.seeds.get(low) {
                Some(&low) => self.tie([Some(high), Some(low)], 1, games),
                None => Pairing { is_over: true, winner: Some(high), ..Pairing::bye(high) },
            })
        };
        let mut ties = Vec::from_iter(first_round(self.seeds.len()).into_iter().filter_map(opening));
        self.rounds = Rounds::default();
        while !ties.is_empty() {
            let next_round = self.rounds.pairings.len() + 2;
            for winner in ties.iter().filter_map(|tie| tie.winner) {
                self.places[usize::from(winner)].round_reached = next_round;
            }
            let next = |two: &[Pairing]| self.tie([two[0].winner, two[1].winner], next_round as u32, games);
            let next_ties = ties.chunks_exact(2).map(next).collect();
            self.rounds.push(std::mem::replace(&mut ties, next_ties));
        }
    }

    fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        self.rounds.matches()
    }

    fn match_count(&self) -> u64 {
        self.rounds.match_count()
    }

    fn final_match_count(&self) -> RangeInclusive<u64> {
        let ties = self.seeds.len().saturating_sub(1) as u64;
        ties * u64::from(*self.tie_length.start())..=ties * u64::from(*self.tie_length.end())
    }

    fn contains(&self, key: MatchKey) -> bool {
        self.rounds.contains(key)
    }

    fn rounds(&self) -> &[Vec<Pairing>] {
        &self.rounds.pairings
    }

    fn bracket_place(&self, contestant: u16) -> Option<BracketPlace> {
        Some(self.places[usize::from(contestant)])
    }
}
