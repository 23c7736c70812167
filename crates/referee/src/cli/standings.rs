//! `referee standings`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_record::{Results, Standings, advice_on_luck, advice_on_luck_in_grades, warnings};

use super::Passed;
use super::ratings_flag::RatingsFlag;
use crate::{terminal, views};

/// Print the standings of a results folder, finished or not
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  referee standings results/pick15\n  referee standings results/pick15 --csv"
)]
pub struct StandingsArgs {
    /// A results folder
    dir: PathBuf,
    #[command(flatten)]
    ratings: RatingsFlag,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl StandingsArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = self.ratings.apply_to(Results::open(&self.dir, &context.cancel)?)?;
        let standings = Standings::of(&results);
        if self.csv { terminal::print_raw(&standings.csv()) } else { show(&results, &standings, self.json) }
            .map(|()| true)
    }
}

pub fn show(results: &Results, standings: &Standings, json: bool) -> Result<()> {
    if json {
        terminal::print_json(standings)
    } else {
        terminal::print(&views::standings::text(results, standings)?)
    }?;
    let advice = match results.manifest.grading {
        Some(_) => advice_on_luck_in_grades(results),
        None => advice_on_luck(&results.manifest, &standings.standings),
    };
    if let Some(advice) = advice {
        terminal::note(advice);
    }
    for warning in warnings(results) {
        terminal::warn(text::plain(&warning));
    }
    Ok(())
}
