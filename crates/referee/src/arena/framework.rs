//! Telling a broken framework from its contestants' own faults, so that it is nobody's forfeit.
//!
//! A stub need not play: many only raise an error. So the framework is refused only if nobody else can start with it.

use std::collections::BTreeMap;
use std::path::Path;

use referee_common::{Result, refuse, text};
use referee_engine::{Runner, TrialLength};
use referee_exec::CallerThread;
use referee_record::{ForfeitKind, ForfeitReason, Seed};

use super::{Arena, BuiltBot};

pub fn refuse_if_broken(arena: &Arena) -> Result<()> {
    let mut by_driver: BTreeMap<Option<&Path>, Vec<&BuiltBot>> = BTreeMap::new();
    for built in &arena.contestants {
        if let Some(framed) = built.build.submission.framed().filter(|framed| framed.has_framework_code()) {
            by_driver.entry(framed.main.as_deref()).or_default().push(built);
        }
    }
    let mut runner = arena.runner(CallerThread::Other);
    for (driver, bots) in by_driver {
        let has_this_driver = |stub: &&BuiltBot| {
            stub.build.submission.framed().is_some_and(|framed| framed.main.as_deref() == driver)
        };
        let stub = arena.stubs.iter().find(has_this_driver);
        let Some(failures) = failures_of_all(stub.into_iter().chain(bots), arena, &mut runner)? else {
            continue;
        };
        // One bot's failure is its own, unless the stub fails in the same way.
        let is_shared = match (stub, &failures[..]) {
            (Some(_), [of_stub, of_bot]) => of_stub == of_bot || of_stub.kind != ForfeitKind::Crash,
            (Some(_), _) => true,
            (None, failures) => failures.len() > 1 && failures.iter().all(|failure| *failure == failures[0]),
        };
        if is_shared {
            let why = text::plain(&failures[0].to_string());
            match stub {
                Some(stub) => refuse!(
                    "the framework does not start with its stub {}, or with any other bot: {why}",
                    stub.name()
                ),
                None => refuse!(
                    "the framework seems broken, since every bot fails with it in the same way: {why}"
                ),
            }
        }
    }
    Ok(())
}

/// Why each of them gives no first reply. `None` as soon as one does.
fn failures_of_all<'a>(
    bots: impl Iterator<Item = &'a BuiltBot>,
    arena: &Arena,
    runner: &mut Runner,
) -> Result<Option<Vec<ForfeitReason>>> {
    let mut failures = Vec::new();
    for built in bots {
        let game =
            arena.driver.trial(&[&built.bot], TrialLength::MovesEach(1), &Seed::of_trials(), runner)?.record;
        let has_replied = |kind| {
            matches!(kind, ForfeitKind::IllegalMove | ForfeitKind::BadOutput | ForfeitKind::BrokeJudge)
        };
        match game.forfeits.first() {
            Some(forfeit) if game.moves.is_empty() && !has_replied(forfeit.kind) => {
                failures.push(forfeit.reason())
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(failures))
}
