//! Playing the matches that are unfinished, one on each worker at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use referee_common::{Error, Result};
use referee_engine::Runner;
use referee_exec::CallerThread;
use referee_record::{GameSummary, Journal, MatchKey, MatchLength, MatchProgress, Results};

use crate::arena::Arena;

const SYNC_EVERY: Duration = Duration::from_millis(500);

/// Plays until the schedule has no unfinished match, or something fails. Either way, the index of
/// `results` gets the games that were recorded.
pub fn play(arena: &Arena, results: &mut Results, journal: &Journal) -> Result<()> {
    loop {
        let unfinished = results.unfinished_matches().count() as u64;
        if unfinished == 0 {
            return Ok(());
        }
        let queue = WorkQueue {
            arena,
            results,
            journal,
            matches: Mutex::new(Box::new(results.unfinished_matches())),
            matches_done: AtomicU64::new(0),
            played: Mutex::default(),
            failure: OnceLock::new(),
        };
        let (played, failure) = queue.play_all(unfinished);
        results.add_games(played);
        if let Some(error) = failure {
            return Err(error);
        }
    }
}

/// Such as ", round 2", where each round waits for the one before.
fn round_in_play(results: &Results) -> Option<String> {
    let next =
        results.manifest.schedule.depends_on_results().then(|| results.unfinished_matches().next())??;
    Some(format!(", round {}", next.round))
}

struct WorkQueue<'a> {
    arena: &'a Arena,
    results: &'a Results,
    journal: &'a Journal,
    matches: Mutex<Box<dyn Iterator<Item = MatchKey> + Send + 'a>>,
    matches_done: AtomicU64,
    played: Mutex<Vec<GameSummary>>,
    /// The first error, which stops every worker.
    failure: OnceLock<Error>,
}

impl WorkQueue<'_> {
    /// Gives the games that were recorded, and the error that stopped the workers if one did.
    fn play_all(self, total: u64) -> (Vec<GameSummary>, Option<Error>) {
        // Nothing is sent: dropping the sender tells the other thread that the workers are done.
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let queue = &self;
            let reporter = std::thread::Builder::new().spawn_scoped(scope, move || {
                let progress = queue.arena.context.progress(total, "matches");
                let remark = round_in_play(queue.results).unwrap_or_default();
                while done.recv_timeout(SYNC_EVERY) == Err(RecvTimeoutError::Timeout) {
                    progress.show(queue.matches_done.load(Relaxed), remark.clone());
                    queue.stop_on_error(queue.journal.sync());
                }
            });
            queue.stop_on_error(reporter.map(drop).map_err(Error::no_thread));
            queue.arena.pool.broadcast(|_| queue.work());
            drop(working);
        });
        self.stop_on_error(self.journal.sync());
        (self.played.into_inner().expect("no holder panics"), self.failure.into_inner())
    }

    fn work(&self) {
        let mut runner = self.arena.runner(CallerThread::Worker);
        while let Some(key) = self.next_match() {
            self.stop_on_error(self.play_match(key, &mut runner));
            self.matches_done.fetch_add(1, Relaxed);
        }
    }

    fn next_match(&self) -> Option<MatchKey> {
        if self.failure.get().is_some() {
            None
        } else {
            self.matches.lock().expect("no holder panics").next()
        }
    }

    fn stop_on_error(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            let _ = self.failure.set(error);
        }
    }

    /// A game that is on file is not played again.
    fn play_match(&self, key: MatchKey, runner: &mut Runner) -> Result<()> {
        let on_file = self.results.index.summaries_of(key);
        let mut progress = MatchProgress::new(MatchLength::of(&self.results.manifest.terms));
        while !progress.is_over() && self.failure.get().is_none() {
            let number = progress.played() + 1;
            let summary = match on_file.iter().find(|summary| summary.game == number) {
                Some(summary) => summary.clone(),
                None => self.play_game(key, number, runner)?,
            };
            progress.add(&summary);
        }
        Ok(())
    }

    fn play_game(&self, key: MatchKey, number: u32, runner: &mut Runner) -> Result<GameSummary> {
        let manifest = &self.results.manifest;
        let key = self.results.schedule.seating(self.results.game_key(key, number));
        let game = self.arena.play_game(manifest, key, manifest.salt_for(key), runner)?;
        let offset = self.journal.append(&game)?;
        let summary = GameSummary::new(manifest, offset, &game).expect("a new game is not superseded");
        self.played.lock().expect("no holder panics").push(summary.clone());
        Ok(summary)
    }
}
