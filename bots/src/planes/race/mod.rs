//! 7x1 as a race, solved by exhaustive search. No bot runs this during a game.
//!
//! The first mover wins if it needs no more shots than the second. [`equilibrium::solve`] computes the table of
//! `plane-ace`, and [`proof`] computes how often the best possible opponent beats a table.

pub mod equilibrium;
mod hunts;
mod mixture;
mod placements;
mod profile;
pub mod proof;
