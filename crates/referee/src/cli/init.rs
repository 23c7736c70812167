//! `referee init`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use serde_json::json;

use super::{Passed, own_name};
use crate::jobs::init::{self, FILE};
use crate::terminal;

/// Write a short tournament.toml in the current folder, to edit and then run
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  referee init\n  referee init moodle-download.zip")]
pub struct InitArgs {
    /// The folder or the archive with the submissions [default: submissions]
    #[arg(value_name = "FOLDER|DOWNLOAD")]
    submissions: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl InitArgs {
    pub fn run(self, _: &Context) -> Result<Passed> {
        let submissions = init::write(self.submissions.as_deref())?;
        let run = format!("{} run {FILE}{}", own_name(), super::no_sandbox_flag());
        let dry_run = format!("{run} --dry-run");
        if self.json {
            return terminal::print_json(&json!({"tournament": FILE, "next": dry_run})).map(|()| true);
        }
        let mut advice = format!("Wrote {FILE}.\n");
        if !submissions.exists() {
            let folder = text::file_name(submissions);
            advice +=
                &format!("Make the folder {folder}, and put each contestant's file or folder into it.\n");
        }
        terminal::print(&format!(
            "{advice}See who would play:\n  {dry_run}\nThen play the tournament:\n  {run}\n"
        ))?;
        Ok(true)
    }
}
