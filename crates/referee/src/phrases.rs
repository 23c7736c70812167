//! Words about games and tournaments that several commands use.

use std::ops::RangeInclusive;

use referee_common::text::{self, plain};
use referee_record::{BracketTerms, Contestant, GameRecord, Manifest, Results, ScheduleKind};

pub fn outcome(game: &GameRecord) -> String {
    let mut outcome = match &game.winner {
        _ if game.names().len() != 2 => places(game),
        Some(winner) => format!("{winner} {}", agreeing(game, winner, "win")),
        None if !game.forfeits.is_empty() => "both lose".into(),
        None if game.endless => "drawn, for its length".into(),
        None => "drawn".into(),
    };
    for forfeit in &game.forfeits {
        outcome += &format!("; {} {} ({})", forfeit.by, agreeing(game, &forfeit.by, "forfeit"), forfeit.kind);
    }
    plain(&outcome)
}

/// The verb in the form that follows this name.
pub fn agreeing(game: &GameRecord, name: &str, verb: &str) -> String {
    let is_person = name == Contestant::PERSON && game.versions.contains(&Contestant::person().version);
    if is_person { verb.into() } else { format!("{verb}s") }
}

/// The players from first to last, each with the judge's number.
fn places(game: &GameRecord) -> String {
    let names = game.names();
    let places = game.places();
    let mut seats = Vec::from_iter(0..names.len());
    seats.sort_by_key(|&seat| places[seat]);
    let player = |seat: usize| {
        let place = if names.len() > 1 { format!("{}. ", places[seat]) } else { String::new() };
        let score = game.scores.get(seat).map_or(String::new(), |score| format!(" ({})", score.text()));
        format!("{place}{}{score}", names[seat])
    };
    text::list(seats.into_iter().map(player)) + if game.endless { "; stopped for its length" } else { "" }
}

/// A text under its title, or nothing if the text is empty.
pub fn quoted_under(title: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("  {title}\n{}", text::quoted(text)) }
}

/// A move's text.
pub fn one_line(played: &str) -> String {
    plain(&played.trim().replace('\n', ", "))
}

/// Such as "6 to 24", or "6".
pub fn span(counts: &RangeInclusive<u64>) -> String {
    let fewest = counts.start();
    let most = counts.end();
    if fewest == most { most.to_string() } else { format!("{fewest} to {most}") }
}

/// Such as "4 contestants and 1 house bot", or "16 contestants in a Swiss tournament of 6 rounds".
pub fn describe_field(results: &Results) -> String {
    let Manifest { contestants, schedule, rounds, .. } = &results.manifest;
    let house_bots = contestants.iter().filter(|who| who.house).count();
    let house =
        if house_bots > 0 { format!(" and {}", text::count(house_bots, "house bot")) } else { String::new() };
    let field = text::count(contestants.len() - house_bots, "contestant") + &house;
    match schedule {
        ScheduleKind::RoundRobin => field,
        ScheduleKind::Swiss => {
            format!("{field} in {} of {}", schedule.describe(), text::count(rounds, "round"))
        }
        ScheduleKind::Knockout(BracketTerms { top: Some(top), .. }) => {
            format!("The top {top} of {field} in a knockout")
        }
        _ => format!("{field} in {}", schedule.describe()),
    }
}
