//! `--watch`: running again whenever the tournament's files have changed and lie still.
//!
//! The files are looked at from time to time, since the kernel's notices miss what another machine writes to a
//! shared folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use referee_common::{Context, Error, Result, files, system};
use referee_toolchain::{BotSource, Cache};
use walkdir::WalkDir;

use super::options::{Destination, RunOptions};
use super::run_with;
use crate::jobs::output::RunOutcome;
use crate::pages::report;

/// The shortest wait between looks, and how long files must lie still.
const STILL: Duration = Duration::from_secs(2);
/// An idle wait is at least this many times as long as a look, so that watching many files costs little.
const WAIT_FACTOR: u32 = 2000;
/// After a failure of the machine, or while an entry is held out, the run is tried again this soon, even if nothing changes.
const RETRY: Duration = Duration::from_secs(60);

/// Returns only with an error: when it is cancelled, or when its first run is refused for anything but the submissions.
/// `read_options` is called before each later run, and `show` after each.
pub fn watch(
    first: RunOptions,
    read_options: impl Fn() -> Result<RunOptions>,
    show: impl Fn(&RunOutcome) -> Result<()>,
    context: &Context,
) -> Result<()> {
    let cache = Cache::open(&context.cancel)?;
    let mut options = first;
    let mut has_run = false;
    let mut unreadable = None;
    let mut stuck_since = None;
    let mut roster = options.read_roster(context)?;
    loop {
        let before = FileStates::of(&options, cache.root());
        let mut has_held_out = false;
        let failure = match unreadable.take().map_or_else(|| options.set_up(context), Err) {
            Err(error) => Some(error),
            Ok(setup) => match run_with(&options, setup, roster.as_ref(), context) {
                Err(error) if !has_run => return Err(error),
                Err(error) => Some(error),
                Ok(outcome) => {
                    show(&outcome)?;
                    has_held_out = !outcome.results.manifest.held_out.is_empty();
                    has_run = true;
                    options.destination = Destination::Folder(outcome.results.folder);
                    options.fresh = false;
                    options.rejudge = Vec::new();
                    outcome.stopped
                }
            },
        };
        context.cancel.check()?;
        stuck_since = failure.as_ref().map(|_| stuck_since.unwrap_or_else(SystemTime::now));
        if let Some((error, since)) = failure.as_ref().zip(stuck_since) {
            context.warn(format!("the results are not up to date: {error}"));
            // The warning has said it, so a folder that cannot be written does not end the watch.
            let _ = report::mark_as_stuck(options.folder(), since, &error.to_string());
        }
        context.note("Watching for changes; Ctrl-C stops.");
        let waits_for_the_machine = has_held_out || matches!(failure, Some(Error::Machine(_)));
        let retry_at = waits_for_the_machine.then(|| Instant::now() + RETRY);
        wait_for_change(before, || FileStates::of(&options, cache.root()), retry_at, context)?;

        match read_options().and_then(|new| Ok((new.read_roster(context)?, new))) {
            Ok((new_roster, new)) => {
                options.name = new.name;
                options.settings = new.settings;
                roster = new_roster;
            }
            Err(error) => unreadable = Some(error),
        }
    }
}

fn wait_for_change(
    before: FileStates,
    look: impl Fn() -> FileStates,
    until: Option<Instant>,
    context: &Context,
) -> Result<()> {
    let mut pace = WatchPace::default();
    let mut latest = loop {
        let started = Instant::now();
        let now = look();
        if now != before || until.is_some_and(|until| started >= until) {
            break now;
        }
        context.cancel.sleep(pace.wait_after(started.elapsed()))?;
    };
    loop {
        context.cancel.sleep(STILL)?;
        if std::mem::replace(&mut latest, look()) == latest {
            return Ok(());
        }
    }
}

/// How long to wait between looks. It goes by the fastest recent look, since a busy machine can delay any one of them.
#[derive(Default)]
struct WatchPace {
    recent_looks: [Duration; 4],
}

impl WatchPace {
    fn wait_after(&mut self, look: Duration) -> Duration {
        self.recent_looks.rotate_right(1);
        self.recent_looks[0] = look;
        let fastest = self.recent_looks.into_iter().fold(look, Duration::min);
        STILL.max(fastest * WAIT_FACTOR)
    }
}

/// The size and the time of the last change of each file that a run reads.
#[derive(PartialEq)]
struct FileStates(BTreeMap<PathBuf, (u64, i128)>);

impl FileStates {
    fn of(options: &RunOptions, cache: &Path) -> FileStates {
        let intake = options.settings.intake();
        let roster = options.settings.config.roster.clone().map(|roster| roster.file);
        let framework = intake.framework.clone().and_then(|framework| framework.files);
        let named =
            [&options.file, &roster, &intake.contest, &options.settings.config.judge.program, &framework]
                .into_iter()
                .flatten()
                .cloned();
        let bots = intake.named_bots().flat_map(|bot| match &bot.source {
            BotSource::Path(path) => vec![path.clone()],
            BotSource::Command { base, words, read } => words
                .iter()
                .chain(read)
                .filter(|word| !Path::new(word).has_root())
                .map(|word| base.join(word))
                .collect(),
            _ => Vec::new(),
        });
        // What the referee writes itself must not look like a change.
        let own = [options.folder(), cache, "/dev/stdout".as_ref(), "/dev/stderr".as_ref()];
        let own = Vec::from_iter(
            own.iter().filter_map(|path| Some(system::file_identity(path, &path.metadata().ok()?))),
        );

        let mut states = BTreeMap::new();
        for root in named.chain(bots) {
            let mut walk = WalkDir::new(files::resolve(&root)).into_iter();
            while let Some(entry) = walk.next() {
                let Ok(entry) = entry else { continue };
                let Ok(about) = entry.metadata() else { continue };
                let is_git = entry.depth() > 0 && entry.file_name() == ".git";
                let is_ignored = is_git || own.contains(&system::file_identity(entry.path(), &about));
                let is_folder = entry.file_type().is_dir();
                if is_ignored && is_folder {
                    walk.skip_current_dir();
                } else if !is_ignored && !is_folder {
                    states.insert(entry.into_path(), (about.len(), system::change_time(&about)));
                }
            }
        }
        FileStates(states)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waits_in_seconds(looks_in_ms: &[u64]) -> Vec<u64> {
        let mut pace = WatchPace::default();
        looks_in_ms.iter().map(|&ms| pace.wait_after(Duration::from_millis(ms)).as_secs()).collect()
    }

    #[test]
    fn a_delayed_look_does_not_lengthen_the_wait_but_many_files_do() {
        assert_eq!(waits_in_seconds(&[50, 0, 0, 0, 50, 900, 0]), [2; 7]);
        assert_eq!(waits_in_seconds(&[3, 3, 3, 3, 900, 3]), [2, 2, 2, 6, 6, 6]);
    }
}
