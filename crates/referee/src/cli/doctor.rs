//! `referee doctor`.

use referee_common::{Context, Result};

use super::Passed;
use crate::jobs::doctor::{Finding, diagnose};
use crate::table::table;
use crate::terminal;

/// Say which sandbox layers and languages work on this machine, and how to get the rest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee doctor")]
pub struct DoctorArgs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl DoctorArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let found = diagnose(context)?;
        if self.json {
            return terminal::print_json(&found).map(|()| true);
        }
        let section = |title, findings: &[Finding]| {
            let row = |found: &Finding| {
                [found.name.clone(), if found.works { "yes" } else { "NO" }.into(), found.detail.clone()]
            };
            table([title, "works", ""], findings.iter().map(row))
        };
        let sandbox = found
            .landlock
            .map_or("Without a sandbox, trusted bots run with --no-sandbox.".into(), |version| {
                format!("Landlock version {version}")
            });
        terminal::print(&format!(
            "{}{sandbox}\n\n{}",
            section("sandbox", &found.sandbox),
            section("language", &found.languages)
        ))
        .map(|()| true)
    }
}
