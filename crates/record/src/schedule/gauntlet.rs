//! In each round, every contestant plays at a table with every set of house bots that fills the other seats.

use super::{Schedule, tables};
use crate::key::{ContestantSet, GameKey, MatchKey, legs};
use crate::manifest::Manifest;
use crate::seed::Seed;

pub struct Gauntlet {
    /// These two are sorted indices, without those who are disqualified.
    contestants: Vec<u16>,
    house: Vec<u16>,
    players: usize,
    repeats: u32,
    /// `None` if no lots are drawn for the seats.
    seed: Option<Seed>,
}

impl Gauntlet {
    pub fn of(manifest: &Manifest) -> Gauntlet {
        let (house, contestants) =
            manifest.playing().into_iter().partition(|&index| manifest.contestants[usize::from(index)].house);
        let players = manifest.terms.game.players();
        let has_fixed_seats = manifest.terms.game.judge().is_some_and(|judge| judge.same_deal_at_all_tables);
        let seed = (!has_fixed_seats).then(|| manifest.seed.clone());
        Gauntlet { contestants, house, players, repeats: manifest.repeats(), seed }
    }

    fn tables_of(&self, contestant: u16) -> impl Iterator<Item = ContestantSet> + Send {
        tables::all(self.house.len(), self.players - 1).map(move |positions| {
            let opponents = positions.into_iter().map(|position| self.house[usize::from(position)]);
            let mut table: ContestantSet = opponents.chain([contestant]).collect();
            table.sort_unstable();
            table
        })
    }
}

impl Schedule for Gauntlet {
    fn matches(&self) -> Box<dyn Iterator<Item = MatchKey> + Send + '_> {
        let tables = || self.contestants.iter().flat_map(|&contestant| self.tables_of(contestant));
        Box::new(tables::matches(self.repeats, tables))
    }

    fn match_count(&self) -> u64 {
        let tables = self.contestants.len() as u64 * tables::count(self.house.len(), self.players - 1);
        tables * self.players as u64 * u64::from(self.repeats)
    }

    fn contains(&self, MatchKey { round, table, leg }: MatchKey) -> bool {
        let seated = |group: &[u16]| table.iter().filter(|index| group.binary_search(index).is_ok()).count();
        let is_table = table.len() == self.players
            && table.is_sorted_by(|one, next| one < next)
            && (seated(&self.contestants), seated(&self.house)) == (1, self.players - 1);
        is_table && (1..=self.repeats).contains(&round) && legs(self.players).contains(&leg)
    }

    fn seating<'a>(&self, key: GameKey<'a>) -> GameKey<'a> {
        self.seed.as_ref().map_or(key, |seed| tables::seated_by_lot(key, seed))
    }
}
