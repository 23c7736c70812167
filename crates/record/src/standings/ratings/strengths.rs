//! The Bradley-Terry fit. Strengths are in natural units: a lead of x scores 1 / (1 + e^-x).

use nalgebra::{DMatrix, DVector};

use super::chances::{Odds, expected_score, room_for_draws};
use super::repeats;
use crate::results::Results;
use crate::score::GameResult;

pub const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The standard deviation of the normal prior. It keeps a clean sweep finite, and puts the mean at 0.
const WEAK_PRIOR: f64 = 800.0 / ELO_PER_UNIT;
/// No field is taken to be closer together than this.
const LEAST_SPREAD: f64 = 50.0 / ELO_PER_UNIT;
/// Where every game was drawn, some doubt remains.
const MOST_DRAWS: f64 = 0.9;
/// Newton's method stops at a step this short, and takes none that is longer than `LONGEST_STEP`.
const SHORTEST_STEP: f64 = 1e-4;
const LONGEST_STEP: f64 = 2.0;
const MOST_STEPS: usize = 100;
/// How often the field's own spread is estimated from the last fit.
const SPREAD_ESTIMATES: usize = 6;

/// What everybody scored against everybody, in the manifest's order. A game of three or more counts for each two of its players.
pub struct GameScores {
    /// Of the row against the column: 1 for a win and a half for a draw.
    scores: DMatrix<f32>,
    draws: f64,
    players: usize,
}

pub struct Strengths {
    pub means: DVector<f64>,
    /// Of each strength's distance from the mean of all.
    pub variances: Vec<f64>,
    /// Lower triangular. Its transpose turns independent normal numbers into errors of the means.
    pub error_root: DMatrix<f64>,
    /// The chance of a draw between equals.
    pub draw_rate: f64,
    /// What a game tells, against one that is independent of the others and cannot be drawn.
    weight: f64,
    prior: f64,
}

/// Two who have met.
struct Meeting {
    one: usize,
    other: usize,
    games: f64,
    /// Of `one`.
    score: f64,
}

/// The results of one player against several in one game go together. Among equals that multiplies their variance by this.
pub fn shared_game_factor(players: usize) -> f64 {
    (players.max(2) + 1) as f64 / 3.0
}

impl GameScores {
    pub fn of(results: &Results) -> GameScores {
        let count = results.manifest.contestants.len();
        let mut scores = DMatrix::zeros(count, count);
        let mut draws = 0.0;
        let mut games = Vec::from_iter(results.counted_games());
        games.sort_by_key(|game| game.match_key.table);
        let weighted =
            games.chunk_by(|one, other| one.match_key.table == other.match_key.table).flat_map(|games| {
                let weight = repeats::weight(games);
                games.iter().map(move |game| (game, weight))
            });
        for (game, weight) in weighted {
            let table = game.match_key.table;
            for positions in
                (0..table.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]))
            {
                let [one, other] = positions.map(|position| usize::from(table[position]));
                let score = match game.result(positions) {
                    GameResult::WonBy(0) => 1.0,
                    GameResult::WonBy(_) => 0.0,
                    GameResult::LostByBoth => continue,
                    GameResult::Drawn => {
                        draws += weight;
                        0.5
                    }
                };
                scores[(one, other)] += weight as f32 * score;
                scores[(other, one)] += weight as f32 * (1.0 - score);
            }
        }
        GameScores { scores, draws, players: results.manifest.terms.game.players() }
    }

    pub fn has_played(&self, index: usize) -> bool {
        self.scores.row(index).sum() + self.scores.column(index).sum() > 0.0
    }

    fn who_played(&self) -> impl Iterator<Item = usize> {
        (0..self.scores.nrows()).filter(|&index| self.has_played(index))
    }

    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let pairs = (0..self.scores.nrows()).flat_map(|other| (0..other).map(move |one| (one, other)));
        pairs.filter_map(|(one, other)| {
            let score = f64::from(self.scores[(one, other)]);
            let games = score + f64::from(self.scores[(other, one)]);
            (games > 0.0).then_some(Meeting { one, other, games, score })
        })
    }

    /// Draws leave less to chance, so a first fit finds how many there are, and a second weighs the games by that.
    pub fn fit_with_weak_prior(&self) -> Strengths {
        let (means, _) = self.most_likely(DVector::zeros(self.scores.nrows()), 1.0, WEAK_PRIOR);
        let total = |each: &dyn Fn(f64) -> f64| -> f64 {
            let of_meeting = |it: Meeting| it.games * each(expected_score(means[it.one] - means[it.other]));
            self.meetings().map(of_meeting).sum::<f64>().max(f64::EPSILON)
        };
        let draw_rate = (self.draws / total(&room_for_draws)).min(MOST_DRAWS);
        let [without_draws, with_draws] =
            [0.0, draw_rate].map(|rate| total(&|score| Odds::of_game(score, rate).variance()));
        self.fit(means, without_draws / with_draws / shared_game_factor(self.players), WEAK_PRIOR, draw_rate)
    }

    /// Where each has met only a few of like results, a weak prior leaves the field much further apart than it is.
    /// This takes the field's own spread for the prior, which it finds by MacKay's rule.
    pub fn fit_with_fields_prior(&self, first: Strengths) -> Strengths {
        let with_own_spread = |last: Strengths, _| {
            let spread = (last.means.norm_squared() / self.settled_by(&last)).sqrt();
            self.fit(last.means, last.weight, spread.clamp(LEAST_SPREAD, WEAK_PRIOR), last.draw_rate)
        };
        (0..SPREAD_ESTIMATES).fold(first, with_own_spread)
    }

    /// The field's own spread is in doubt, and tends to come out too small. So this takes one that is wider by about
    /// two standard errors, and counts what that changes as error.
    pub fn fit_with_wider_prior(&self, likeliest: &Strengths) -> Strengths {
        let spread = likeliest.prior * (1.0 + 1.5 / self.settled_by(likeliest).sqrt());
        let mut wider =
            self.fit(likeliest.means.clone(), likeliest.weight, spread.min(WEAK_PRIOR), likeliest.draw_rate);
        for (variance, change) in wider.variances.iter_mut().zip(&(&wider.means - &likeliest.means)) {
            *variance += change * change;
        }
        wider
    }

    /// How many strengths the games have settled, where the prior has not.
    fn settled_by(&self, fit: &Strengths) -> f64 {
        let share = |index: usize| 1.0 - fit.variances[index] / fit.prior.powi(2);
        (self.who_played().map(share).sum::<f64>() - 1.0).max(f64::EPSILON)
    }

    fn fit(&self, start: DVector<f64>, weight: f64, prior: f64, draw_rate: f64) -> Strengths {
        let (means, precision_root) = self.most_likely(start, weight, prior);
        let mut error_root = DMatrix::identity(means.len(), means.len());
        // The inverse is lower triangular too, so each column is solved from its diagonal down.
        for column in 0..means.len() {
            let lower_right = precision_root.view_range(column.., column..);
            lower_right.solve_lower_triangular_mut(&mut error_root.view_range_mut(column.., column));
        }
        // No game tells where the mean of all lies, so its variance is the prior's, and is taken out.
        let of_the_mean = prior.powi(2) / self.who_played().count().max(1) as f64;
        let variances =
            error_root.column_iter().map(|column| (column.norm_squared() - of_the_mean).max(0.0)).collect();
        Strengths { means, variances, error_root, draw_rate, weight, prior }
    }

    /// Newton's method. Also gives the Cholesky factor of the precision matrix.
    fn most_likely(&self, mut means: DVector<f64>, weight: f64, prior: f64) -> (DVector<f64>, DMatrix<f64>) {
        let mut steps = 0;
        loop {
            let mut precision =
                DMatrix::from_diagonal_element(means.len(), means.len(), 1.0 / (prior * prior));
            let mut slope = &means / -(prior * prior);
            for Meeting { one, other, games, score } in self.meetings() {
                let expected = expected_score(means[one] - means[other]);
                let surplus = score - games * expected;
                let information = games * expected * (1.0 - expected);
                slope[one] += weight * surplus;
                slope[other] -= weight * surplus;
                precision[(one, one)] += weight * information;
                precision[(other, other)] += weight * information;
                precision[(other, one)] -= weight * information;
            }
            let factored = precision.cholesky().expect("the prior makes it positive definite");
            let step = factored.solve(&slope);
            let length = step.amax();
            means += step * (LONGEST_STEP / length.max(LONGEST_STEP));
            steps += 1;
            if length < SHORTEST_STEP || steps == MOST_STEPS {
                return (means, factored.unpack());
            }
        }
    }
}
