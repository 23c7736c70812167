//! `standings.json` and `standings.csv`.

use std::path::Path;

use referee_common::{Result, files, text};

use super::{Standings, StandingsRow};
use crate::folder::{STANDINGS_CSV, STANDINGS_JSON};

impl Standings {
    /// A spreadsheet would run a name that starts like a formula, so such a name gets an apostrophe.
    pub fn csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let headings =
            ["rank", "name", "score", "points", "wins", "draws", "losses", "forfeits"].map(String::from);
        for mut cells in [headings].into_iter().chain(self.standings.iter().map(StandingsRow::cells)) {
            let guard = if cells[1].trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            cells[1] = format!("{guard}{}", text::plain(&cells[1]));
            writer.write_record(cells).expect("memory takes any record");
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
