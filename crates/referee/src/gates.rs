//! What a `check` or a `duel` has to pass.

use serde::Serialize;

/// One condition, and how it turned out.
#[derive(Clone, Debug, Serialize)]
pub struct Gate {
    pub name: String,
    pub passed: bool,
    /// One line on what was measured.
    pub detail: String,
}

impl Gate {
    pub fn new(name: impl Into<String>, passed: bool, detail: impl Into<String>) -> Gate {
        Gate { name: name.into(), passed, detail: detail.into() }
    }
}

pub fn all_passed(gates: &[Gate]) -> bool {
    gates.iter().all(|gate| gate.passed)
}
