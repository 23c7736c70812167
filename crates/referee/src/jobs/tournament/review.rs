//! Which games on file are played again because the judge, or a rule of the referee, has changed.

use referee_common::{Result, text};
use referee_engine::GameStart;
use referee_exec::CallerThread;
use referee_record::{
    GameRecord, Manifest, Rejudge, RejudgeReason, Rescoring, RescoringReason, Results, journal, migrate,
};

use crate::arena::Arena;

/// A game is kept only if a fresh run is certain to repeat it: from its own start, the judge asks each player the
/// same, and gives the same result. The others are overruled.
pub fn review_games(results: Results, earlier: &Manifest, arena: &Arena) -> Result<Results> {
    let (Some(before), Some(now)) = (&earlier.judge, &results.manifest.judge) else { return Ok(results) };
    let is_new_judge = before.version != now.version;
    if !is_new_judge && !migrate::has_games_to_review(earlier) {
        return Ok(results);
    }
    let context = &arena.context;
    if is_new_judge {
        context.note("The judge has changed: putting the recorded games through it.");
    }
    let mut manifest = results.manifest.clone();
    manifest.judge_revision += 1;
    let mut runner = arena.runner(CallerThread::Other);
    let mut goes_otherwise = |game: &GameRecord| -> Result<bool> {
        let mismatch = arena.driver.find_mismatch(game, &earlier.seed, GameStart::Derived, &mut runner)?;
        Ok(mismatch.is_some_and(|mismatch| is_new_judge || migrate::overrules(&mismatch, game, earlier)))
    };
    let mut overruled = 0;
    // Superseded games are checked too, since they count again if their submission comes back.
    journal::read(&results.folder, |_, game| {
        if !earlier.is_overruled(&game) && goes_otherwise(&game)? {
            overruled += u64::from(results.manifest.players(&game).is_some());
            manifest.overruled.insert(game.versioned_id(), manifest.judge_revision);
        }
        context.cancel.check()
    })?;

    let games = text::count(overruled, "game");
    if is_new_judge {
        manifest.rejudges.push(Rejudge::now(&now.name, RejudgeReason::Judge));
        context.note(format!("It judges {games} differently."));
    } else if manifest.overruled != earlier.overruled {
        manifest.rescorings.push(Rescoring::now("", RescoringReason::Rules));
        context.note(format!("A rule has been fixed since this folder was written, and changes {games}."));
    } else {
        return Ok(results);
    }
    Results::with_manifest(&results.folder, manifest, &context.cancel)
}
