//! In each round, every set of as many contestants as the game has players is a table, and plays a match
//! in each rotation of its seats. Where those are too many tables, a balanced sample of them plays.
//! Whoever is disqualified has no table, and house bots have none to themselves.

use super::{Schedule, tables};
use crate::key::{ContestantSet, GameKey, MatchKey, legs};
use crate::manifest::Manifest;
use crate::seed::Seed;

pub struct RoundRobin {
    /// The indices of the contestants who are not disqualified, in order.
    playing: Vec<u16>,
    /// For each of the manifest's contestants.
    is_house: Vec<bool>,
    players: usize,
    repeats: u32,
    seed: Seed,
    /// The tables that play, sorted, unless all do.
    sample: Option<Vec<ContestantSet>>,
}

impl RoundRobin {
    pub fn of(manifest: &Manifest) -> RoundRobin {
        let playing = manifest.playing();
        let players = manifest.terms.game.players();
        let sample = manifest.terms.game.judge().filter(|_| players > 2).and_then(|judge| {
            tables::balanced_sample(
                playing.len(),
                players,
                judge.most_tables().into(),
                manifest.seed.for_tables(),
            )
        });
        let is_house = manifest.contestants.iter().map(|who| who.house).collect();
        let mut schedule = RoundRobin {
            playing,
            is_house,
            players,
            repeats: manifest.repeats(),
            seed: manifest.seed.clone(),
            sample: None,
        };
        schedule.sample = sample.map(|sample| schedule.among_playing(sample.into_iter()).collect());
        schedule
    }

    /// From sets of positions in `playing` to the tables that play.
    fn among_playing(
        &self,
        sets: impl Iterator<Item = ContestantSet> + Send,
    ) -> impl Iterator<Item = ContestantSet> + Send {
        let table = |set: ContestantSet| {
            set.into_iter().map(|position| self.playing[usize::from(position)]).collect()
        };
        sets.map(table).filter(|&table| !self.is_between_house_bots(table))
    }

    fn is_between_house_bots(&self, table: ContestantSet) -> bool {
        table.len() > 1 && table.iter().all(|&index| self.is_house[usize::from(index)])
    }

    fn tables(&self) -> Box<dyn Iterator<Item = ContestantSet> + Send + '_> {
        match &self.sample {
            Some(sample) => Box::new(sample.iter().copied()),
            None => Box::new(self.among_playing(tables::all(self.playing.len(), self.players))),
        }
    }
}

impl Schedule for RoundRobin {
    fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        Box::new(tables::matches(self.repeats, || self.tables()))
    }

    fn order_of_play(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        if self.players != 2 {
            return self.matches();
        }
        let pairs = || self.among_playing(tables::pairs_in_groups(self.playing.len()));
        Box::new(tables::matches(self.repeats, pairs))
    }

    fn match_count(&self) -> u64 {
        let house_bots = self.is_house.iter().filter(|&&is_house| is_house && self.players > 1).count();
        let every =
            || tables::count(self.playing.len(), self.players) - tables::count(house_bots, self.players);
        let tables = self.sample.as_ref().map_or_else(every, |sample| sample.len() as u64);
        tables * self.players as u64 * u64::from(self.repeats)
    }

    fn contains(&self, MatchKey { round, table, leg }: MatchKey) -> bool {
        let is_table = table.len() == self.players
            && table.is_sorted_by(|one, next| one < next)
            && table.iter().all(|index| self.playing.binary_search(index).is_ok())
            && !self.is_between_house_bots(table)
            && self.sample.as_ref().is_none_or(|sample| sample.binary_search(&table).is_ok());
        is_table && (1..=self.repeats).contains(&round) && legs(self.players).contains(&leg)
    }

    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        tables::seated_by_lot(key, &self.seed)
    }

    fn is_sample(&self) -> bool {
        self.sample.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::manifest;

    #[test]
    fn its_list_its_count_and_its_membership_test_agree() {
        let mut manifest = Manifest { rounds: 2, ..manifest(&["a", "b", "c", "d"]) };
        assert_consistent(&manifest, 24);
        manifest.contestants[0].house = true;
        manifest.contestants[2].house = true;
        assert_consistent(&manifest, 20);
        manifest.contestants[1].disqualified = Some("copied".into());
        assert_consistent(&manifest, 8);
    }

    #[test]
    fn a_large_field_has_every_pair_once_and_seldom_needs_a_program_that_is_not_among_the_latest_16() {
        for size in [2, 16, 17, 24, 25, 60] {
            let mut pairs = Vec::from_iter(tables::pairs_in_groups(size));
            let mut latest = Vec::new();
            let mut loads = 0;
            for &index in pairs.iter().flat_map(|pair| pair.iter()) {
                loads += usize::from(!latest.iter().rev().take(16).any(|&other| other == index));
                latest.retain(|&other| other != index);
                latest.push(index);
            }
            assert!(loads <= size + pairs.len() / 8, "{loads} loads for {size} contestants");
            pairs.sort_unstable();
            assert_eq!(pairs, Vec::from_iter(tables::all(size, 2)));
        }
    }

    fn assert_consistent(manifest: &Manifest, matches: u64) {
        let schedule = RoundRobin::of(manifest);
        let listed = Vec::from_iter(schedule.matches());
        assert_eq!(Vec::from_iter(schedule.order_of_play()), listed);
        assert_eq!((listed.len() as u64, schedule.match_count()), (matches, matches));
        for number in 0..6u32.pow(4) {
            let [round, a, b, leg] = [0, 1, 2, 3].map(|place| number / 6u32.pow(place) % 6);
            let key = MatchKey { round, table: [a as u16, b as u16].into_iter().collect(), leg };
            assert_eq!(schedule.contains(key), listed.contains(&key), "{key:?}");
        }
    }
}
