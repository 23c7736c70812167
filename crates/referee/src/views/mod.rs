//! What a job has found, as text for a terminal, as JSON, and as files for a CI system.
//! A view neither prints nor runs a program.

pub mod assessment;
mod bracket;
pub mod check;
pub mod duel;
pub mod judge_check;
pub mod preview;
pub mod replay;
pub mod standings;
pub mod tune;
