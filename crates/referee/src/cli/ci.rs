//! What the commands that gate a CI job share.

use std::path::PathBuf;

use referee_common::{Context, Result};

use super::Passed;
use crate::terminal;
use crate::views::assessment::Assessment;

/// Fixed, so that a job gives the same answer twice.
pub const DEFAULT_SEED: &str = "0";

#[derive(clap::Args)]
pub struct CiFlags {
    /// Write the gates as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl CiFlags {
    /// Prints the assessment, and then writes it for the CI system.
    pub fn conclude(&self, assessment: &Assessment, json: bool, context: &Context) -> Result<Passed> {
        if json { terminal::print_json(&assessment.json) } else { terminal::print(&assessment.text()) }?;
        assessment.publish(self.junit.as_deref(), context)?;
        Ok(assessment.passed())
    }
}
