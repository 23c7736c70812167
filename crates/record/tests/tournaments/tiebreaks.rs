//! The tiebreaks, against tables that are small enough to work out on paper.

use referee_record::Tiebreak::{Buchholz, HeadToHead, SonnebornBerger, Wins};
use referee_record::{Manifest, Results, ScheduleKind, Tiebreak};

use crate::common::{Played, manifest, play, rows};

/// A round robin in which each row's letters are its results against each column, in both matches.
fn robin(table: &[&str], tiebreaks: &[Tiebreak]) -> Results {
    let manifest =
        Manifest { tiebreaks: tiebreaks.into(), ..manifest(table.len(), ScheduleKind::RoundRobin, 1, 0) };
    let number = |one: usize, other: usize| f64::from(table[one].as_bytes()[other] == b'W');
    play(manifest, |seats, _| Played {
        numbers: vec![number(seats[0], seats[1]), number(seats[1], seats[0])],
        moves: 0,
    })
}

fn values(results: &Results, tiebreak: Tiebreak) -> Vec<f64> {
    rows(results).iter().map(|row| row.tiebreaks[&tiebreak].to_f64()).collect()
}

fn ranks(results: &Results) -> Vec<usize> {
    rows(results).iter().map(|row| row.rank).collect()
}

/// The match scores are 4, 4, 2 and 2.
const TWO_TIES: [&str; 4] = ["-WLW", "L-WW", "WL-L", "LLW-"];
/// The match scores are 3, 3, 3 and 3.
const ALL_LEVEL: [&str; 4] = ["-WLD", "L-WD", "WL-D", "DDD-"];

#[test]
fn without_tiebreaks_equal_points_share_places() {
    assert_eq!(ranks(&robin(&TWO_TIES, &[])), [1, 1, 3, 3]);
}

#[test]
fn head_to_head_counts_only_the_matches_among_those_who_are_level() {
    let results = robin(&TWO_TIES, &[HeadToHead]);
    assert_eq!((values(&results, HeadToHead), ranks(&results)), (vec![2.0, 0.0, 0.0, 2.0], vec![1, 2, 4, 3]));
    assert_eq!(Vec::from_iter(rows(&results).iter().map(|row| row.score)), [100, 75, 25, 50]);
}

/// With points of +2 and -2 in place of match scores, each win over the last two would take something away.
#[test]
fn sonneborn_berger_and_buchholz_weigh_the_opponents_match_scores() {
    let results = robin(&TWO_TIES, &[Buchholz, SonnebornBerger]);
    assert_eq!(values(&results, Buchholz), [8.0, 8.0, 10.0, 10.0]);
    assert_eq!(values(&results, SonnebornBerger), [12.0, 8.0, 8.0, 4.0]);
    assert_eq!(ranks(&results), [1, 2, 3, 4]);
}

#[test]
fn each_tiebreak_parts_only_those_whom_the_earlier_ones_left_level() {
    let results = robin(&ALL_LEVEL, &[Wins, HeadToHead]);
    assert_eq!((values(&results, HeadToHead), ranks(&results)), (vec![2.0, 2.0, 2.0, 0.0], vec![1, 1, 1, 4]));
    assert_eq!(values(&robin(&ALL_LEVEL, &[HeadToHead, Wins]), HeadToHead), [3.0; 4]);
}

#[test]
fn head_to_head_is_passed_over_unless_all_who_are_level_have_met() {
    let manifest =
        Manifest { tiebreaks: vec![HeadToHead, Buchholz], ..manifest(4, ScheduleKind::Swiss, 1, 0) };
    let results = play(manifest, |_, _| Played { numbers: vec![0.0; 2], moves: 0 });
    assert_eq!((values(&results, HeadToHead), values(&results, Buchholz)), (vec![0.0; 4], vec![1.0; 4]));
}

#[test]
fn a_bye_counts_as_a_pair_won_against_ones_equal() {
    let manifest = Manifest {
        tiebreaks: vec![Buchholz, SonnebornBerger, Wins],
        ..manifest(3, ScheduleKind::Swiss, 1, 0)
    };
    let results = play(manifest, |_, _| Played { numbers: vec![0.0; 2], moves: 0 });
    for row in rows(&results) {
        let found = Vec::from_iter(row.tiebreaks.values().map(|value| value.to_f64()));
        assert_eq!(found, if row.bye { [2.0, 4.0, 0.0] } else { [1.0, 1.0, 0.0] });
    }
}
