//! Warm starts: a Python interpreter is started once, and forked for each move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::report::RunReport;

/// What the sources of a Python program say about its start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PythonImports {
    /// Modules that it imports before any code of its own runs, and that can be imported before a fork.
    pub modules: Vec<String>,
    /// The names that its own folder answers an import with.
    pub own_modules: Vec<String>,
}

/// How a program is started warm, and what each move is charged so that it measures as if started cold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WarmStart {
    /// They are imported before the fork.
    pub modules: Vec<String>,
    pub time: Duration,
    /// In bytes. It is below 0 where a forked interpreter holds more than a new one.
    pub memory: i64,
}

impl WarmStart {
    pub fn charge(&self, report: &mut RunReport) {
        report.cpu += self.time;
        report.wall += self.time;
        report.memory = report.memory.saturating_add_signed(self.memory);
    }
}
