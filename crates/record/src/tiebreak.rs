//! The ways to order contestants who are level on points.

use serde::{Deserialize, Serialize};

/// A contestant's match score is 1 for each match won and a half for each drawn. Unlike points it is never
/// negative, so beating a weak opponent cannot count for less than losing to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Tiebreak {
    /// The match score among those who are tied, if they have all met equally often
    HeadToHead,
    /// For each match won the opponent's match score, and half of it for each drawn
    SonnebornBerger,
    /// The sum of the opponents' match scores
    Buchholz,
    /// Matches won
    Wins,
}

impl std::fmt::Display for Tiebreak {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
