//! The standings for a terminal.

use referee_common::{Result, text};
use referee_record::{
    BracketPlace, Rating, Results, ScheduleName, Standings, StandingsRow, Tiebreak, journal,
};

use super::bracket;
use crate::table::table;

/// The table, then a knockout's ties, then each contestant's first forfeit.
pub fn text(results: &Results, standings: &Standings) -> Result<String> {
    let state = if standings.complete { "" } else { ", not finished" };
    let name = text::plain(&results.manifest.name);
    let games = text::count(standings.games, "game");
    let columns = columns(results, standings);
    let headings = Vec::from_iter(columns.iter().map(|column| column.heading.as_str()));
    let cells = |row| Vec::from_iter(columns.iter().map(|column| (column.cell)(row)));
    let table = table(headings, standings.standings.iter().chain(&standings.house).map(cells));
    let absent = text::list(standings.absent.iter().map(|student| &student.name));
    let absent = if absent.is_empty() { absent } else { format!("\nAbsent: {absent}\n") };
    let ties =
        if standings.schedule == ScheduleName::Knockout { bracket::text(standings) } else { String::new() };
    let forfeits = first_forfeits(results, standings)?;
    let title = text::plain(&results.manifest.game_title());
    Ok(format!("{name}: {title}, {games}{state}\n\n{table}{absent}{ties}{forfeits}"))
}

struct Column {
    heading: String,
    cell: Box<dyn Fn(&StandingsRow) -> String>,
}

fn column(heading: &str, cell: impl Fn(&StandingsRow) -> String + 'static) -> Column {
    Column { heading: heading.into(), cell: Box::new(cell) }
}

/// A house bot has neither rank nor score.
fn columns(results: &Results, standings: &Standings) -> Vec<Column> {
    let mut columns = vec![
        column(">rank", |row| if row.is_house { "house".into() } else { row.rank.to_string() }),
        column("name", |row| row.name.clone()),
        column(">score", |row| if row.is_house { String::new() } else { row.score.to_string() }),
    ];
    if results.manifest.grading.is_some() {
        columns.push(column(">grade", |row| {
            row.grade.as_ref().map_or(String::new(), |earned| format!("{:.2}", earned.grade))
        }));
    }
    if standings.schedule == ScheduleName::Knockout {
        let rounds = standings.rounds.len();
        let entered = |row: &StandingsRow| row.bracket.filter(|&place| place != BracketPlace::default());
        columns.push(column(">seed", move |row| {
            entered(row).map_or(String::new(), |place| place.seed.to_string())
        }));
        columns.push(column("reached", move |row| {
            entered(row).map_or(String::new(), |place| bracket::round_name(place.round_reached, rounds))
        }));
    } else {
        columns.push(column(">points", |row| row.points.to_string()));
    }
    for &tiebreak in results.manifest.tiebreaks.iter().filter(|&&tiebreak| tiebreak != Tiebreak::Wins) {
        let value =
            move |row: &StandingsRow| row.tiebreaks.get(&tiebreak).map_or(String::new(), ToString::to_string);
        columns.push(column(&format!(">{tiebreak}"), value));
    }
    columns.push(column(">won", |row| row.wins.to_string()));
    columns.push(column(">drawn", |row| row.draws.to_string()));
    columns.push(column(">lost", |row| row.losses.to_string()));
    if standings.schedule == ScheduleName::Swiss && standings.standings.iter().any(|row| row.bye) {
        columns.push(column("bye", |row| if row.bye { "yes" } else { "" }.into()));
    }
    if standings.standings.iter().any(|row| row.rating.is_some()) {
        columns.push(column(">elo", |row| row.rating.and_then(elo).unwrap_or_default()));
        columns.push(column(">in a rerun", |row| row.rating.and_then(rank_range).unwrap_or_default()));
    }
    columns.push(column("forfeits", |row| match &row.disqualified {
        Some(reason) => format!("disqualified: {}", text::shorten(reason, 60)),
        None => row.forfeits_as_text(),
    }));
    columns
}

fn elo(Rating { elo, elo_error, .. }: Rating) -> Option<String> {
    Some(format!("{} ± {:>3.0}", elo?.round() as i64, elo_error?))
}

fn rank_range(rating: Rating) -> Option<String> {
    let [best, worst] = rating.rank_range?;
    Some(if best == worst { best.to_string() } else { format!("{best} to {worst}") })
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
