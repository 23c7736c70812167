//! A contestant's points. A judge's numbers may be fractions, and equal sums must tie in whatever order
//! they were added, so points are kept as whole billionths.

use std::fmt;

use serde::{Serialize, Serializer};

const UNIT: i128 = 1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(i128);

impl Points {
    pub const MAX_SCORE: f64 = 1e18;

    pub fn whole(points: i64) -> Points {
        Points(i128::from(points) * UNIT)
    }

    /// A number past 10^18 counts as that, so that no sum overflows.
    pub fn of_score(score: f64) -> Points {
        let score = score.clamp(-Points::MAX_SCORE, Points::MAX_SCORE);
        Points(score.trunc() as i128 * UNIT + (score.fract() * UNIT as f64).round() as i128)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    #[must_use]
    pub fn divided_by(self, count: u64) -> Points {
        Points(self.0 / i128::from(count.max(1)))
    }
}

impl std::ops::AddAssign for Points {
    fn add_assign(&mut self, more: Points) {
        self.0 += more.0;
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.abs();
        let fraction = format!(".{:09}", size % UNIT);
        write!(f, "{sign}{}{}", size / UNIT, fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0 / UNIT) {
            Ok(whole) if self.0 % UNIT == 0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.to_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_add_exactly_and_whole_points_stay_whole() {
        let mut sum = Points::of_score(0.1);
        sum += Points::of_score(0.2);
        assert_eq!(sum, Points::of_score(0.3));
        let points = [
            sum,
            Points::of_score(-0.25),
            Points::whole(-20),
            Points::default(),
            Points::of_score(f64::INFINITY),
        ];
        assert_eq!(points.map(|it| it.to_string()), ["0.3", "-0.25", "-20", "0", "1000000000000000000"]);
        assert_eq!(serde_json::to_string(&points[..4]).unwrap(), "[0.3,-0.25,-20,0]");
    }
}
