//! In each round, every set of as many contestants as the game has players is a table, and plays a match
//! in each rotation of its seats. Where those are too many tables, a balanced sample of them plays.
//! Whoever is disqualified has no table, and house bots have none to themselves.

use super::{Schedule, tables};
use crate::index::GameIndex;
use crate::key::{ContestantSet, GameKey, MatchKey, legs};
use crate::manifest::Manifest;
use crate::seed::Seed;

/// The most tables for each contestant in a game of three or more, unless the terms give another number.
const USUAL_TABLES: u32 = 200;

pub struct RoundRobin {
    /// The indices of the contestants who are not disqualified, in order.
    playing: Vec<u16>,
    /// For each of the manifest's contestants.
    is_house: Vec<bool>,
    players: usize,
    rounds: u32,
    seed: Seed,
    /// The tables that play, sorted, unless all do.
    sample: Option<Vec<ContestantSet>>,
}

impl RoundRobin {
    pub fn of(manifest: &Manifest) -> RoundRobin {
        let playing = (0..).zip(&manifest.contestants).filter(|(_, who)| who.disqualified.is_none());
        let (playing, players) =
            (Vec::from_iter(playing.map(|(index, _)| index)), manifest.terms.game.players());
        let most = manifest.terms.game.judge().and_then(|judge| judge.tables).unwrap_or(USUAL_TABLES);
        let sample =
            || tables::balanced_sample(playing.len(), players, most.into(), manifest.seed.for_tables());
        let sample = if players > 2 { sample() } else { None };
        let is_house = manifest.contestants.iter().map(|who| who.house).collect();
        let mut schedule = RoundRobin {
            playing,
            is_house,
            players,
            rounds: manifest.rounds,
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
    /// A table's matches follow each other, so that a launcher still has its bots prepared.
    fn matches<'a>(&'a self, _: &'a GameIndex) -> Box<dyn Iterator<Item = MatchKey> + Send + 'a> {
        let of_table = move |round, table| legs(self.players).map(move |leg| MatchKey { round, table, leg });
        Box::new(
            (1..=self.rounds)
                .flat_map(move |round| self.tables().flat_map(move |table| of_table(round, table))),
        )
    }

    fn match_count(&self, _: &GameIndex) -> u64 {
        let house_bots = self.is_house.iter().filter(|&&is_house| is_house && self.players > 1).count();
        let every =
            || tables::count(self.playing.len(), self.players) - tables::count(house_bots, self.players);
        let tables = self.sample.as_ref().map_or_else(every, |sample| sample.len() as u64);
        tables * self.players as u64 * u64::from(self.rounds)
    }

    fn contains(&self, _: &GameIndex, MatchKey { round, table, leg }: MatchKey) -> bool {
        let is_table = table.len() == self.players
            && table.is_sorted_by(|one, next| one < next)
            && table.iter().all(|index| self.playing.binary_search(index).is_ok())
            && !self.is_between_house_bots(table)
            && self.sample.as_ref().is_none_or(|sample| sample.binary_search(&table).is_ok());
        is_table && (1..=self.rounds).contains(&round) && legs(self.players).contains(&leg)
    }

    /// Rotations keep each player's neighbours, so three or more sit in an order that is drawn for each table.
    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        let mut table = key.table;
        if table.len() > 2 {
            table.sort_by_cached_key(|name| self.seed.for_seating(key, name));
        }
        GameKey { table, ..key }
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
        (manifest.contestants[0].house, manifest.contestants[2].house) = (true, true);
        assert_consistent(&manifest, 20);
        manifest.contestants[1].disqualified = Some("copied".into());
        assert_consistent(&manifest, 8);
    }

    fn assert_consistent(manifest: &Manifest, matches: u64) {
        let (schedule, games) = (RoundRobin::of(manifest), GameIndex::new(&manifest.terms, Vec::new()));
        let listed = Vec::from_iter(schedule.matches(&games));
        assert_eq!((listed.len() as u64, schedule.match_count(&games)), (matches, matches));
        for number in 0..6u32.pow(4) {
            let [round, a, b, leg] = [0, 1, 2, 3].map(|place| number / 6u32.pow(place) % 6);
            let key = MatchKey { round, table: [a as u16, b as u16].into_iter().collect(), leg };
            assert_eq!(schedule.contains(&games, key), listed.contains(&key), "{key:?}");
        }
    }
}
