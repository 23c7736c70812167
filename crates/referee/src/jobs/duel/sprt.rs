//! The generalised sequential probability ratio test, over the five scores of a pair.

use serde::Serialize;

use super::statistics::{Pentanomial, SCORES, score_of};

/// Stands in for a count of zero, so that a score not seen yet stays possible.
const UNSEEN: f64 = 1e-3;

/// A test of H0, "the difference is `elo0`", against H1, "it is `elo1`".
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum SprtVerdict {
    H0,
    H1,
    #[serde(rename = "undecided")]
    Undecided,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn llr(self, pairs: Pentanomial) -> f64 {
        let counts = pairs.0.map(|count| f64::from(count).max(UNSEEN));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    pub fn verdict(self, pairs: Pentanomial) -> SprtVerdict {
        let [lower, upper] = self.bounds();
        match self.llr(pairs) {
            llr if llr >= upper => SprtVerdict::H1,
            llr if llr <= lower => SprtVerdict::H0,
            _ => SprtVerdict::Undecided,
        }
    }
}

/// The log-likelihood of the likeliest distribution with this mean, less a term that depends on the counts alone.
///
/// That distribution divides each observed frequency by `1 + tilt * (score - mean)`, where the tilt is
/// the root of a falling function. Newton's method finds it, with bisection where a step overshoots.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip(SCORES.map(|score| score - mean));
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    let mut tilt = 0.0;
    for _ in 0..200 {
        let (value, slope) = terms().fold((0.0, 0.0), |(value, slope), (count, offset)| {
            let ratio = offset / (1.0 + tilt * offset);
            (value + count * ratio, slope - count * ratio * ratio)
        });
        let step = -value / slope;
        if step.abs() < 1e-13 {
            break;
        }
        *(if value > 0.0 { &mut low } else { &mut high }) = tilt;
        tilt = if low < tilt + step && tilt + step < high { tilt + step } else { (low + high) / 2.0 };
    }
    terms().map(|(count, offset)| -count * (tilt * offset).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn between(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// Adds pairs until the test decides.
    fn run(test: Sprt, mut pair: impl FnMut() -> usize) -> (SprtVerdict, u32) {
        let mut pairs = Pentanomial::default();
        while test.verdict(pairs) == SprtVerdict::Undecided {
            pairs.0[pair()] += 1;
        }
        (test.verdict(pairs), pairs.pairs())
    }

    #[test]
    fn the_ratio_and_its_bounds_match_known_values() {
        let llr = |test: Sprt, counts| format!("{:.3}", test.llr(Pentanomial(counts)));
        assert_eq!(llr(between(0.5, 2.5), [223, 9863, 21279, 10037, 246]), "-3.074");
        assert_eq!(llr(between(0.0, 2.0), [871, 26175, 55983, 26678, 821]), "-4.979");
        assert_eq!(between(0.0, 2.0).bounds().map(|bound| format!("{bound:.3}")), ["-2.944", "2.944"]);
    }

    #[test]
    fn nothing_but_draws_decides_the_test_within_a_few_hundred_pairs() {
        for (test, expected) in [(between(0.0, 5.0), SprtVerdict::H0), (between(-5.0, 0.0), SprtVerdict::H1)]
        {
            let (verdict, pairs) = run(test, || 2);
            assert_eq!(verdict, expected);
            assert!(pairs < 250, "{pairs} pairs");
        }
    }

    #[test]
    fn the_ratio_is_finite_for_one_sided_counts_and_the_widest_bounds() {
        for counts in [[0; 5], [u32::MAX, 0, 0, 0, 0], [0, 0, 0, 0, u32::MAX], [0, 0, 1, 0, 0]] {
            assert!(between(-1000.0, 1000.0).llr(Pentanomial(counts)).is_finite(), "{counts:?}");
        }
    }

    #[test]
    fn false_passes_and_false_failures_are_each_near_five_percent() {
        let test = between(0.0, 30.0);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (truth, mistake) in [(test.elo0, SprtVerdict::H1), (test.elo1, SprtVerdict::H0)] {
            // A pair is four half-points, each won with the true score as its chance.
            let mut pair = || (0..4).filter(|_| rng.random_bool(score_of(truth))).count();
            let mistakes = (0..1000).filter(|_| run(test, &mut pair).0 == mistake).count();
            println!("at {truth} Elo, {mistakes} of 1000 tests accepted {mistake:?}");
            assert!((30..=70).contains(&mistakes), "{mistakes} of 1000");
        }
    }
}
