//! The share of some games that one side has won.

use std::fmt;

use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Share {
    pub wins: f64,
    games: u64,
}

impl Share {
    /// `is_won` plays the game of one number.
    pub fn of(games: u64, is_won: impl Fn(u64) -> bool + Sync) -> Share {
        let wins = (0..games).into_par_iter().filter(|&number| is_won(number)).count();
        Share { wins: wins as f64 / games as f64, games }
    }

    /// Half of the 95% interval.
    pub fn margin(self) -> f64 {
        1.96 * (self.wins * (1.0 - self.wins) / self.games as f64).sqrt()
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% ± {:.1}", 100.0 * self.wins, 100.0 * self.margin())
    }
}
