//! What the scores of pairs say about strength: Elo, its error, and the likelihood of superiority.

use referee_common::Z_95;
use serde::Serialize;

/// What a pair can score, as a share of its points.
pub const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The expected score of a side that is this much stronger.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// `None` where it is unbounded.
fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// How many pairs had each of the [`SCORES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    fn mean_of(self, value: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.0.into_iter().zip(SCORES).map(|(n, score)| f64::from(n) * value(score)).sum();
        total / f64::from(self.pairs().max(1))
    }

    pub fn score(self) -> f64 {
        self.mean_of(|score| score)
    }

    /// `None` if all pairs scored alike: that shows no spread, and does not prove that there is none.
    fn standard_error(self) -> Option<f64> {
        let mean = self.score();
        let variance = self.mean_of(|score| (score - mean).powi(2));
        (variance > 0.0).then(|| (variance / f64::from(self.pairs())).sqrt())
    }

    pub fn elo(self) -> Option<f64> {
        elo_of(self.score())
    }

    /// Half the width of the 95% interval.
    pub fn elo_error(self) -> Option<f64> {
        let margin = Z_95 * self.standard_error()?;
        Some((elo_of(self.score() + margin)? - elo_of(self.score() - margin)?) / 2.0)
    }

    /// The likelihood that the true score is above a half.
    pub fn superiority(self) -> Option<f64> {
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
            let pairs = Pentanomial(counts);
            assert_eq!(format!("{:.2} {:.2}", pairs.elo().unwrap(), pairs.elo_error().unwrap()), expected);
        }
    }

    #[test]
    fn superiority_is_the_normal_probability_of_a_score_above_a_half() {
        assert_eq!(Pentanomial([1, 2, 3, 2, 1]).superiority(), Some(0.5));
        // A score of 0.75 with a standard error of 0.125 lies two deviations above a half.
        assert_eq!(format!("{:.5}", Pentanomial([0, 0, 2, 0, 2]).superiority().unwrap()), "0.97725");
    }

    #[test]
    fn a_clean_sweep_has_no_elo_and_equal_scores_have_no_error() {
        assert_eq!(Pentanomial([0, 0, 0, 0, 9]).elo(), None);
        assert_eq!(Pentanomial([9, 0, 0, 0, 0]).elo(), None);
        let draws = Pentanomial([0, 0, 9, 0, 0]);
        assert_eq!((draws.elo(), draws.elo_error(), draws.superiority()), (Some(0.0), None, None));
    }
}
