//! One contestant's grade, as the standings give it.

use serde::Serialize;

use crate::grading::GradeScale;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EarnedGrade {
    pub grade: f64,
    /// An entry that does not build, or is disqualified, has none.
    pub grade_parts: Vec<GradePart>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GradePart {
    #[serde(flatten)]
    pub basis: GradeBasis,
    /// Rounded to two decimals. The grade is summed before that.
    pub points: f64,
}

/// How a part of a grade came about.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "part", rename_all = "lowercase")]
pub enum GradeBasis {
    Place {
        score: usize,
        /// The points for a score of 100.
        of: f64,
    },
    Against {
        bot: String,
        #[serde(flatten)]
        record: HeadToHead,
        scale: GradeScale,
    },
    Score {
        games: u32,
        mean: f64,
        scale: GradeScale,
    },
    Adjust {
        reason: String,
    },
}

/// One contestant's games against one house bot.
#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HeadToHead {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
}
