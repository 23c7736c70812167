//! Sets of contestants who play together: all of them, or a balanced sample; their matches, and their seats.
//!
//! A sample is not recorded. It follows from the seed by the steps here, so changing any of them would
//! change which games of an existing folder count.

use std::collections::HashMap;

use crate::key::{ContestantSet, GameKey, MatchKey, legs};
use crate::seed::Seed;

/// How many exchanges are tried to even out a sample.
const TRIES: usize = 300_000;
/// At first an exchange that makes it a little worse is taken once in this many times, to leave a dead end.
const SETBACK_ODDS: usize = 100;

/// How many sets of `players` there are among `contestants`, or `u64::MAX` if there are more.
pub fn count(contestants: usize, players: usize) -> u64 {
    let step =
        |sets: u128, taken: usize| sets * contestants.saturating_sub(taken) as u128 / (taken as u128 + 1);
    u64::try_from((0..players).fold(1, step)).unwrap_or(u64::MAX)
}

/// The matches of these tables in each round. A table's follow each other, so that a launcher still has its bots prepared.
pub(super) fn matches<Tables: Iterator<Item = ContestantSet>>(
    rounds: u32,
    tables: impl Fn() -> Tables,
) -> impl Iterator<Item = MatchKey> {
    let of_table =
        |round, table: ContestantSet| legs(table.len()).map(move |leg| MatchKey { round, table, leg });
    (1..=rounds).flat_map(move |round| tables().flat_map(move |table| of_table(round, table)))
}

/// Rotations keep each player's neighbours, so three or more sit in an order that is drawn for each table.
pub(super) fn seated_by_lot<'a>(key: GameKey<'a>, seed: &Seed) -> GameKey<'a> {
    let mut table = key.table;
    if table.len() > 2 {
        table.sort_by_cached_key(|name| seed.for_seating(key, name));
    }
    GameKey { table, ..key }
}

/// Every set, in sorted order.
pub fn all(contestants: usize, players: usize) -> impl Iterator<Item = ContestantSet> + Send {
    let first = (players <= contestants).then(|| (0..players as u16).collect());
    std::iter::successors(first, move |table: &ContestantSet| {
        let movable = (0..players).rfind(|&at| usize::from(table[at]) + players - at < contestants)?;
        Some(table[..movable].iter().copied().chain(table[movable] + 1..).take(players).collect())
    })
}

/// Every pair, in an order in which few contestants are in play at a time: a small group meets one opponent after
/// another. A worker keeps only its latest 16 programs prepared, and preparing a Python bot costs as much as ten of its moves.
pub(super) fn pairs_in_groups(contestants: usize) -> impl Iterator<Item = ContestantSet> + Send {
    let group_size = if contestants <= 16 { 1 } else { 8 };
    (0..contestants).step_by(group_size).flat_map(move |start| {
        (start + 1..contestants).flat_map(move |opponent| {
            let group = start..opponent.min(start + group_size);
            group.map(move |member| [member as u16, opponent as u16].into_iter().collect())
        })
    })
}

/// Distinct sets, sorted, in which every contestant is equally often, and every two meet about equally
/// often. `None` if all the sets are within `most` for each contestant.
///
/// Each is in `most` sets, or in the nearest number below that fills whole tables, or else above.
pub fn balanced_sample(
    contestants: usize,
    players: usize,
    most: u64,
    seed: u64,
) -> Option<Vec<ContestantSet>> {
    let possible = count(contestants.checked_sub(1)?, players - 1);
    let fills_tables = |each: &u64| (each * contestants as u64).is_multiple_of(players as u64);
    let each = (1..=most)
        .rev()
        .chain(most + 1..)
        .find(fills_tables)
        .filter(|&each| most < possible && each < possible)?;
    // The more of all sets a sample holds, the harder it is to keep them distinct.
    let is_complement = each > possible / 2;
    let mut sample =
        Sample::new(contestants, players, if is_complement { possible - each } else { each }, seed);
    sample.even_out();
    let mut tables = sample.tables;
    tables.sort_unstable();
    if is_complement {
        tables = all(contestants, players).filter(|table| tables.binary_search(table).is_err()).collect();
    }
    Some(tables)
}

struct Sample {
    tables: Vec<ContestantSet>,
    /// How often each set is among the tables.
    copies: HashMap<ContestantSet, i64>,
    /// How many tables are a copy of an earlier one.
    repeats: i64,
    /// How often each two contestants meet.
    meetings: Vec<Vec<i32>>,
    random: u64,
}

impl Sample {
    /// Each seat goes to one of those who have played least, and among them to whoever has met the others
    /// at its table least.
    fn new(contestants: usize, players: usize, each: u64, seed: u64) -> Sample {
        let meetings = vec![vec![0; contestants]; contestants];
        let mut sample =
            Sample { tables: Vec::new(), copies: HashMap::new(), repeats: 0, meetings, random: seed };
        let mut played = vec![0u64; contestants];
        for _ in 0..each as usize * contestants / players {
            let mut table = ContestantSet::new();
            let mut met = vec![0; contestants];
            while table.len() < players {
                let start = sample.below(contestants);
                let free =
                    (start..contestants).chain(0..start).filter(|&index| !table.contains(&(index as u16)));
                let next = free
                    .min_by_key(|&index| (played[index], met[index]))
                    .expect("there are more contestants than seats");
                table.push(next as u16);
                played[next] += 1;
                for (total, meetings) in met.iter_mut().zip(&sample.meetings[next]) {
                    *total += meetings;
                }
            }
            table.sort_unstable();
            sample.count_in(table, 1);
            sample.tables.push(table);
        }
        sample
    }

    /// Lets two tables exchange a contestant whenever that leaves the sample no worse, until the meetings
    /// of any two pairs differ by 1 at most, or the tries are spent.
    fn even_out(&mut self) {
        let players = self.tables[0].len();
        let contestants = self.meetings.len();
        let pairs = Vec::from_iter(
            (0..contestants).flat_map(|one| &self.meetings[one][..one]).map(|&it| i64::from(it)),
        );
        let total = pairs.iter().sum::<i64>();
        let count = pairs.len() as i64;
        let least_squares = count * (total / count).pow(2) + total % count * (2 * (total / count) + 1);
        let mut excess = pairs.iter().map(|meetings| meetings.pow(2)).sum::<i64>() - least_squares;
        let mut tries = TRIES;
        while (tries > 0 && excess > 0) || self.repeats > 0 {
            tries = tries.saturating_sub(1);
            let chosen = [(); 2].map(|()| self.below(self.tables.len()));
            let [one_seat, other_seat] = [(); 2].map(|()| self.below(players));
            let before = chosen.map(|index| self.tables[index]);
            if before[0].contains(&before[1][other_seat]) || before[1].contains(&before[0][one_seat]) {
                continue;
            }
            let mut after = before;
            after[0][one_seat] = before[1][other_seat];
            after[1][other_seat] = before[0][one_seat];
            after.iter_mut().for_each(|table| table.sort_unstable());
            let repeats = self.repeats;
            let unevenness = self.replace(before, after);
            let may_worsen =
                tries > TRIES / 2 && excess < 20 && unevenness <= 2 && self.below(SETBACK_ODDS) == 0;
            // Once the tries are spent, only repeated tables matter.
            if (self.repeats, if tries == 0 || may_worsen { 0 } else { unevenness }) <= (repeats, 0) {
                excess += unevenness;
                self.tables[chosen[0]] = after[0];
                self.tables[chosen[1]] = after[1];
            } else {
                self.replace(after, before);
            }
        }
    }

    /// Gives the change in the sum of the squares of the meetings.
    fn replace(&mut self, old: [ContestantSet; 2], new: [ContestantSet; 2]) -> i64 {
        let changes = [(old[0], -1), (old[1], -1), (new[0], 1), (new[1], 1)];
        changes.into_iter().map(|(table, sign)| self.count_in(table, sign)).sum()
    }

    /// Counts a table in, or with a `sign` of -1 out. Gives the change in the sum of the squares of the meetings.
    fn count_in(&mut self, table: ContestantSet, sign: i32) -> i64 {
        let copies = self.copies.remove(&table).unwrap_or(0);
        let new_copies = copies + i64::from(sign);
        self.repeats += (new_copies - 1).max(0) - (copies - 1).max(0);
        self.copies.extend((new_copies > 0).then_some((table, new_copies)));
        let mut change = 0;
        for (position, &one) in table.iter().enumerate() {
            for &other in &table[..position] {
                let one = usize::from(one);
                let other = usize::from(other);
                change += i64::from(2 * sign * self.meetings[one][other] + 1);
                self.meetings[one][other] += sign;
                self.meetings[other][one] += sign;
            }
        }
        change
    }

    /// A linear congruential generator, with Knuth's constants. A library's might change between its releases.
    fn below(&mut self, bound: usize) -> usize {
        self.random =
            self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.random >> 32) * bound as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_sets_are_listed_once_in_order() {
        for (contestants, players, sets) in [(5, 1, 5), (5, 2, 10), (9, 4, 126), (8, 8, 1), (3, 4, 0)] {
            let listed = Vec::from_iter(all(contestants, players));
            assert_eq!((listed.len(), count(contestants, players)), (sets, sets as u64));
            assert!(
                listed.is_sorted_by(|a, b| a < b) && listed.iter().all(|set| set.is_sorted_by(|a, b| a < b))
            );
        }
    }

    #[test]
    fn a_sample_is_distinct_tables_with_equal_play_and_nearly_equal_meetings() {
        let small = (3..=8).flat_map(|players| {
            (players + 1..=13).flat_map(move |n| [1, 6, 24].map(|most| (n, players, most)))
        });
        for (seed, (contestants, players, most)) in
            (0..).zip(small.chain([(11, 5, 200), (40, 4, 200), (60, 3, 30)]))
        {
            let case = format!("{players} of {contestants}, at most {most}");
            let Some(tables) = balanced_sample(contestants, players, most, seed) else {
                assert!(count(contestants - 1, players - 1) <= most.max(players as u64), "{case}");
                continue;
            };
            assert!(tables.is_sorted_by(|a, b| a < b), "{case}");
            let with = |some: &[u16]| {
                tables.iter().filter(|table| some.iter().all(|one| table.contains(one))).count() as u64
            };
            let each = with(&[0]);
            assert!(all(contestants, 1).all(|one| with(&one) == each), "{case}");
            assert!(each + players as u64 > most && each <= most.max(players as u64), "{case}");
            let meetings = Vec::from_iter(all(contestants, 2).map(|two| with(&two)));
            assert!(
                meetings.iter().max().unwrap() - meetings.iter().min().unwrap() <= 2,
                "{case}: {meetings:?}"
            );
        }
    }

    #[test]
    fn the_sample_of_a_seed_never_changes() {
        let tables = balanced_sample(7, 3, 3, 1).unwrap();
        // Every two meet exactly once.
        assert_eq!(
            format!("{tables:?}"),
            "[[0, 1, 2], [0, 3, 6], [0, 4, 5], [1, 3, 5], [1, 4, 6], [2, 3, 4], [2, 5, 6]]"
        );
    }
}
