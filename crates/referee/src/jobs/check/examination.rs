//! Examining a bot in every position that an opponent can lead it to.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use referee_common::Result;
use referee_common::text::{self, count};
use referee_record::ForfeitKind;

use super::saved_inputs::{InputStore, SavedInput};
use crate::arena::{Arena, Runners};
use crate::extras::examiner::{CheckOptions, Examiner, FailedMove, PeakUsage, Question};
use crate::extras::{GameExtras, GameFindings, Requirements, one_move};
use crate::gates::Gate;

pub struct Examination {
    pub findings: Box<dyn GameFindings>,
    pub usage: PeakUsage,
    pub failures: Vec<SavedFailure>,
    pub mistake: Option<SavedInput>,
    requirements: Requirements,
}

pub struct SavedFailure {
    pub failed: FailedMove,
    pub saved: SavedInput,
}

impl Examination {
    /// Saves the input of every forfeit, and of the mistake if there is one.
    pub(super) fn run(
        arena: &Arena,
        extras: &dyn GameExtras,
        options: CheckOptions,
        requirements: Requirements,
        store: &InputStore,
    ) -> Result<Examination> {
        let bot = &arena.contestants[0].bot;
        let runners = Runners::new(arena);
        let context = &arena.context;
        let status = context.status_line();
        let runs = AtomicU64::new(0);
        let run = |question: &Question| {
            status.show(format!("{} moves run", runs.fetch_add(1, Relaxed)));
            runners.with(|runner| {
                one_move::play(bot, &arena.terms.game, &question.situation, question.seed, runner)
            })
        };
        let mut examiner = Examiner::new(options, &run, &context.cancel);
        let findings = arena.pool.install(|| extras.examine(&mut examiner))?;
        context.cancel.check()?;
        let Examiner { failures: failed_moves, usage, .. } = examiner;
        let mut failures = Vec::new();
        for failed in failed_moves {
            let saved = store.save(failed.reason.kind, &failed.input, failed.seed)?;
            failures.push(SavedFailure { saved, failed });
        }
        let mistake = findings.mistake().map(|mistake| store.save("mistake", &mistake.input, mistake.seed));
        Ok(Examination { findings, usage, failures, mistake: mistake.transpose()?, requirements })
    }

    /// The number of distinct inputs on which the bot forfeits, by kind.
    pub fn forfeits(&self) -> BTreeMap<ForfeitKind, usize> {
        let mut kinds = BTreeMap::new();
        for failure in &self.failures {
            *kinds.entry(failure.failed.reason.kind).or_default() += 1;
        }
        kinds
    }

    pub(super) fn gates(&self) -> Vec<Gate> {
        let forfeits = if self.failures.is_empty() {
            format!("none in {}", count(self.usage.runs, "run"))
        } else {
            text::list(
                self.forfeits().iter().map(|(kind, inputs)| format!("{kind} on {}", count(inputs, "input"))),
            )
        };
        let mut gates = vec![Gate::new("no forfeits", self.failures.is_empty(), forfeits)];
        gates.extend(self.findings.gates(self.requirements));
        gates
    }
}
