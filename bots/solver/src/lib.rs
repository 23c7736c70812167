//! 7x1 as a race, solved by exhaustive search. This crate makes and checks a table, and is no part of the referee.
//!
//! The first mover wins if it needs no more shots than the second. [`equilibrium::solve`] computes the table of
//! `plane-ace`, and [`proof`] computes how often the best possible opponent beats a table.

pub mod equilibrium;
mod hunts;
mod mixture;
mod placements;
mod profile;
pub mod proof;
