//! `standings.json` and `standings.csv`.

use std::path::Path;

use referee_common::{Result, files, text};

use super::Standings;
use crate::folder::{STANDINGS_CSV, STANDINGS_JSON};

impl Standings {
    /// The columns `id` and `disqualified` are there only if some row has one.
    pub fn csv(&self) -> Vec<u8> {
        let rows = &self.standings;
        let has =
            [rows.iter().any(|row| row.id.is_some()), rows.iter().any(|row| row.disqualified.is_some())];
        let present =
            |cells: [String; 2]| cells.into_iter().zip(has).filter_map(|(cell, has)| has.then_some(cell));
        let mut writer = csv::Writer::from_writer(Vec::new());
        let headings =
            ["rank", "name", "score", "points", "wins", "draws", "losses", "forfeits"].map(String::from);
        let headings = headings.into_iter().chain(present(["id".into(), "disqualified".into()]));
        writer.write_record(headings).expect("memory takes any record");
        for row in rows {
            let mut cells = row.cells();
            cells[1] = as_text(&cells[1]);
            let more = [&row.id, &row.disqualified].map(|cell| as_text(cell.as_deref().unwrap_or("")));
            writer.write_record(cells.into_iter().chain(present(more))).expect("memory takes any record");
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

/// A spreadsheet would run a text that starts like a formula, so such a text gets an apostrophe.
fn as_text(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", text::plain(cell))
}
