//! The result of examining a bot at a built-in game: its gates, its text and its JSON.

use std::collections::BTreeMap;

use referee_common::Result;
use referee_common::text::{self, count, quoted};
use referee_record::{ForfeitKind, MoveLimits};
use serde_json::{Value, json};

use super::saved_inputs::{InputStore, SavedInput};
use crate::extras::examiner::{Examiner, FailedMove, PeakUsage};
use crate::extras::{Coverage, GameFindings, Requirements};
use crate::views::gates::{self, Gate};

/// How many forfeits are shown in full.
const SHOWN: usize = 3;

pub struct CheckReport<'a> {
    findings: &'a dyn GameFindings,
    usage: PeakUsage,
    limits: MoveLimits,
    failures: Vec<SavedFailure>,
    mistake: Option<SavedInput>,
}

struct SavedFailure {
    failed: FailedMove,
    saved: SavedInput,
}

impl<'a> CheckReport<'a> {
    /// Saves the input of every forfeit, and of the mistake if there is one.
    pub fn new(
        findings: &'a dyn GameFindings,
        examiner: Examiner,
        limits: MoveLimits,
        store: &InputStore,
    ) -> Result<Self> {
        let mut failures = Vec::new();
        for failed in examiner.failures {
            failures.push(SavedFailure {
                saved: store.save(failed.reason.kind, &failed.input, failed.seed)?,
                failed,
            });
        }
        let mistake = findings.mistake().map(|mistake| store.save("mistake", &mistake.input, mistake.seed));
        Ok(CheckReport { findings, usage: examiner.usage, limits, failures, mistake: mistake.transpose()? })
    }

    /// The number of distinct inputs on which the bot forfeits, by kind.
    fn forfeits(&self) -> BTreeMap<ForfeitKind, usize> {
        let mut kinds = BTreeMap::new();
        for failure in &self.failures {
            *kinds.entry(failure.failed.reason.kind).or_default() += 1;
        }
        kinds
    }

    pub fn gates(&self, requirements: Requirements) -> Vec<Gate> {
        let forfeits = if self.failures.is_empty() {
            format!("none in {}", count(self.usage.runs, "run"))
        } else {
            text::list(
                self.forfeits().iter().map(|(kind, inputs)| format!("{kind} on {}", count(inputs, "input"))),
            )
        };
        let mut gates = vec![Gate::new("no forfeits", self.failures.is_empty(), forfeits)];
        gates.extend(self.findings.gates(requirements));
        gates
    }

    pub fn json(&self, gates: &[Gate]) -> Value {
        let coverage = self.findings.coverage();
        let summary = json!({
            "passed": gates::all_passed(gates),
            "exhaustive": coverage.is_exhaustive(),
            "seeds": coverage.seeds,
            "repeatable": coverage.repeatable,
            "forfeits": self.forfeits(),
        });
        let incidents = self.failures.iter().map(|SavedFailure { failed, saved }| {
            merge([json!(failed.reason), json!({"stderr": failed.stderr}), json!(saved)])
        });
        let details =
            json!({"limits": self.limits, "incidents": incidents.collect::<Value>(), "gates": gates});
        merge([summary, self.findings.json(), json!(self.usage), details])
    }

    pub fn text(&self) -> String {
        let mut paragraphs =
            self.findings.paragraphs(self.mistake.as_ref().map(|saved| saved.command.as_str()));
        paragraphs
            .push(describe_coverage(self.findings.coverage()) + &describe_usage(self.usage, self.limits));
        // The first forfeit of each kind is shown before the second of any.
        let mut kinds_seen = std::collections::BTreeSet::new();
        let (firsts, others): (Vec<_>, Vec<_>) =
            self.failures.iter().partition(|failure| kinds_seen.insert(failure.failed.reason.kind));
        paragraphs.extend(firsts.into_iter().chain(others).take(SHOWN).map(describe_failure));
        if let more @ 1.. = self.failures.len().saturating_sub(SHOWN) {
            paragraphs
                .push(format!("The inputs of {more} more are saved beside these; --json lists every one.\n"));
        }
        paragraphs.join("\n")
    }
}

fn describe_failure(SavedFailure { failed, saved }: &SavedFailure) -> String {
    let stderr = match failed.stderr.trim_end() {
        "" => String::new(),
        end => format!("  standard error:\n{}", quoted(end)),
    };
    let reason = &failed.reason;
    let input = quoted(&failed.input);
    format!("Forfeit, {reason}\n  game.in:\n{input}{stderr}  run it again:\n    {}\n", saved.command)
}

fn describe_coverage(coverage: Coverage) -> String {
    match coverage {
        Coverage { repeatable: false, .. } => {
            "Its answers change for the same input and seed, so all this is a sample, \
             not a proof.\nIt has threads, a deadline, or random numbers that cannot be seeded; see docs/randomness.md.\n"
                .into()
        }
        Coverage { seeded: true, seeds, .. } => {
            format!(
                "Its answers change with the seed, so this holds for the {} checked (--seeds).\n",
                count(seeds, "seed")
            )
        }
        _ => "No legal answer changed when tried under other seeds, or in a later second.\n".into(),
    }
}

pub fn describe_usage(usage: PeakUsage, limits: MoveLimits) -> String {
    format!(
        "Over {}: slowest move {:.1} ms of {} ms, highest memory {:.1} MiB of {} MiB.\n",
        count(usage.runs, "run"),
        usage.slowest_ms,
        limits.time_ms,
        usage.peak_memory_kib as f64 / 1024.0,
        limits.memory_mib
    )
}

/// One object with the fields of all these.
pub(super) fn merge<const N: usize>(objects: [Value; N]) -> Value {
    Value::Object(objects.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect())
}
