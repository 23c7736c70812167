//! Taking the games that Slurm's tasks have played into the main journal.

use std::collections::BTreeSet;
use std::time::Instant;

use referee_common::{Context, Error, Result};
use referee_record::folder::is_results;
use referee_record::{Journal, Manifest, Results};

use super::merge::append_games;
use super::tasks_folder;

pub fn gather(results: &mut Results, journal: &Journal, context: &Context) -> Result<()> {
    gather_while(results, journal, &|| context.cancel.check())
}

/// After Ctrl-C, takes in games for half a second at most.
pub fn gather_briefly(results: &mut Results, journal: &Journal, context: &Context) {
    let started = Instant::now();
    let in_time = || if started.elapsed().as_millis() < 500 { Ok(()) } else { Err(Error::Interrupted) };
    if gather_while(results, journal, &in_time).is_err() {
        context.note("Some of the shards' games are not counted below; the next run takes them in.");
    }
}

fn gather_while(
    results: &mut Results,
    journal: &Journal,
    check_cancelled: &dyn Fn() -> Result<()>,
) -> Result<()> {
    let manifest = results.manifest.clone();
    let shards = std::fs::read_dir(tasks_folder(&results.folder))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    for shard in shards.filter(|shard| is_results(shard)).collect::<BTreeSet<_>>() {
        // Games of an earlier judge are left out: only those in the main journal were put through the new one.
        if Manifest::read(&shard)?.judge_revision == manifest.judge_revision {
            append_games(results, journal, &shard, &manifest, check_cancelled)?;
        }
    }
    Ok(())
}
