//! One tournament on several machines. The pairs are divided into shards, each shard writes a results
//! folder of its own, and their journals are joined. Slurm, or whatever else starts them, does the scheduling.

mod array;
mod gather;
mod merge;
mod sbatch;
mod slurm;
mod task;

use std::path::{Path, PathBuf};

pub use array::{SlurmOptions, play_on_slurm, warn_of_live_jobs};
pub use gather::gather;
pub use merge::merge;
pub use sbatch::SbatchOptions;
pub use task::play_task;

/// Where the tasks of a results folder keep their own results and their logs.
fn tasks_folder(results: &Path) -> PathBuf {
    referee_common::files::resolve(results).join("slurm")
}
