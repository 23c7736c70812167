//! Computes the strategies of `plane-ace`, and how well they do. This crate is no part of the referee.
//!
//! [`classic`] is for 7x1, where the best opponent can be found exactly. [`large`] is for 11x2 and 10x3.

pub mod classic;
pub mod large;
mod timing;
