//! In each round, every two contestants play a pair of matches.

use super::Schedule;
use crate::index::GameIndex;
use crate::key::{LEGS, MatchKey};

pub struct RoundRobin {
    pub contestants: u32,
    pub rounds: u32,
}

impl Schedule for RoundRobin {
    /// A pair's two matches follow each other, so that a launcher still has both bots prepared.
    fn matches<'a>(&self, _: &'a GameIndex) -> Box<dyn Iterator<Item = MatchKey> + Send + 'a> {
        let n = self.contestants;
        let pairs = move || (0..n).flat_map(move |a| (a + 1..n).map(move |b| [a, b]));
        let round = move |round| pairs().flat_map(move |pair| LEGS.map(|leg| MatchKey { round, pair, leg }));
        Box::new((1..=self.rounds).flat_map(round))
    }

    fn match_count(&self, _: &GameIndex) -> u64 {
        let n = u64::from(self.contestants);
        n * n.saturating_sub(1) * u64::from(self.rounds)
    }

    fn contains(&self, _: &GameIndex, MatchKey { round, pair: [a, b], leg }: MatchKey) -> bool {
        (1..=self.rounds).contains(&round) && LEGS.contains(&leg) && a < b && b < self.contestants
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_list_its_count_and_its_membership_test_agree() {
        let (schedule, games) = (RoundRobin { contestants: 4, rounds: 2 }, GameIndex::new(1, Vec::new()));
        let listed = Vec::from_iter(schedule.matches(&games));
        assert_eq!((listed.len(), schedule.match_count(&games)), (24, 24));
        for number in 0..6u32.pow(4) {
            let [round, a, b, leg] = [0, 1, 2, 3].map(|place| number / 6u32.pow(place) % 6);
            let key = MatchKey { round, pair: [a, b], leg };
            assert_eq!(schedule.contains(&games, key), listed.contains(&key), "{key:?}");
        }
    }
}
