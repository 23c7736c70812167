//! A tournament as a Slurm job array. The tasks play from the results folder's own copies of the
//! submissions, each into `slurm/I-of-N` inside it, and the submitting run gathers their games.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;
use std::time::{Duration, Instant};

use referee_common::{Context, Error, Result, text};
use referee_record::folder::JOURNAL;
use referee_record::{Journal, Results, Shard};
use referee_toolchain::Cache;

use super::gather::{gather, gather_briefly};
use super::sbatch::SbatchOptions;
use super::slurm::{Jobs, is_live, reason_to_wait};
use super::tasks_folder;

/// How many calls of `squeue` may fail in a row, while a controller restarts.
const MAX_FAILURES: u32 = 5;

pub struct SlurmOptions {
    pub shards: u32,
    pub sbatch: SbatchOptions,
}

/// Warns a run without `--slurm` if an earlier run's jobs are still playing the same games.
pub fn warn_of_live_jobs(results: &Path, context: &Context) {
    let tasks = tasks_folder(results);
    let live = tasks.exists().then(|| Jobs::of(&tasks, "").outdated().ok()).flatten();
    for name in live.into_iter().flatten() {
        context.warn(format!("Slurm still has jobs for these games; end them with `scancel --name {name}`"));
    }
}

fn unfinished_shards(results: &Results, count: u32) -> BTreeSet<u32> {
    results.unfinished_matches().map(|key| Shard::of(&results.manifest.names(key), count).index).collect()
}

/// Plays what is missing on the cluster.
pub fn play_on_slurm(
    results: &mut Results,
    journal: &Journal,
    options: &SlurmOptions,
    cache: &Cache,
    context: &Context,
) -> Result<()> {
    let count = options.shards;
    Jobs::require_slurm()?;
    let tasks = tasks_folder(&results.folder);
    std::fs::create_dir_all(&tasks).map_err(Error::machine_io("write", &tasks))?;
    let manifest = &results.manifest;
    let versions: Vec<_> = manifest.contestants.iter().map(|who| (&who.name, &who.version)).collect();
    let terms = (count, &manifest.terms, &manifest.seed, manifest.rounds, manifest.judge_revision, versions);
    let jobs = Jobs::of(&tasks, &text::pretty_json(&terms));
    while jobs.cancel_outdated()? {
        context.note("Cancelling this folder's jobs from before the tournament changed.");
        std::thread::sleep(Duration::from_secs(1));
        context.cancel.check()?;
    }
    // Asked before gathering, so that a shard which ends in between is not submitted again.
    let states = jobs.states()?;
    gather(results, journal, context)?;
    let (running, due): (Vec<u32>, Vec<u32>) = unfinished_shards(results, count)
        .into_iter()
        .partition(|index| states.get(index).is_some_and(|state| is_live(state)));
    if !running.is_empty() {
        context.note(format!("Still in Slurm's queue: shards {}", text::list(&running)));
    }
    if !due.is_empty() {
        let referee = std::env::current_exe()
            .map_err(|error| Error::Machine(format!("cannot find the referee's own path: {error}")))?;
        let [referee, cache] = [referee.as_path(), cache.root()].map(text::shell_word);
        let unsandboxed = if results.manifest.terms.sandbox { "" } else { " --no-sandbox" };
        let script = format!(
            "REFEREE_CACHE={cache} exec {referee} slurm-task .. $SLURM_ARRAY_TASK_ID/{count}{unsandboxed}"
        );
        let id = jobs.submit(&due, &options.sbatch, &tasks, &script)?;
        context.note(format!("Submitted shards {} of {count} as Slurm job {id}", text::list(&due)));
    }
    let states = match wait(&jobs, &tasks, count, results.unfinished_matches().count() as u64, context) {
        Err(Error::Interrupted) => {
            jobs.cancel()?;
            gather_briefly(results, journal, context);
            return Err(Error::Interrupted);
        }
        states => states?,
    };
    gather(results, journal, context)?;
    let describe = |index: u32| format!("{index} ({})", states.get(&index).map_or("gone", String::as_str));
    match text::list(unfinished_shards(results, count).into_iter().map(describe)) {
        failed if failed.is_empty() => Ok(()),
        failed => Err(Error::Machine(format!(
            "these shards did not finish: {failed}; their logs are in {}",
            tasks.display()
        ))),
    }
}

/// Shows the matches that have been begun, until no task is live. Gives the tasks' last states.
fn wait(
    jobs: &Jobs,
    tasks: &Path,
    count: u32,
    missing: u64,
    context: &Context,
) -> Result<BTreeMap<u32, String>> {
    let journal = |index| tasks.join(Shard { index, count }.to_string()).join(JOURNAL);
    let mut read: Vec<u64> =
        (1..=count).map(|index| journal(index).metadata().map_or(0, |about| about.len())).collect();
    let progress = context.progress(missing, "matches");
    let started = Instant::now();
    let mut begun = 0;
    let mut failures = 0;
    let mut remark = String::new();
    loop {
        match jobs.states() {
            Ok(states) if !states.values().any(|state| is_live(state)) => return Ok(states),
            Ok(states) => {
                failures = 0;
                remark = queued(&states);
            }
            Err(error) if failures == MAX_FAILURES => return Err(error),
            Err(_) => failures += 1,
        }
        begun += (1..)
            .zip(&mut read)
            .map(|(index, offset)| first_games(&journal(index), offset).unwrap_or(0))
            .sum::<u64>();
        progress.show(begun.min(missing), remark.clone());
        // The controller is shared, so a long run asks it less and less often.
        let next = Instant::now()
            + (started.elapsed() / 20).clamp(Duration::from_millis(500), Duration::from_secs(30));
        while Instant::now() < next {
            context.cancel.check()?;
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn queued(states: &BTreeMap<u32, String>) -> String {
    let reasons = Vec::from_iter(states.values().filter_map(|state| reason_to_wait(state)));
    let say = |reason| {
        format!("; {} in the queue {}", text::count(reasons.len() as u64, "shard"), text::plain(reason))
    };
    reasons.first().copied().map(say).unwrap_or_default()
}

/// Counts the whole lines past `offset` that hold a match's first game, and advances `offset`.
fn first_games(journal: &Path, offset: &mut u64) -> std::io::Result<u64> {
    let mut reader = BufReader::new(std::fs::File::open(journal)?);
    reader.seek(SeekFrom::Start(*offset))?;
    let mut line = String::new();
    let mut found = 0;
    while reader.read_line(&mut line)? > 0 && line.ends_with('\n') {
        found += u64::from(line.contains(",\"game\":1,"));
        *offset += std::mem::take(&mut line).len() as u64;
    }
    Ok(found)
}
