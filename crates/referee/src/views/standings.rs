//! The standings for a terminal.

use referee_common::{Result, text};
use referee_record::{Results, Standings, StandingsRow, journal};

use super::table::table;

/// The table, then each contestant's first forfeit.
pub fn text(results: &Results, standings: &Standings) -> Result<String> {
    let state = if standings.complete { "" } else { ", not finished" };
    let (name, games) = (text::plain(&results.manifest.name), text::count(standings.games, "game"));
    let headings = [">rank", "name", ">score", ">points", ">won", ">drawn", ">lost", "forfeits"];
    let table =
        table(headings, standings.standings.iter().map(cells).chain(standings.house.iter().map(house_cells)));
    let absent = text::list(standings.absent.iter().map(|student| &student.name));
    let absent = if absent.is_empty() { absent } else { format!("\nAbsent: {absent}\n") };
    let forfeits = first_forfeits(results, standings)?;
    let title = text::plain(&results.manifest.game_title());
    Ok(format!("{name}: {title}, {games}{state}\n\n{table}{absent}{forfeits}"))
}

fn cells(row: &StandingsRow) -> [String; 8] {
    let mut cells = row.cells();
    if let Some(reason) = &row.disqualified {
        cells[7] = format!("disqualified: {}", text::shorten(reason, 60));
    }
    cells
}

/// A house bot has neither rank nor score.
fn house_cells(row: &StandingsRow) -> [String; 8] {
    let mut cells = row.cells();
    (cells[0], cells[2]) = ("house".into(), String::new());
    cells
}

fn first_forfeits(results: &Results, standings: &Standings) -> Result<String> {
    let mut lines = String::new();
    for row in standings.standings.iter().chain(&standings.house) {
        let Some(offset) = row.first_forfeit else { continue };
        let game = journal::read_at(&results.folder, offset)?;
        if let Some(forfeit) = game.forfeit_by(&row.name) {
            lines += &text::plain(&format!(
                "  {} ({}, in {}): {}",
                row.name, forfeit.kind, game.id, forfeit.detail
            ));
            lines.push('\n');
        }
    }
    if lines.is_empty() {
        return Ok(lines);
    }
    let folder = text::shell_word(&results.folder);
    Ok(format!("\nFirst forfeits (to see one: referee replay {folder} GAME_ID)\n{lines}"))
}
