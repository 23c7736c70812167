//! What a tournament puts on record, and all that follows from it. This crate starts no process.
//! It serves `referee`, and its Rust API is not stable.
//!
//! A results folder holds a [`Manifest`] and a journal of [`GameRecord`]s. Enter at [`Results`], which
//! reads both. A [`Schedule`] says which matches are due, and [`Standings`] ranks the contestants.
//!
//! ```
//! use referee_record::{GameKey, Seat, Seed};
//!
//! let key = GameKey { leg: 2, ..GameKey::first_of(&["ada", "bo"]) };
//! assert_eq!(key.id(), "ada.bo.r1m2g1");
//! assert_eq!(key.seats()[..], ["bo", "ada"]);
//! let seed = Seed("winter cup".into());
//! assert_ne!(seed.for_seat(key, Seat(0)), seed.for_seat(key, Seat(1)));
//! ```
//!
//! Every type here that derives `Deserialize` is part of the results format, which later releases must read.

mod bot_settings;
mod cause;
mod changes;
mod clock;
mod contestant;
pub mod duel;
pub mod folder;
mod framework;
mod game;
mod game_kind;
mod grading;
pub mod history;
mod host;
mod index;
mod intake;
pub mod journal;
mod json;
mod judge_terms;
mod key;
mod language;
mod launch_profile;
mod limits;
mod lock;
mod manifest;
mod manifest_file;
mod members;
pub mod migrate;
mod mismatch;
mod move_files;
mod notation;
mod points;
mod protocol;
mod results;
mod roster;
pub mod schedule;
mod schedule_kind;
mod score;
mod seat_terms;
mod seed;
mod shard;
mod standings;
mod stated;
mod stats;
mod terms;
#[cfg(test)]
mod testing;
mod tiebreak;

pub use bot_settings::{BotOption, BotSettings};
pub use cause::{LikelyCause, ONE_PROCESS, Symptom, WORKING_DIRECTORY};
pub use changes::{Rejudge, RejudgeReason, Rescoring, RescoringReason};
pub use clock::{Clock, RunningClock};
pub use contestant::{Contestant, Member, PythonStart, Recipe, Skipped};
pub use framework::FrameworkTerms;
pub use game::{
    Evidence, Forfeit, ForfeitKind, ForfeitReason, GameRecord, LengthBound, Move, SetupReply, Usage,
    milliseconds,
};
pub use game_kind::GameKind;
pub use grading::{Adjustment, GradeScale, Grading};
pub use host::Host;
pub use index::{GameIndex, GameSummary, MatchGames, MatchLength, MatchProgress};
pub use intake::{BuildSettings, LayoutKind};
pub use journal::Journal;
pub use json::{Json, JsonError};
pub use judge_terms::{Adjudication, JudgeTerms};
pub use key::{ContestantSet, GameKey, MAX_PLAYERS, MatchKey, PerPlayer, Seat, legs};
pub use language::{Container, Language};
pub use launch_profile::{DataUse, LaunchProfile, MessageForm};
pub use limits::{BuildLimits, MoveLimits, Pace};
pub use lock::ResultsLock;
pub use manifest::Manifest;
pub use mismatch::Mismatch;
pub use move_files::MoveFiles;
pub use notation::Notation;
pub use points::Points;
pub use protocol::{IoMode, KEEP_RUNNING, ProtocolKind, ProtocolRules};
pub use results::{Results, ResultsBuilder};
pub use roster::{Roster, Student};
pub use schedule::{BracketPlace, Pairing, Schedule};
pub use schedule_kind::{BracketTerms, MAX_EXTRA_PAIRS, MAX_ROUNDS, ScheduleKind, ScheduleName};
pub use score::{GameResult, MatchScore, Outcome};
pub use seat_terms::SeatTerms;
pub use seed::{Seed, move_seed};
pub use shard::Shard;
pub use standings::{
    AbsentStudent, EarnedGrade, GradeBasis, NamedPairing, Rating, Standings, StandingsRow, advice_on_luck,
    advice_on_luck_in_grades, refuse_too_many_to_rate, warnings,
};
pub use stats::{GameStats, StatMeans, read_stats};
pub use terms::{Role, Scoring, ScoringBasis, Terms};
pub use tiebreak::Tiebreak;

/// For `skip_serializing_if`.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
