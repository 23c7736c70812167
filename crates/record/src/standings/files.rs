//! `standings.json` and `standings.csv`.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use referee_common::{Result, files, text};

use super::{Rating, Standings, StandingsRow};
use crate::folder::{STANDINGS_CSV, STANDINGS_JSON};
use crate::tiebreak::Tiebreak;

impl Standings {
    /// The columns after `forfeits` are there only if some row has them.
    pub fn csv(&self) -> Vec<u8> {
        let rows = Vec::from_iter(self.standings.iter().map(|row| (row, further_cells(row))));
        let mut further =
            IndexSet::<&str>::from_iter(rows.iter().flat_map(|(_, cells)| cells.keys().map(String::as_str)));
        further.sort_by_key(|&heading| (heading != "id", heading != "disqualified", heading == "bye"));
        let mut writer = csv::Writer::from_writer(Vec::new());
        let headings = ["rank", "name", "score", "points", "wins", "draws", "losses", "forfeits"];
        writer.write_record(headings.iter().chain(&further)).expect("memory takes any record");
        for (row, more) in &rows {
            let cells = [
                row.rank.to_string(),
                as_text(&row.name),
                row.score.to_string(),
                row.points.to_string(),
                row.wins.to_string(),
                row.draws.to_string(),
                row.losses.to_string(),
                row.forfeits_as_text(),
            ];
            let more = further.iter().map(|&heading| more.get(heading).cloned().unwrap_or_default());
            writer.write_record(cells.into_iter().chain(more)).expect("memory takes any record");
        }
        writer.into_inner().expect("memory takes any record")
    }

    /// Without its byte order mark, Excel would read the CSV file in a local code page.
    pub fn csv_file(&self) -> Vec<u8> {
        [&b"\xEF\xBB\xBF"[..], &self.csv()].concat()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        files::replace(&folder.join(STANDINGS_JSON), text::pretty_json(self))?;
        files::replace(&folder.join(STANDINGS_CSV), self.csv_file())
    }
}

/// By heading. A range is two cells, since a spreadsheet would read "1-3" as a date.
fn further_cells(row: &StandingsRow) -> IndexMap<String, String> {
    let mut cells = IndexMap::new();
    let mut add =
        |heading: &str, cell: Option<String>| cells.extend(cell.map(|cell| (heading.to_owned(), cell)));
    add("id", row.id.as_deref().map(as_text));
    add("disqualified", row.disqualified.as_deref().map(as_text));
    add("grade", row.grade.as_ref().map(|earned| earned.grade.to_string()));
    add("seed", row.bracket.map(|place| place.seed.to_string()));
    add("round_reached", row.bracket.map(|place| place.round_reached.to_string()));
    for (tiebreak, value) in row.tiebreaks.iter().filter(|(tiebreak, _)| **tiebreak != Tiebreak::Wins) {
        add(&tiebreak.to_string(), Some(value.to_string()));
    }
    if let Some(Rating { elo, elo_error, rank_range }) = row.rating {
        let [best, worst] = [0, 1].map(|end| rank_range.map(|range| range[end] as f64));
        for (heading, number) in
            [("elo", elo), ("elo_error", elo_error), ("best_rank", best), ("worst_rank", worst)]
        {
            add(heading, Some(number.map_or(String::new(), |number| number.to_string())));
        }
    }
    add("bye", row.bye.then(|| "1".into()));
    cells
}

/// A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", text::plain(cell))
}
