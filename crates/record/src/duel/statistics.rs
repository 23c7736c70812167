//! What the scores of pairs say about strength: Elo, its error, and the likelihood of superiority.

use std::collections::BTreeMap;

use referee_common::Z_95;
use serde::Serialize;

/// The expected score of a side that is this much stronger.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// `None` where it is unbounded.
fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// The new bot's games. Where the two do not meet, each of its games is compared with the old bot's same game.
#[derive(Clone, Copy, Default, Serialize)]
pub struct GameCounts {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Default)]
pub struct PairScore {
    /// The new bot's. [`PairScores::share`] makes them a score.
    pub points: i64,
    pub games: GameCounts,
    /// For each bot of the field, in the order of their names, the half points that the two sides took from it.
    pub taken_from_field: Vec<[i64; 2]>,
}

/// How many pairs had each score.
#[derive(Clone, Debug, PartialEq)]
pub struct PairScores {
    /// By points. The lowest and the highest that a pair can have are among the keys, and so are three between them.
    counts: BTreeMap<i64, u32>,
    /// The points that are a score of 1.
    full: i64,
    /// For each bot of the field, the half points that the two sides have taken from it. A game of one or two has no field.
    taken_from_field: Vec<[i64; 2]>,
}

impl PairScores {
    /// For pairs that score 0, 1/4, 1/2, 3/4 or 1.
    pub fn of_pentanomial(counts: [u32; 5]) -> PairScores {
        PairScores { counts: (0..).zip(counts).collect(), full: 4, taken_from_field: Vec::new() }
    }

    /// For pairs that score a half plus a difference of two shares, so from -1/2 to 3/2. `full` is even.
    pub(super) fn of_differences(full: i64, field: usize) -> PairScores {
        let counts = (-1..=3).map(|halves| (halves * full / 2, 0)).collect();
        PairScores { counts, full, taken_from_field: vec![[0, 0]; field] }
    }

    /// `None` if pairs have other scores than those five.
    pub fn pentanomial(&self) -> Option<Vec<u32>> {
        self.counts.keys().copied().eq(0..=4).then(|| self.counts.values().copied().collect())
    }

    pub fn add(&mut self, pair: &PairScore) {
        *self.counts.entry(pair.points).or_default() += 1;
        for (total, [new, old]) in self.taken_from_field.iter_mut().zip(&pair.taken_from_field) {
            total[0] += new;
            total[1] += old;
        }
    }

    /// The half points that a side could have taken from one bot of the field.
    fn most_from_one(&self) -> i64 {
        i64::from(self.pairs()) * self.full / self.taken_from_field.len() as i64
    }

    /// Whether each bot of the field has beaten both sides in every game, or has lost to both in every game.
    pub fn has_one_sided_field(&self) -> bool {
        let is_one_sided = |&taken: &[i64; 2]| taken == [0; 2] || taken == [self.most_from_one(); 2];
        !self.taken_from_field.is_empty() && self.taken_from_field.iter().all(is_one_sided)
    }

    /// A field that is much stronger or weaker than the two makes their shares nearly equal. This factor undoes that,
    /// so that the mean score is the one that they would have against each other. It is Mantel and Haenszel's estimate.
    fn field_correction(&self) -> f64 {
        if self.taken_from_field.is_empty() {
            return 1.0;
        }
        // One drawn game more keeps a share away from 0 and from 1.
        let share = |taken: i64| (taken + 1) as f64 / (self.most_from_one() + 2) as f64;
        let only_one_wins = |taken: &[i64; 2]| {
            let [new, old] = taken.map(share);
            new * (1.0 - old) + old * (1.0 - new)
        };
        let total: f64 = self.taken_from_field.iter().map(only_one_wins).sum();
        0.5 * self.taken_from_field.len() as f64 / total
    }

    /// The score of a pair with these points, before any correction for the field.
    pub fn share(&self, points: i64) -> f64 {
        points as f64 / self.full as f64
    }

    /// Each score with its count, from the lowest that is possible to the highest.
    pub(super) fn counts(&self) -> impl Iterator<Item = (f64, u32)> {
        let correction = self.field_correction();
        self.counts
            .iter()
            .map(move |(&points, &count)| (0.5 + (self.share(points) - 0.5) * correction, count))
    }

    pub fn pairs(&self) -> u32 {
        self.counts.values().sum()
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.counts().map(|(score, count)| f64::from(count) * value(score)).sum();
        total / f64::from(self.pairs().max(1))
    }

    pub(super) fn variance(&self) -> f64 {
        let mean = self.score();
        self.mean_of(|score| (score - mean).powi(2))
    }

    pub fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// `None` if all pairs scored alike: that shows no spread, and does not prove that there is none.
    fn standard_error(&self) -> Option<f64> {
        let variance = self.variance();
        let is_spread = self.counts().filter(|&(_, count)| count > 0).count() > 1;
        is_spread.then(|| (variance / f64::from(self.pairs())).sqrt())
    }

    pub fn elo(&self) -> Option<f64> {
        elo_of(self.score())
    }

    /// Half the width of the 95% interval.
    pub fn elo_error(&self) -> Option<f64> {
        let margin = Z_95 * self.standard_error()?;
        Some((elo_of(self.score() + margin)? - elo_of(self.score() - margin)?) / 2.0)
    }

    /// The likelihood that the true score is above a half.
    pub fn superiority(&self) -> Option<f64> {
        let deviations = (self.score() - 0.5) / self.standard_error()?;
        Some((1.0 + libm::erf(deviations / std::f64::consts::SQRT_2)) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_error_match_known_values() {
        for (counts, expected) in
            [([34, 54, 63, 64, 75], "55.58 27.65"), ([332, 433, 498, 333, 334], "-8.64 10.33")]
        {
            let pairs = PairScores::of_pentanomial(counts);
            assert_eq!(format!("{:.2} {:.2}", pairs.elo().unwrap(), pairs.elo_error().unwrap()), expected);
        }
    }

    #[test]
    fn superiority_is_the_normal_probability_of_a_score_above_a_half() {
        assert_eq!(PairScores::of_pentanomial([1, 2, 3, 2, 1]).superiority(), Some(0.5));
        // A score of 0.75 with a standard error of 0.125 lies two deviations above a half.
        assert_eq!(
            format!("{:.5}", PairScores::of_pentanomial([0, 0, 2, 0, 2]).superiority().unwrap()),
            "0.97725"
        );
    }

    #[test]
    fn a_clean_sweep_has_no_elo_and_equal_scores_have_no_error() {
        assert_eq!(PairScores::of_pentanomial([0, 0, 0, 0, 9]).elo(), None);
        assert_eq!(PairScores::of_pentanomial([9, 0, 0, 0, 0]).elo(), None);
        let draws = PairScores::of_pentanomial([0, 0, 9, 0, 0]);
        assert_eq!((draws.elo(), draws.elo_error(), draws.superiority()), (Some(0.0), None, None));
    }
}
