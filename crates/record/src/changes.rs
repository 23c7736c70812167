//! What has changed between runs in one folder: rejudges, which play games again, and rescorings, which count them again.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Rejudge {
    pub name: String,
    /// The id of a contestant who was withdrawn, so that a later namesake is known to be somebody else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// RFC 3339, in UTC.
    pub time: String,
    pub reason: RejudgeReason,
    /// Until the run has ended, the same `--rejudge` goes on with it rather than starting another.
    pub finished: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum RejudgeReason {
    Requested,
    Changed,
    Added,
    Withdrawn,
    Judge,
}

impl Rejudge {
    pub fn now(name: &str, reason: RejudgeReason) -> Rejudge {
        Rejudge { name: name.into(), id: None, time: now(), reason, finished: false }
    }
}

/// A change in how the games on file are counted.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rescoring {
    /// Empty unless it concerns one contestant.
    pub name: String,
    /// RFC 3339, in UTC.
    pub time: String,
    pub reason: RescoringReason,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum RescoringReason {
    Scoring,
    Tiebreaks,
    Grading,
    /// The seeding of a knockout, or the length of its ties.
    Bracket,
    Roster,
    Disqualified,
    Reinstated,
    NowHouse,
    NoLongerHouse,
    /// A rule of the referee's own has been mended since the games were played.
    Rules,
}

impl RescoringReason {
    /// In a Swiss tournament or a knockout.
    pub fn may_change_rounds(self) -> bool {
        !matches!(self, RescoringReason::Tiebreaks | RescoringReason::Grading | RescoringReason::Roster)
    }
}

impl Rescoring {
    pub fn now(name: &str, reason: RescoringReason) -> Rescoring {
        Rescoring { name: name.into(), time: now(), reason }
    }
}

pub(crate) fn now() -> String {
    humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string()
}
