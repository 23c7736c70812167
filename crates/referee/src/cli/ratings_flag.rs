//! `--ratings` on the commands that read a results folder.

use referee_common::Result;
use referee_record::{Results, refuse_too_many_to_rate};

#[derive(clap::Args)]
pub struct RatingsFlag {
    /// Add Elo ratings, and the range of ranks that each contestant could get in a rerun
    #[arg(long)]
    ratings: bool,
}

impl RatingsFlag {
    /// The folder's manifest stays as it is.
    pub fn apply_to(&self, mut results: Results) -> Result<Results> {
        if self.ratings {
            refuse_too_many_to_rate(results.manifest.contestants.len())?;
            results.manifest.ratings = true;
        }
        Ok(results)
    }
}
