//! From points and tiebreaks to ranks and scores.

use std::cmp::Reverse;

use super::row::StandingsRow;
use crate::points::Points;
use crate::terms::ScoringBasis;
use crate::tiebreak::Tiebreak;

/// Contestants who are level, as indices into the rows.
pub type Level = Vec<usize>;

/// Those who are level share their places, and each gets the mean of those places' exact scores.
/// Entries that do not build share the places below all that do, and score 0 if there are none of those.
/// Whoever is disqualified comes last and scores 0, but stays in n.
///
/// `values` gives a tiebreak's value for every row, given who is level so far.
pub fn assign(
    rows: &mut [StandingsRow],
    basis: ScoringBasis,
    tiebreaks: &[Tiebreak],
    values: impl Fn(Tiebreak, &[StandingsRow], &[Level]) -> Vec<Points>,
) {
    let placed = (0..rows.len()).filter(|&index| rows[index].is_placed());
    let (unbuilt, built): (Level, Level) = placed.partition(|&index| rows[index].is_unbuilt);
    let has_anybody_built = !built.is_empty();
    let mut levels = split(vec![built], |index| match rows[index].bracket {
        Some(place) => Points::whole(place.round_reached as i64),
        None => rows[index].points,
    });
    if basis == ScoringBasis::Score {
        // A forfeit can have the same points as the worst finish, and must still rank below it.
        levels = split(levels, |index| Reverse(rows[index].forfeits.values().sum::<u64>()));
    }
    for &tiebreak in tiebreaks {
        let values = values(tiebreak, rows, &levels);
        for &index in levels.iter().flatten().chain(&unbuilt) {
            rows[index].tiebreaks.insert(tiebreak, values[index]);
        }
        levels = split(levels, |index| values[index]);
    }

    let n = rows.iter().filter(|row| !row.is_house).count();
    let mut first = 1;
    for row in rows.iter_mut().filter(|row| !row.is_house) {
        row.rank = n;
    }
    for level in levels.into_iter().chain([unbuilt]) {
        let last = first + level.len() - 1;
        for index in level {
            rows[index].rank = first;
            rows[index].score =
                if has_anybody_built { 100 * (2 * n + 2 - first - last) / (2 * n) } else { 0 };
        }
        first = last + 1;
    }
}

/// Parts each level by a value, with the highest first.
fn split<Value: Ord>(levels: Vec<Level>, value: impl Fn(usize) -> Value) -> Vec<Level> {
    let mut parts = Vec::new();
    for mut level in levels {
        level.sort_by_key(|&index| Reverse(value(index)));
        parts.extend(level.chunk_by(|&one, &next| value(one) == value(next)).map(Vec::from));
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(points: &[i64]) -> (Vec<usize>, Vec<usize>) {
        let row = |&points: &i64| StandingsRow { points: Points::whole(points), ..StandingsRow::default() };
        let mut rows = Vec::from_iter(points.iter().rev().map(row));
        assign(&mut rows, ScoringBasis::Result, &[], |_, _, _| Vec::new());
        rows.iter().rev().map(|row| (row.rank, row.score)).unzip()
    }

    #[test]
    fn shared_places_score_their_mean_rounded_down_once() {
        assert_eq!(ranked(&[8, 0, -8]), (vec![1, 2, 3], vec![100, 66, 33]));
        assert_eq!(ranked(&[8, -4, -4]), (vec![1, 2, 2], vec![100, 50, 50]));
        assert_eq!(ranked(&[0, 0]), (vec![1, 1], vec![75, 75]));
        assert_eq!(
            ranked(&[12, 4, 4, 4, -6, -6, -12]),
            (vec![1, 2, 2, 2, 5, 5, 7], vec![100, 71, 71, 71, 35, 35, 14])
        );
    }
}
