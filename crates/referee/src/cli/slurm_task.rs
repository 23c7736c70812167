//! `referee slurm-task`.

use std::path::PathBuf;

use referee_common::{Context, Result};
use referee_record::Shard;

use super::Passed;
use crate::jobs::cluster::play_task;

/// What each task of `run --slurm` runs; not for use by hand
#[derive(clap::Args)]
#[command(hide = true, after_help = "Example:\n  referee slurm-task results/cup 1/4")]
pub struct SlurmTaskArgs {
    dir: PathBuf,
    shard: Shard,
    #[arg(long)]
    no_sandbox: bool,
}

impl SlurmTaskArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        play_task(&self.dir, self.shard, self.no_sandbox, context).map(|()| true)
    }
}
