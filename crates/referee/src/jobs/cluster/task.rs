//! One task of a Slurm job array.

use std::path::Path;

use referee_common::{Context, Result, refuse, text};
use referee_record::{Manifest, Results, ResultsLock, Shard};

use super::tasks_folder;
use crate::arena::{Arena, FolderPermissions, platform};
use crate::jobs::workers;

/// Plays what `shard` of the results in `folder` lacks, into a results folder of its own.
pub fn play_task(folder: &Path, shard: Shard, no_sandbox: bool, context: &Context) -> Result<()> {
    let whole = Results::open(folder, &context.cancel)?;
    let names: Vec<&str> = whole.manifest.contestants.iter().map(|who| who.name.as_str()).collect();
    // The submitting run has just written this manifest from the user's own tournament file.
    let arena = Arena::from_results(&whole, &names, FolderPermissions { trust: true, no_sandbox }, context)?;
    for (built, who) in arena.contestants.iter().zip(&whole.manifest.contestants) {
        if built.build.failure().is_some() != who.failure.is_some() {
            refuse!(
                "{} builds on only one of this node and the submitting machine; give both the same toolchains",
                who.name
            );
        }
    }
    let mut lock = ResultsLock::take(&tasks_folder(folder).join(shard.to_string()))?;
    // Games of an earlier judge are either in the main journal already, or were never put through the new one.
    if lock.earlier.as_ref().is_some_and(|earlier| earlier.judge_revision != whole.manifest.judge_revision) {
        lock.journal.resume_at(0)?;
    }
    let manifest = Manifest { shard: Some(shard), ..whole.manifest.clone() };
    let mut results = Results::with_manifest(&lock.folder, manifest, &context.cancel)?;
    lock.journal.resume_at(results.journal_length)?;
    results.manifest.write(&lock.folder)?;
    results.add_games(whole.index.summaries().to_vec());
    let missing = text::count(results.unfinished_matches().count(), "match");
    context.note(format!("Shard {shard}: {missing} to play on {}", platform::THIS_HOST.name));
    workers::play(&arena, &mut results, &lock.journal)
}
