//! What the page is told of the tournament and its contestants, apart from the games.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use referee_record::{
    AbsentStudent, BracketPlace, EarnedGrade, ForfeitKind, IoMode, NamedPairing, Points, Rating,
    RejudgeReason, RescoringReason, ScheduleName, Scoring, Tiebreak,
};
use serde::Serialize;

use super::duel::DuelSummary;
use crate::extras::page_data::ReplayDrawing;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary<'a> {
    pub name: &'a str,
    /// Its title.
    pub game: String,
    pub drawing: ReplayDrawing,
    /// In a match of `referee play`, the person's name.
    pub person: Option<&'a str>,
    /// In each game.
    pub players: usize,
    /// Whether only some of the possible tables play.
    pub sampled: bool,
    pub complete: bool,
    pub games: u64,
    pub moves: u64,
    pub schedule: ScheduleName,
    /// In a knockout, the pairs of matches of a tie.
    pub rounds: u32,
    /// Of a Swiss tournament so far, or of a bracket.
    pub drawn_rounds: usize,
    /// By round. A contestant's own page has none.
    pub pairings: Option<Vec<Vec<NamedPairing>>>,
    /// The most that a level tie gets.
    pub extra_pairs: u32,
    pub tiebreaks: &'a [Tiebreak],
    pub rated: bool,
    /// Under `[grading]`.
    pub full_marks: Option<f64>,
    pub best_of: u32,
    pub io: IoMode,
    /// The names of a move's input and output.
    pub files: [&'a str; 2],
    pub scoring: Scoring,
    pub limits: ShownLimits,
    /// The contestants who are not house bots.
    pub ranked: usize,
    /// In the order of the standings.
    #[cfg_attr(test, ts(as = "Vec<ShownContestant<'static>>"))]
    pub contestants: Vec<ListedContestant<'a>>,
    /// On a contestant's own page, their name.
    pub owner: Option<&'a str>,
    pub organizers: Option<OrganizerNotes<'a>>,
    /// In the organizer's report of a duel.
    pub duel: Option<DuelSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownLimits {
    pub time_ms: u64,
    pub first_turn_ms: u64,
    pub bank_ms: u64,
    pub memory_kib: u64,
    /// Such as "10+0.1". It takes the place of `time_ms`.
    pub clock: Option<String>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

/// What only the organizer sees.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OrganizerNotes<'a> {
    pub sandbox: Vec<String>,
    /// Each language, with its version.
    pub toolchains: Vec<[&'a str; 2]>,
    pub changes: Vec<ShownChange<'a>>,
    pub warnings: Vec<String>,
    pub advice_on_luck: Option<String>,
    pub absent: &'a [AbsentStudent],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownChange<'a> {
    pub name: &'a str,
    pub time: &'a str,
    pub reason: ChangeReason,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ChangeReason {
    Rejudge(RejudgeReason),
    Rescoring(RescoringReason),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum ListedContestant<'a> {
    Shown(Box<ShownContestant<'a>>),
    Named { name: &'a str, house: bool },
}

/// On a contestant's own page, the others have only `name` and `house`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownContestant<'a> {
    pub name: &'a str,
    /// A house bot has no rank and no score.
    pub house: bool,
    pub disqualified: bool,
    pub rank: usize,
    #[cfg_attr(test, ts(as = "f64"))]
    pub points: Points,
    pub score: usize,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Games, by kind.
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub forfeits: &'a BTreeMap<ForfeitKind, u64>,
    pub bye: bool,
    /// In a knockout.
    pub bracket: Option<BracketPlace>,
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub tiebreaks: &'a IndexMap<Tiebreak, Points>,
    pub rating: Option<Rating>,
    /// Oldest first.
    pub history: Vec<PlaceAtTime>,
    /// Only for the organizer and the contestant.
    pub details: Option<PrivateDetails<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlaceAtTime {
    pub time: String,
    pub rank: usize,
    /// How many were ranked.
    pub of: usize,
    /// Whether the submission had changed.
    pub is_new: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PrivateDetails<'a> {
    pub id: Option<&'a str>,
    /// Why they are disqualified.
    pub reason: Option<String>,
    pub grade: Option<EarnedGrade>,
    /// Their name in public.
    pub alias: Option<String>,
    pub language: Option<&'a str>,
    pub source: &'a str,
    pub version: &'a str,
    pub build_log: String,
    pub notes: Vec<&'a String>,
    pub limits: ShownLimits,
    pub usage: UsageTotals,
    /// The means of the judge's numbers about its games.
    pub stats: BTreeMap<&'a str, f64>,
}

/// What one contestant's moves took, forfeited ones included.
#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UsageTotals {
    pub moves: u64,
    pub total_ms: f64,
    /// Among its first moves of a game, which may have a limit of their own.
    pub first_peak_ms: f64,
    /// Among the others.
    pub later_peak_ms: f64,
    pub peak_kib: u64,
}
