//! How a course turns results into grades. A change to it plays no game again.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Grading {
    /// The points for a score of 100.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<f64>,
    /// For the share of the games against each of these house bots.
    #[serde(skip_serializing_if = "is_default")]
    pub against: IndexMap<String, GradeScale>,
    /// For the judge's mean number, in a game of one player.
    #[serde(skip_serializing_if = "is_default")]
    pub score: Option<GradeScale>,
    #[serde(skip_serializing_if = "is_default")]
    pub adjust: Vec<Adjustment>,
}

/// A value earns nothing up to `none`, all the `points` from `full`, and in proportion between.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GradeScale {
    pub points: f64,
    pub none: f64,
    pub full: f64,
}

/// Points that the organizer gives to one contestant, or takes away.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// The contestant's.
    pub name: String,
    pub points: f64,
    pub reason: String,
}

impl Grading {
    /// The best grade without an adjustment.
    pub fn full_marks(&self) -> f64 {
        let scales = self.against.values().chain(&self.score);
        to_two_decimals(scales.map(|scale| scale.points).chain(self.place).sum())
    }
}

impl GradeScale {
    pub fn earned_by(self, value: f64) -> f64 {
        if value >= self.full {
            self.points
        } else if value <= self.none {
            0.0
        } else {
            self.points * (value - self.none) / (self.full - self.none)
        }
    }
}

/// A half goes away from zero, as on paper, even if the number's binary form lies just short of it.
pub(crate) fn to_two_decimals(number: f64) -> f64 {
    let hundredths = (number * 1e8).round() / 1e6;
    // Adding 0 turns a negative zero into a plain one.
    hundredths.round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_flat_then_rises_then_is_flat() {
        let rising = GradeScale { points: 30.0, none: 0.4, full: 0.7 };
        let earned = [0.0, 0.4, 0.55, 0.7, 1.0].map(|share| to_two_decimals(rising.earned_by(share)));
        assert_eq!(earned, [0.0, 0.0, 15.0, 30.0, 30.0]);
        let step = GradeScale { points: 10.0, none: 0.7, full: 0.7 };
        assert_eq!([6.0, 7.0].map(|wins| step.earned_by(wins / 10.0)), [0.0, 10.0]);
    }

    #[test]
    fn halves_are_rounded_as_on_paper() {
        assert_eq!([1.005, 2.675, -0.001, 33.333].map(to_two_decimals), [1.01, 2.68, 0.0, 33.33]);
    }
}
