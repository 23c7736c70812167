//! Botzone's judges have no `illegal`. They report a foul in their `display`, as `err` or `error`.

use referee_record::{GameRecord, Json, Move};

/// A foul that the judge reported after this move.
pub fn foul_after(played: &Move) -> Option<String> {
    foul_in(played.display.as_ref()?)
}

/// A foul in the last thing that the judge showed.
pub fn foul_at_the_end(game: &GameRecord) -> Option<String> {
    foul_in(game.last_display()?)
}

/// Botzone's Tetris, Kingz and Snake write these where other games report a foul.
const ORDINARY_ENDS: [&str; 9] = [
    "OVERFLOW",
    "OVERFLOW_LOWSCORE",
    "PLAYER 1 WIN",
    "PLAYER 2 WIN",
    "PLAYER 1 KILL",
    "PLAYER 2 KILL",
    "BOTH KILL",
    "DRAW",
    "BothSnakeDie",
];

fn foul_in(display: &Json) -> Option<String> {
    let fields = display.fields()?;
    ["err", "error"].iter().filter_map(|key| fields.get(*key)).find(|it| names_a_foul(it)).map(Json::text)
}

/// An object has a report for each seat.
fn names_a_foul(report: &Json) -> bool {
    if let Some(by_seat) = report.fields() {
        return by_seat.values().any(names_a_foul);
    }
    let is_empty = ["null", "false", "0", "\"\"", "[]"].contains(&report.as_str());
    !is_empty && !ORDINARY_ENDS.contains(&report.text().as_str())
}
