//! Simulated tournaments, linked as one program.

mod common;
mod ratings;
mod schedules;
mod tiebreaks;
