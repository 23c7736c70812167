//! The chances of a game and of a match, given how much stronger one side is.

use crate::terms::Terms;

/// The mean score of a game, for a side that is stronger by `lead` in natural units.
pub fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// The greatest chance of a draw that this mean score leaves room for.
pub fn room_for_draws(score: f64) -> f64 {
    2.0 * score.min(1.0 - score)
}

/// For one side of a game or a match.
#[derive(Clone, Copy)]
pub struct Odds {
    pub win: f64,
    pub draw: f64,
}

impl Odds {
    /// `draw_rate` is the chance of a draw between equals.
    pub fn of_game(score: f64, draw_rate: f64) -> Odds {
        let draw = draw_rate * room_for_draws(score);
        Odds { win: score - draw / 2.0, draw }
    }

    /// Of a score of 1, a half or 0.
    pub fn variance(self) -> f64 {
        let mean = self.win + self.draw / 2.0;
        (mean * (1.0 - mean) - self.draw / 4.0).max(0.0)
    }
}

#[derive(Clone, Copy)]
pub struct Chances {
    draw_rate: f64,
    best_of: u32,
}

impl Chances {
    pub fn new(draw_rate: f64, terms: &Terms) -> Chances {
        Chances { draw_rate, best_of: terms.best_of }
    }

    /// The total of several games is taken to be normal, and never level.
    pub fn of_match(self, lead: f64) -> Odds {
        let score = expected_score(lead);
        let game = Odds::of_game(score, self.draw_rate);
        if self.best_of == 1 {
            return game;
        }
        let deviations = (score - 0.5) * (f64::from(self.best_of) / game.variance().max(f64::EPSILON)).sqrt();
        Odds { win: (1.0 + libm::erf(deviations / std::f64::consts::SQRT_2)) / 2.0, draw: 0.0 }
    }
}
