//! What to do where luck moves many grades.

use referee_common::text;

use crate::manifest::Manifest;
use crate::schedule::swiss;
use crate::schedule_kind::ScheduleKind;
use crate::standings::row::StandingsRow;

/// Luck moves a grade if its range spans this much of the score, and many if it does so for one contestant in `MANY`.
const MOVED_BY: usize = 10;
const MANY: usize = 4;
/// Luck shrinks with the square root of the games, so this many times the rounds halve it.
const TO_HALVE: u32 = 4;

/// `rows` are those of the contestants.
pub fn advice_on_luck(manifest: &Manifest, rows: &[StandingsRow]) -> Option<String> {
    let ranges = rows.iter().filter_map(|row| row.rating?.rank_range);
    let moved = ranges.filter(|[best, worst]| 100 * (worst - best) >= MOVED_BY * rows.len()).count();
    if moved == 0 || moved * MANY < rows.len() {
        return None;
    }
    let rounds = manifest.rounds * TO_HALVE;
    let more = text::count(rounds - manifest.rounds, "more round");
    let remedy = match manifest.schedule {
        ScheduleKind::Knockout(_) => "A knockout finds a winner; for grades, play a round robin.".into(),
        ScheduleKind::Swiss if rounds > swiss::most_rounds(manifest.playing().len()) => {
            "Halving the ranges takes more rounds than this field can have; play a round robin.".into()
        }
        _ if manifest.rounds == 1 => {
            format!(
                "{more} (--rounds {rounds}) would about halve the ranges, and show which bots repeat their games."
            )
        }
        _ => format!("{more} (--rounds {rounds}) would about halve the ranges."),
    };
    Some(format!(
        "In a rerun, luck could move {moved} of the {} scores by {MOVED_BY} or more. {remedy}",
        rows.len()
    ))
}
