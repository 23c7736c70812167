//! `referee feedback`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_record::Results;
use serde_json::{Value, json};

use super::Passed;
use super::ratings_flag::RatingsFlag;
use crate::jobs::handouts;
use crate::terminal;

/// Write a page for each contestant, with their own result, log and games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee feedback results/final --out feedback")]
pub struct FeedbackArgs {
    /// A results folder
    dir: PathBuf,
    /// The folder to write the pages into
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Show the other contestants under the same aliases as `publish --aliases`
    #[arg(long)]
    aliases: bool,
    #[command(flatten)]
    ratings: RatingsFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl FeedbackArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let pages = handouts::feedback(
            &self.ratings.apply_to(Results::open(&self.dir, &context.cancel)?)?,
            &self.out,
            self.aliases,
            context,
        )?;
        if self.json {
            let pages = Value::from_iter(pages.into_iter().map(|(name, page)| (name, text::file_name(page))));
            terminal::print_json(&json!({"pages": pages}))?;
        } else {
            let count = text::count(pages.len(), "page");
            let folder = self.out.display();
            terminal::print(&format!(
                "Wrote {count} to {folder}. Each is one file, and is for its contestant alone.\n"
            ))?;
        }
        Ok(true)
    }
}
