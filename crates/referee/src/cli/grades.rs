//! `referee grades`.

use std::path::PathBuf;

use referee_common::{Context, LocalEncoding, Result, text};
use referee_record::{Results, warnings};
use serde_json::json;

use super::Passed;
use crate::jobs::grades::{self, Written};
use crate::sheet::{Sheet, SheetColumns};
use crate::terminal;

/// Write a copy of the class's sheet with the grades filled in
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  referee grades results/final --into worksheet.csv --column Grade --out graded.csv"
)]
pub struct GradesArgs {
    /// A results folder
    dir: PathBuf,
    /// The sheet that Moodle, Canvas, Blackboard or Brightspace exports, or a plain one with id and name
    #[arg(long, value_name = "SHEET")]
    into: PathBuf,
    /// The heading of the column to fill
    #[arg(long, value_name = "NAME")]
    column: String,
    /// The copy to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The grade for full marks [default: all points of [grading], or else the column's maximum in the sheet, or else 100]
    #[arg(long, value_name = "X", value_parser = super::positive)]
    max: Option<f64>,
    /// The heading of the students' ids [default: recognised]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The heading of the students' names [default: recognised]
    #[arg(long, value_name = "NAME")]
    name_column: Option<String>,
    /// The heading of the students' teams, or "" for none [default: team or group]
    #[arg(long, value_name = "NAME")]
    team_column: Option<String>,
    /// The sheet's encoding, if it is not Unicode [default: the tournament's]
    #[arg(long, value_name = "NAME")]
    encoding: Option<LocalEncoding>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl GradesArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = Results::open(&self.dir, &context.cancel)?;
        let columns = SheetColumns { id: self.id_column, name: self.name_column, team: self.team_column };
        let encoding = self.encoding.unwrap_or(results.manifest.build.encoding);
        let sheet = Sheet::read(&self.into, &columns, encoding, context)?;
        let Written { grades, max } =
            grades::write(&results, &sheet, &self.column, self.max, &self.out, context)?;
        for warning in warnings(&results) {
            context.warn(text::plain(&warning));
        }
        let file = text::file_name(&self.out);
        if self.json {
            return terminal::print_json(&json!({"file": file, "grades": grades})).map(|()| true);
        }
        let (written, excused): (Vec<_>, Vec<_>) = grades.iter().partition(|grade| grade.grade.is_some());
        terminal::print(&format!(
            "Wrote {} to {file}. The maximum grade is {max}.\n",
            text::count(written.len(), "grade")
        ))?;
        let absent =
            text::list(written.iter().filter(|grade| grade.contestant.is_none()).map(|grade| &grade.name));
        if !absent.is_empty() {
            terminal::print(&format!("These have no submission in this run, and get 0: {absent}\n"))?;
        }
        if !excused.is_empty() {
            let names = text::list(excused.iter().map(|grade| &grade.name));
            terminal::print(&format!("These are excused, and their cells stay as they were: {names}\n"))?;
        }
        Ok(true)
    }
}
