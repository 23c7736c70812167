//! `referee merge`.

use std::path::PathBuf;

use referee_common::{Context, Result};

use super::Passed;
use crate::jobs::cluster::merge;

/// Join the results of `run --shard I/N` into one results folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee merge results/cup results/cup-*-of-4")]
pub struct MergeArgs {
    /// The results folder to make, or to add to
    dir: PathBuf,
    /// The shards' folders
    #[arg(required = true, value_name = "SHARD_DIR")]
    shards: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl MergeArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let outcome = merge(&self.dir, &self.shards, context)?;
        super::standings::show(&outcome.results, &outcome.standings, self.json)?;
        outcome.stopped.map_or(Ok(true), Err)
    }
}
