//! `referee report`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_record::{Results, Standings};

use super::Passed;
use super::ratings_flag::RatingsFlag;
use crate::pages::report;
use crate::terminal;

/// Write a results folder's report.html again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee report results/pick15")]
pub struct ReportArgs {
    /// A results folder
    dir: PathBuf,
    #[command(flatten)]
    ratings: RatingsFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ReportArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = self.ratings.apply_to(Results::open(&self.dir, &context.cancel)?)?;
        let page = text::file_name(report::write(&results, &Standings::of(&results), &context.cancel)?);
        if self.json {
            terminal::print_json(&serde_json::json!({"report": page}))?;
        } else {
            terminal::print(&format!("{page}\n"))?;
        }
        Ok(true)
    }
}
