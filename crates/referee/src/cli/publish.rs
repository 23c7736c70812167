//! `referee publish`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_record::Results;

use super::Passed;
use super::ratings_flag::RatingsFlag;
use crate::jobs::handouts;
use crate::terminal;

/// Write a report that is safe to show in public
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee publish results/practice --out site --aliases")]
pub struct PublishArgs {
    /// A results folder
    dir: PathBuf,
    /// The folder to write index.html into
    #[arg(long, value_name = "SITE")]
    out: PathBuf,
    /// Replace each name by the roster's alias, or else by a code
    #[arg(long)]
    aliases: bool,
    #[command(flatten)]
    ratings: RatingsFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl PublishArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = self.ratings.apply_to(Results::open(&self.dir, &context.cancel)?)?;
        let page = text::file_name(handouts::publish(&results, &self.out, self.aliases, context)?);
        if self.json {
            terminal::print_json(&serde_json::json!({"report": page}))?;
        } else {
            terminal::print(&format!("{page}\n"))?;
        }
        Ok(true)
    }
}
