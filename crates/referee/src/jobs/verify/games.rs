//! Whether each game follows from the tournament, the rules and its moves.

use std::sync::mpsc;

use rayon::prelude::*;
use referee_common::{Error, Result, text};
use referee_engine::{GameStart, Runner};
use referee_exec::CallerThread;
use referee_record::{ForfeitKind, GameRecord, Manifest, Mismatch, Results, journal, migrate};

use super::{Verification, measurements};
use crate::arena::{Arena, Runners};

/// A worker takes so many bytes of the journal at a time. A judge's games are slow, so it takes those one by one.
const BATCH_BYTES: u64 = 64 << 10;

/// Games, each with its offset in the journal.
type Batch = Vec<(u64, GameRecord)>;

/// Reads the games of `unread`, and gives the results with them. The workers screen each game as it is read.
/// Those that may have a problem are then examined in order, so the findings are always the same.
pub fn verify(unread: &Results, arena: &Arena, verification: &mut Verification) -> Result<Results> {
    let (results, doubtful) = read_and_screen(unread, arena)?;
    verification.games = results.index.summaries().len() as u64;

    let manifest = &results.manifest;
    let runner = &mut arena.runner(CallerThread::Other);
    let mut checker = GameChecker::new(manifest, arena, runner);
    for offset in doubtful {
        arena.context.cancel.check()?;
        let game = journal::read_at(&results.folder, offset)?;
        let mut problem = find_problem_of_place(&game, &results);
        if problem.is_none()
            && let Some(mismatch) = checker.find_mismatch(&game)?
        {
            if arena.judge.is_some() {
                arena.refuse_if_withheld(&text::plain(&format!("{}: {mismatch}", game.id)))?;
            }
            if migrate::explains(&mismatch, &game, manifest, || checker.replay(&game, GameStart::Recorded))? {
                verification.add_difference(format!("{}: {mismatch}", game.id));
            } else {
                problem = Some(mismatch.to_string());
            }
        }
        if let Some(problem) = problem.or_else(|| measurements::find_problem(&game, manifest)) {
            verification.add(format!("{}: {problem}", game.id));
        }
    }
    Ok(results)
}

/// Also gives the offsets of the games that need a closer look, in order.
fn read_and_screen(unread: &Results, arena: &Arena) -> Result<(Results, Vec<u64>)> {
    let (sender, batches) = mpsc::sync_channel(arena.pool.current_num_threads());
    let runners = Runners::new(arena);
    let screen_batch = |batch| runners.with(|runner| screen(batch, unread, arena, runner));
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| read_in_batches(unread, sender));
        let doubtful: Result<Vec<Vec<u64>>> =
            arena.pool.install(|| batches.into_iter().par_bridge().map(screen_batch).collect());
        let results = reader.join().expect("the reader does not panic");
        let mut doubtful = doubtful?.concat();
        doubtful.sort_unstable();
        Ok((results?, doubtful))
    })
}

/// It stops when the workers take no more, which they do only after an error of their own.
fn read_in_batches(unread: &Results, sender: mpsc::SyncSender<Batch>) -> Result<Results> {
    let batch_bytes = if unread.manifest.judge.is_some() { 0 } else { BATCH_BYTES };
    let send = |batch| sender.send(batch).map_err(|_| Error::Interrupted);
    let mut batch = Batch::new();
    let results = Results::read(&unread.folder, unread.manifest.clone(), |offset, game| {
        batch.push((offset, game));
        if offset - batch[0].0 >= batch_bytes { send(std::mem::take(&mut batch)) } else { Ok(()) }
    })?;
    send(batch)?;
    Ok(results)
}

/// The offsets of the games that may have a problem.
fn screen(batch: Batch, results: &Results, arena: &Arena, runner: &mut Runner) -> Result<Vec<u64>> {
    arena.context.cancel.check()?;
    let manifest = &results.manifest;
    let mut checker = GameChecker::new(manifest, arena, runner);
    let mut doubtful = Vec::new();
    for (offset, game) in batch {
        let holds = find_problem_of_place(&game, results).is_none()
            && checker.replay(&game, GameStart::Derived)?.is_none()
            && measurements::find_problem(&game, manifest).is_none();
        doubtful.extend((!holds).then_some(offset));
    }
    Ok(doubtful)
}

/// Whether its id, its seats and its build forfeits are those of its place in the tournament.
fn find_problem_of_place(game: &GameRecord, results: &Results) -> Option<String> {
    let key = results.schedule.seating(game.key());
    let fits_its_build = |name: &str| {
        let is_unbuilt = results.manifest.contestant(name).is_some_and(|who| who.failure.is_some());
        is_unbuilt == (game.forfeit_kind(name) == Some(ForfeitKind::Build))
    };
    if game.id != key.id() || key.seats() != game.names() {
        Some(format!("its id or its seating does not fit its place, {}", key.id()))
    } else if !game.names().into_iter().all(fits_its_build) {
        Some("its build forfeits are not those of the recorded builds".into())
    } else {
        None
    }
}

struct GameChecker<'a> {
    manifest: &'a Manifest,
    arena: &'a Arena,
    runner: &'a mut Runner,
    /// Without seeds for its moves, and with them. Each is found out at the first game that needs it.
    judge_draws_its_start: [Option<bool>; 2],
}

impl<'a> GameChecker<'a> {
    fn new(manifest: &'a Manifest, arena: &'a Arena, runner: &'a mut Runner) -> GameChecker<'a> {
        GameChecker { manifest, arena, runner, judge_draws_its_start: [None; 2] }
    }

    /// A line is believed about its start only if the judge is seen to draw that by itself.
    fn find_mismatch(&mut self, game: &GameRecord) -> Result<Option<Mismatch>> {
        let mismatch = self.replay(game, GameStart::Derived)?;
        if mismatch.is_none() || self.arena.judge.is_none() {
            return Ok(mismatch);
        }
        let from_its_own_start = self.replay(game, GameStart::Recorded)?;
        if from_its_own_start == mismatch {
            return Ok(mismatch);
        }
        let has_no_start = game.first_answer.is_none() && game.initdata.is_none();
        Ok(if has_no_start || self.judge_draws_its_start(game)? { from_its_own_start } else { mismatch })
    }

    fn judge_draws_its_start(&mut self, game: &GameRecord) -> Result<bool> {
        let Arena { driver, context, .. } = self.arena;
        let found = &mut self.judge_draws_its_start[usize::from(game.seeded)];
        let draws = match *found {
            Some(known) => known,
            None => driver.judge_draws_its_start(game, &self.manifest.seed, self.runner, &context.cancel)?,
        };
        Ok(*found.insert(draws))
    }

    /// Leaves out what changes no result.
    fn replay(&mut self, game: &GameRecord, start: GameStart) -> Result<Option<Mismatch>> {
        let needs_scores = self.manifest.terms.needs_scores();
        let found = self.arena.driver.find_mismatch(game, &self.manifest.seed, start, self.runner);
        Ok(found.map_err(|error| self.arena.explain_withheld(error))?.filter(|mismatch| match mismatch {
            Mismatch::Play(_) | Mismatch::PlayAfterIllegal(_) | Mismatch::TurnOfForfeit => true,
            Mismatch::Scores { .. } => needs_scores || !game.scores.is_empty(),
            Mismatch::Prompts => false,
        }))
    }
}
