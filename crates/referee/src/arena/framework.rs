//! Telling a broken framework from its contestants' own faults, so that it is nobody's forfeit.
//!
//! A stub need not play: many only raise an error. So a driver is refused only if no bot gives a first move with it,
//! and most fail in the same way.

use std::collections::BTreeMap;
use std::path::Path;

use referee_common::{Result, refuse, text};
use referee_engine::{Runner, TrialLength};
use referee_exec::CallerThread;
use referee_record::{Forfeit, ForfeitKind, ForfeitReason, Seed};
use referee_toolchain::Framed;

use super::{Arena, BuiltBot};

/// Why a bot gives no first move.
struct Failure<'a> {
    built: &'a BuiltBot,
    reason: ForfeitReason,
}

impl Failure<'_> {
    fn framed(&self) -> &Framed {
        self.built.build.submission.framed().expect("only bots with the framework are tried")
    }

    fn is_like(&self, other: &Failure) -> bool {
        match self.reason.kind {
            ForfeitKind::Build | ForfeitKind::Crash => self.reason == other.reason,
            kind => kind == other.reason.kind,
        }
    }

    /// Whether it ends with an error that the stub names, which shows that the driver got as far as the stub.
    fn is_raised_by_the_stub(&self) -> bool {
        let words = self.reason.detail.split(|c: char| !c.is_alphanumeric());
        let mut errors = words.filter(|word| word.ends_with("Error") || word.ends_with("Exception"));
        errors.any(|error| self.framed().stub_contains(error))
    }

    fn is_in_the_frameworks_source(&self) -> bool {
        self.reason.kind == ForfeitKind::Build && self.framed().is_framework_named_in(&self.reason.detail)
    }
}

impl Arena {
    pub fn refuse_broken_framework(&self) -> Result<()> {
        let mut by_driver: BTreeMap<Option<&Path>, Vec<&BuiltBot>> = BTreeMap::new();
        for built in &self.contestants {
            if let Some(framed) = built.build.submission.framed().filter(|framed| framed.has_framework_code())
            {
                by_driver.entry(framed.main.as_deref()).or_default().push(built);
            }
        }
        let mut runner = self.runner(CallerThread::Other);
        for (driver, bots) in by_driver {
            let has_this_driver = |stub: &&BuiltBot| {
                stub.build.submission.framed().is_some_and(|framed| framed.main.as_deref() == driver)
            };
            self.refuse_broken_driver(self.stubs.iter().find(has_this_driver), bots, &mut runner)?;
        }
        Ok(())
    }

    fn refuse_broken_driver(
        &self,
        stub: Option<&BuiltBot>,
        mut bots: Vec<&BuiltBot>,
        runner: &mut Runner,
    ) -> Result<()> {
        // The stub has built, so a build that fails is its author's fault.
        bots.retain(|built| stub.is_none() || built.build.failure().is_none());
        let mut failures = Vec::new();
        for built in stub.into_iter().chain(bots) {
            let trial =
                self.driver.trial(&[&built.bot], TrialLength::MovesEach(1), &Seed::of_trials(), runner)?;
            let is_at_the_first_move =
                |forfeit: &&Forfeit| trial.record.moves.iter().all(|played| played.by == forfeit.by);
            let Some(forfeit) = trial.record.forfeits.first().filter(is_at_the_first_move) else {
                return Ok(());
            };
            failures.push(Failure { built, reason: forfeit.reason() });
        }
        if stub.is_some() && failures[0].is_raised_by_the_stub() {
            let of_stub = failures.remove(0);
            failures.retain(|failure| !failure.is_like(&of_stub));
        }
        for failure in &failures {
            let alike = Vec::from_iter(failures.iter().filter(|other| other.is_like(failure)));
            let is_usual = 2 * alike.len() > failures.len();
            if is_usual && (alike.len() > 1 || failure.is_in_the_frameworks_source()) {
                let names = text::list(alike.iter().map(|failure| failure.built.name()));
                let why = text::plain(&format!("{names}: {}", failure.reason));
                refuse!(
                    "the framework seems broken, since no bot gives a first move with it. {why}\n\
                     If the fault is these bots' own, show that the framework works: add a bot that uses it under [house]"
                );
            }
        }
        Ok(())
    }
}
