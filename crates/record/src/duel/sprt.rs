//! The generalised sequential probability ratio test, over the scores of pairs.

use serde::{Deserialize, Serialize};

use super::statistics::{PairScores, score_of};

/// Stands in for a count of zero, so that a score not seen yet stays possible.
const UNSEEN: f64 = 1e-3;

/// A test of H0, "the difference is `elo0`", against H1, "it is `elo1`".
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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

    pub fn llr(self, pairs: &PairScores) -> f64 {
        let counts =
            Vec::from_iter(pairs.counts().map(|(score, count)| (score, f64::from(count).max(UNSEEN))));
        log_likelihood(&counts, score_of(self.elo1)) - log_likelihood(&counts, score_of(self.elo0))
    }

    /// How many more pairs the test is expected to take, if the ratio goes on as it has so far. `None` while that is not known.
    ///
    /// The ratio is taken for a Brownian motion with the measured drift, between the two bounds.
    pub fn pairs_left(self, pairs: &PairScores) -> Option<f64> {
        let [lower, upper] = self.bounds();
        let llr = self.llr(pairs).clamp(lower, upper);
        let drift = llr / f64::from(pairs.pairs());
        let variance = (score_of(self.elo1) - score_of(self.elo0)).powi(2) / pairs.variance();
        let steepness = -2.0 * drift / variance;
        let left = if (steepness * (upper - lower)).abs() < 1e-6 {
            (llr - lower) * (upper - llr) / variance
        } else {
            let chance_of_h1 = (steepness * (llr - lower)).exp_m1() / (steepness * (upper - lower)).exp_m1();
            (lower + chance_of_h1 * (upper - lower) - llr) / drift
        };
        (left.is_finite() && variance.is_finite()).then_some(left.max(0.0))
    }

    pub fn verdict(self, pairs: &PairScores) -> SprtVerdict {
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
fn log_likelihood(counts: &[(f64, f64)], mean: f64) -> f64 {
    let terms = || counts.iter().map(|&(score, count)| (count, score - mean));
    let mut low = -1.0 / (counts[counts.len() - 1].0 - mean);
    let mut high = 1.0 / (mean - counts[0].0);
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
    use crate::duel::{PairFormat, PairScore};
    use crate::{GameKey, GameRecord, Json};

    fn between(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    fn with_points(points: usize) -> PairScore {
        PairScore { points: points as i64, ..PairScore::default() }
    }

    /// Adds pairs until the test decides.
    fn run(test: Sprt, mut pair: impl FnMut() -> usize) -> (SprtVerdict, u32) {
        let mut pairs = PairScores::of_pentanomial([0; 5]);
        while test.verdict(&pairs) == SprtVerdict::Undecided {
            pairs.add(&with_points(pair()));
        }
        (test.verdict(&pairs), pairs.pairs())
    }

    #[test]
    fn the_ratio_and_its_bounds_match_known_values() {
        let llr = |test: Sprt, counts| format!("{:.3}", test.llr(&PairScores::of_pentanomial(counts)));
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
            assert!(
                between(-1000.0, 1000.0).llr(&PairScores::of_pentanomial(counts)).is_finite(),
                "{counts:?}"
            );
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

    /// Each seat draws its luck from a Gumbel distribution, so it beats another as often as their Elo says.
    fn game_of_four(side: &str, elos: [f64; 4], leg: u32, rng: &mut ChaCha8Rng) -> GameRecord {
        let names = ["field1", "field2", "field3", side];
        let mut game = GameRecord::new(GameKey { leg, ..GameKey::first_of(&names) });
        let mut score = |name: &String| {
            let elo = elos[names.iter().position(|it| it == name).unwrap()];
            let luck = -(-rng.random::<f64>().ln()).ln();
            Json::of(&(((elo * std::f64::consts::LN_10 / 400.0 + luck) * 1e6) as i64))
        };
        game.scores = game.seats.iter().map(&mut score).collect();
        game
    }

    /// The field's Elo is counted from the old bot's.
    fn assert_error_rates_among_four([first, second, third]: [f64; 3]) {
        let test = between(0.0, 30.0);
        let format = PairFormat { players: 4, best_of: 1 };
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (truth, mistake) in [(test.elo0, SprtVerdict::H1), (test.elo1, SprtVerdict::H0)] {
            let mut pair = || {
                let both = |leg| {
                    [("new", truth), ("old", 0.0)]
                        .map(|(side, elo)| game_of_four(side, [first, second, third, elo], leg, &mut rng))
                };
                format.score(&Vec::from_iter((1..=4).flat_map(both)))
            };
            let drawn = Vec::from_iter((0..100_000).map(|_| pair()));
            let mut mistakes = 0;
            let mut covered = 0;
            for _ in 0..1000 {
                let mut pairs = format.no_scores();
                while test.verdict(&pairs) == SprtVerdict::Undecided {
                    pairs.add(&drawn[rng.random_range(..drawn.len())]);
                }
                mistakes += u32::from(test.verdict(&pairs) == mistake);
                let mut fixed = format.no_scores();
                (0..200).for_each(|_| fixed.add(&drawn[rng.random_range(..drawn.len())]));
                covered += u32::from((fixed.elo().unwrap() - truth).abs() <= fixed.elo_error().unwrap());
            }
            println!(
                "with a field of {first}, {second} and {third}, at {truth} Elo, {mistakes} of 1000 tests accepted {mistake:?}, and {covered} intervals held the truth"
            );
            assert!(
                (30..=70).contains(&mistakes) && (930..=970).contains(&covered),
                "{mistakes} and {covered} of 1000"
            );
        }
    }

    #[test]
    fn false_passes_and_false_failures_are_as_rare_in_a_game_of_four() {
        assert_error_rates_among_four([0.0; 3]);
    }

    #[test]
    fn false_passes_and_false_failures_are_as_rare_with_a_field_of_other_strengths() {
        assert_error_rates_among_four([300.0, 100.0, -2000.0]);
    }

    #[test]
    fn the_pairs_left_are_estimated_within_a_factor_of_two_in_the_median() {
        let test = between(0.0, 20.0);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for truth in [-60.0, 0.0, 10.0, 20.0, 80.0] {
            let mut ratios = Vec::new();
            for _ in 0..100 {
                let mut pairs = PairScores::of_pentanomial([0; 5]);
                let mut estimates = Vec::new();
                while test.verdict(&pairs) == SprtVerdict::Undecided {
                    pairs.add(&with_points((0..4).filter(|_| rng.random_bool(score_of(truth))).count()));
                    estimates.push(test.pairs_left(&pairs));
                }
                let half = estimates.len() / 2;
                ratios.push(estimates[half].unwrap() / half as f64);
            }
            ratios.sort_by(f64::total_cmp);
            println!("at {truth} Elo, halfway through, the estimate is {:.2} times the truth", ratios[50]);
            assert!((0.5..2.0).contains(&ratios[50]), "{} at {truth}", ratios[50]);
        }
    }
}
