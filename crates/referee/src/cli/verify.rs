//! `referee verify`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_record::Results;

use super::Passed;
use crate::jobs::verify::verify;
use crate::terminal;

/// Put every recorded game through the rules again, and recompute the standings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee verify results/pick15")]
pub struct VerifyArgs {
    /// A results folder
    dir: PathBuf,
    /// Run a trusted judge under the limits alone
    #[arg(long)]
    no_sandbox: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl VerifyArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let verification = verify(&Results::open(&self.dir, &context.cancel)?, self.no_sandbox, context)?;
        let games = text::count(verification.games, "game");
        if self.json {
            terminal::print_json(&verification)?;
        } else if verification.passed {
            terminal::print(&format!("Verified: {games} and the standings follow from the rules.\n"))?;
        } else {
            terminal::print(&format!(
                "{}\n{} in {games}.\n",
                verification.problems.join("\n"),
                text::count(verification.problem_count, "problem")
            ))?;
        }
        Ok(verification.passed)
    }
}
