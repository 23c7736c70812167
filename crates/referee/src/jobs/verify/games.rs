//! Whether each game follows from the tournament, the rules and its moves.

use referee_common::{Result, text};
use referee_engine::{GameStart, Runner};
use referee_exec::CallerThread;
use referee_record::{ForfeitKind, GameRecord, Manifest, Mismatch, Results, journal, migrate};

use super::{Verification, measurements};
use crate::arena::Arena;

pub fn verify(results: &Results, arena: &Arena, verification: &mut Verification) -> Result<()> {
    let manifest = &results.manifest;
    let runner = arena.runner(CallerThread::Other);
    let mut checker = GameChecker { manifest, arena, runner, judge_draws_its_start: [None; 2] };
    journal::read(&results.folder, |_, game| {
        arena.context.cancel.check()?;
        let Some(players) = manifest.players(&game) else { return Ok(()) };
        verification.games += 1;
        let key = results.schedule.seating(game.key());
        let lost_by_build =
            game.names().into_iter().map(|name| game.forfeit_kind(name) == Some(ForfeitKind::Build));
        let unbuilt =
            players.into_iter().map(|index| manifest.contestants[usize::from(index)].failure.is_some());
        let mut problem = None;
        if game.id != key.id() || key.seats() != game.names() {
            problem = Some(format!("its id or its seating does not fit its place, {}", key.id()));
        } else if !lost_by_build.eq(unbuilt) {
            problem = Some("its build forfeits are not those of the recorded builds".into());
        } else if let Some(mismatch) = checker.find_mismatch(&game)? {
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
        Ok(())
    })?;
    Ok(())
}

struct GameChecker<'a> {
    manifest: &'a Manifest,
    arena: &'a Arena,
    runner: Runner,
    /// Without seeds for its moves, and with them. Each is found out at the first game that needs it.
    judge_draws_its_start: [Option<bool>; 2],
}

impl GameChecker<'_> {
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
            None => {
                driver.judge_draws_its_start(game, &self.manifest.seed, &mut self.runner, &context.cancel)?
            }
        };
        Ok(*found.insert(draws))
    }

    /// Leaves out what changes no result.
    fn replay(&mut self, game: &GameRecord, start: GameStart) -> Result<Option<Mismatch>> {
        let needs_scores = self.manifest.terms.needs_scores();
        let found = self.arena.driver.find_mismatch(game, &self.manifest.seed, start, &mut self.runner);
        Ok(found.map_err(|error| self.arena.explain_withheld(error))?.filter(|mismatch| match mismatch {
            Mismatch::Play(_) | Mismatch::PlayAfterIllegal(_) | Mismatch::TurnOfForfeit => true,
            Mismatch::Scores { .. } => needs_scores || !game.scores.is_empty(),
            Mismatch::Prompts => false,
        }))
    }
}
