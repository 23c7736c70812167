//! A chess clock: a time for the whole game, and more after each move.

use std::fmt;
use std::str::FromStr;

use referee_common::units;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub base_ms: u64,
    pub increment_ms: u64,
}

/// A clock during one game.
#[derive(Clone, Copy)]
pub struct RunningClock {
    /// Whole microseconds, so that a game's record gives exactly the same clock again.
    left_us: u64,
    increment_ms: u64,
}

impl Clock {
    pub fn start(self) -> RunningClock {
        RunningClock { left_us: self.base_ms.saturating_mul(1000), increment_ms: self.increment_ms }
    }

    /// What one move can take, in a game of forty moves.
    pub fn usual_move_ms(self) -> u64 {
        self.base_ms / 40 + self.increment_ms
    }
}

impl RunningClock {
    pub fn left_ms(self) -> u64 {
        self.left_us / 1000
    }

    /// Takes off the time of a move, and adds the increment.
    pub fn count_move(&mut self, time_ms: f64) {
        let after_move = self.left_us.saturating_sub((time_ms * 1000.0).round() as u64);
        self.left_us = after_move.saturating_add(self.increment_ms.saturating_mul(1000));
    }
}

impl FromStr for Clock {
    type Err = String;

    fn from_str(text: &str) -> Result<Clock, String> {
        let milliseconds = |seconds: &str| match seconds.trim().parse::<f64>() {
            Ok(0.0) => Some(0),
            Ok(_) => units::milliseconds(&format!("{seconds}s")).ok(),
            Err(_) => units::milliseconds(seconds).ok(),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (milliseconds(base), milliseconds(increment)) {
            (Some(base_ms @ 1..), Some(increment_ms)) => Ok(Clock { base_ms, increment_ms }),
            _ => Err(format!(
                "{text:?} is not a clock; write the seconds for a game, up to 3600, and those added after each move, such as \"10+0.1\""
            )),
        }
    }
}

/// In seconds, as PGN writes it.
impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.base_ms as f64 / 1000.0)?;
        if self.increment_ms > 0 {
            write!(f, "+{}", self.increment_ms as f64 / 1000.0)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_read_in_seconds_or_with_units() {
        for (text, shown) in [("10+0.1", "10+0.1"), ("60", "60"), (" 1 + 0 ", "1"), ("2min+500ms", "120+0.5")]
        {
            assert_eq!(text.parse::<Clock>().unwrap().to_string(), shown);
        }
        for text in ["", "0+1", "+1", "10+", "-1+1", "40/60", "1:30", "10+0.0001", "1e9", "nan", "10+1+1"] {
            assert!(text.parse::<Clock>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_increment_comes_after_the_move_and_fractions_add_up() {
        let mut clock = Clock { base_ms: 1000, increment_ms: 10 }.start();
        clock.count_move(0.4);
        assert_eq!(clock.left_ms(), 1009);
        clock.count_move(0.6);
        assert_eq!(clock.left_ms(), 1019);
    }
}
