//! `referee verify`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};

use super::Passed;
use crate::arena::FolderPermissions;
use crate::jobs::verify::verify;
use crate::terminal;

/// Put every recorded game through the rules again, and recompute the standings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee verify results/pick15")]
pub struct VerifyArgs {
    /// A results folder
    dir: PathBuf,
    /// Run a trusted judge without the sandbox
    #[arg(long)]
    no_sandbox: bool,
    /// Use the tools and readable paths that the folder names, as if they were your own
    #[arg(long)]
    trust: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl VerifyArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let permissions = FolderPermissions { trust: self.trust, no_sandbox: self.no_sandbox };
        let verification = verify(&self.dir, permissions, context)?;
        let games = text::count(verification.games, "game");
        if self.json {
            terminal::print_json(&verification)?;
        } else if verification.passed && !verification.differences.is_empty() {
            terminal::print(&format!(
                "An earlier release wrote this folder, and rules that were fixed since then change these results:\n{}\
                 Apart from these differences, {games} and the standings follow from the rules. The same `referee run` brings the folder up to date.\n",
                text::indent(&verification.differences.join("\n"), 2)
            ))?;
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
