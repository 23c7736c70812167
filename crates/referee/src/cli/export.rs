//! `referee export`.

use std::path::PathBuf;

use referee_common::{Context, Result};
use referee_record::Results;

use super::Passed;
use crate::jobs::export::export;
use crate::terminal;

/// Print the games of a results folder in a format that other tools read
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee export results/engines --pgn > games.pgn
  referee export results/go --sgf > games.sgf")]
#[command(group = clap::ArgGroup::new("format").required(true))]
pub struct ExportArgs {
    /// A results folder
    dir: PathBuf,
    /// Print games of chess as PGN
    #[arg(long, group = "format")]
    pgn: bool,
    /// Print games of Go as one collection of SGF
    #[arg(long, group = "format")]
    sgf: bool,
}

impl ExportArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = Results::open(&self.dir, &context.cancel)?;
        let format = if self.pgn { "pgn" } else { "sgf" };
        export(&results, format, context, terminal::print).map(|()| true)
    }
}
