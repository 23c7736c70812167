//! What the commands do. A job takes a [`referee_common::Context`], returns its result, and prints nothing.

pub mod check;
pub mod cluster;
pub mod doctor;
pub mod duel;
pub mod export;
pub mod games;
pub mod grades;
pub mod handouts;
mod in_order;
pub mod init;
mod manifest;
pub mod move_again;
pub mod new_game;
pub mod output;
pub mod play;
mod repeatability;
pub mod replay;
pub mod starter;
pub mod tournament;
pub mod tune;
pub mod verify;
mod workers;

/// The warning of a job that keeps no results, for games that the judge never finished.
const TOO_LONG: &str = "games passed the limit on a game's length (`max_turns`, or 16 MiB of the judge's answers) and were drawn; \
    does the judge finish?";
