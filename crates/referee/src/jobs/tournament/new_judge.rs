//! What a change of the judge does to the games on file.

use referee_common::{Result, text};
use referee_engine::RecordedStart;
use referee_exec::CallerThread;
use referee_record::{Manifest, Rejudge, RejudgeReason, Results, journal};

use crate::arena::Arena;

/// Puts the recorded games through a changed judge, and overrules those that it judges differently.
pub fn review_games(results: Results, earlier: &Manifest, arena: &Arena) -> Result<Results> {
    let (mut manifest, context) = (results.manifest.clone(), &arena.context);
    let (Some(before), Some(now)) = (&earlier.judge, &results.manifest.judge) else { return Ok(results) };
    if before.version == now.version {
        return Ok(results);
    }
    context.note("The judge has changed: putting the recorded games through it.");
    manifest.judge_revision += 1;
    manifest.rejudges.push(Rejudge::now(&now.name, RejudgeReason::Judge));
    let (mut runner, mut overruled) = (arena.runner(CallerThread::Other), 0);
    let draws_its_start = arena.driver.judge_draws_its_start(&manifest.seed, &mut runner)?;
    let start = if draws_its_start { RecordedStart::Taken } else { RecordedStart::Refused };
    // Superseded games are checked too, since they count again if their submission comes back.
    journal::read(&results.folder, |_, game| {
        if !manifest.is_overruled(&game)
            && arena.driver.find_mismatch(&game, &manifest.seed, start, &mut runner)?.is_some()
        {
            overruled += u64::from(manifest.players(&game).is_some());
            manifest.overruled.insert(game.versioned_id(), manifest.judge_revision);
        }
        Ok(())
    })?;
    context.note(format!("It judges {} differently.", text::count(overruled, "game")));
    Results::with_manifest(&results.folder, manifest, &context.cancel)
}
