//! Whether each game follows from the tournament, the rules and its moves.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use referee_common::{Result, text};
use referee_engine::{GameStart, Runner};
use referee_exec::CallerThread;
use referee_record::journal::{self, JournalPart};
use referee_record::{ForfeitKind, GameRecord, Manifest, Mismatch, Results, ResultsBuilder, migrate};

use super::{Verification, measurements};
use crate::arena::{Arena, Runners};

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
            if manifest.terms.game.runs_a_program() {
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
    let builder = Mutex::new(ResultsBuilder::new(&unread.folder, unread.manifest.clone()));
    let runners = Runners::new(arena);
    // The workers take slow games one by one.
    let part_bytes = if unread.manifest.terms.game.runs_a_program() { 1 } else { journal::PART_BYTES };
    let parts = journal::parts(&unread.folder, part_bytes)?;
    let has_failed = AtomicBool::new(false);
    let screen_part = |(number, part): (usize, Result<JournalPart>)| {
        let screening = runners.with(|runner| {
            screen(&part?, unread, GameChecker::new(&unread.manifest, arena, runner), &builder)
        });
        has_failed.fetch_or(screening.is_err(), Ordering::Relaxed);
        (number, screening)
    };
    // Each part that is begun is finished, so the error that is reported is the first in the journal.
    let parts = parts.take_while(|_| !has_failed.load(Ordering::Relaxed)).enumerate();
    let in_order: BTreeMap<usize, Result<Screening>> =
        arena.pool.install(|| parts.par_bridge().map(screen_part).collect());
    let screenings = in_order.into_values().collect::<Result<Vec<_>>>()?;
    let journal_length = screenings.last().map_or(0, |screening| screening.end);
    let doubtful = Vec::from_iter(screenings.into_iter().flat_map(|screening| screening.doubtful));
    Ok((builder.into_inner().expect("no holder panics").finish(journal_length), doubtful))
}

/// What a first look at a part of the journal has found.
struct Screening {
    /// Where its whole lines end.
    end: u64,
    /// The offsets of the games that may have a problem.
    doubtful: Vec<u64>,
}

/// It adds each game to `builder`.
fn screen(
    part: &JournalPart,
    unread: &Results,
    mut checker: GameChecker,
    builder: &Mutex<ResultsBuilder>,
) -> Result<Screening> {
    let manifest = &unread.manifest;
    let mut doubtful = Vec::new();
    let end = part.read(|offset, game| {
        if manifest.players(&game).is_some() {
            let holds = find_problem_of_place(&game, unread).is_none()
                && checker.replay(&game, GameStart::Derived)?.is_none()
                && measurements::find_problem(&game, manifest).is_none();
            doubtful.extend((!holds).then_some(offset));
            builder.lock().expect("no holder panics").add(offset, game);
        }
        checker.arena.context.cancel.check()
    })?;
    Ok(Screening { end, doubtful })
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
        if mismatch.is_none() {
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
