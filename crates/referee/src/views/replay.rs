//! A recorded game, move by move, for a terminal.

use referee_common::text::{self, indent, plain};
use referee_common::units::{show_memory, show_time};
use referee_games::{BuiltinGame, Game, Status};
use referee_record::{Contestant, Forfeit, GameRecord, Json, Move, Results};

use super::picture::Picture;

pub fn outcome(game: &GameRecord) -> String {
    let mut outcome = match &game.winner {
        _ if game.names().len() != 2 => places(game),
        Some(winner) => format!("{winner} {}", agreeing(winner, "win")),
        None if !game.forfeits.is_empty() => "both lose".into(),
        None if game.endless => "drawn, for its length".into(),
        None => "drawn".into(),
    };
    for forfeit in &game.forfeits {
        outcome += &format!("; {} {} ({})", forfeit.by, agreeing(&forfeit.by, "forfeit"), forfeit.kind);
    }
    plain(&outcome)
}

/// The verb in the form that follows this name.
fn agreeing(name: &str, verb: &str) -> String {
    if name == Contestant::PERSON { verb.into() } else { format!("{verb}s") }
}

/// The players from first to last, each with the judge's number.
fn places(game: &GameRecord) -> String {
    let (names, places) = (game.names(), game.places());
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
pub fn quoted(title: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("  {title}\n{}", text::quoted(text)) }
}

fn displayed(display: &Option<Json>) -> String {
    display.as_ref().map_or(String::new(), |display| Picture::of(display).text())
}

pub fn show(results: &Results, game: &GameRecord) -> String {
    let [first, second] = [&game.first, &game.second].map(|name| plain(name));
    let positions = results
        .manifest
        .terms
        .game
        .builtin()
        .map(|builtin| positions(builtin, &game.moves))
        .unwrap_or_default();
    let input = |before: usize, request: &Option<String>| match positions.get(before) {
        Some(position) if matches!(position.status(), Status::ToMove(_)) => {
            quoted("game.in", &position.input())
        }
        _ => quoted("request", request.as_deref().unwrap_or("")),
    };
    let is_disqualified =
        |name: &&str| results.manifest.contestant(name).is_some_and(|who| who.disqualified.is_some());
    let no_longer_counts = match game.names().iter().any(is_disqualified) {
        true => " (a player is disqualified: it does not count)",
        false => " (superseded: it no longer counts)",
    };
    let stale = if results.manifest.players(game).is_none() { no_longer_counts } else { "" };
    // A judge may ask any seat first.
    let first_asked =
        game.moves.first().map(|played| &played.by).or(game.forfeits.first().map(|forfeit| &forfeit.by));
    let is_judged = results.manifest.terms.game.judge().is_some();
    let seating = if game.names().len() == 2 && (!is_judged || first_asked == Some(&game.first)) {
        format!("{first} {} first against {second}", agreeing(&first, "move"))
    } else {
        text::list(game.names().iter().enumerate().map(|(seat, name)| format!("{name} in seat {seat}")))
    };
    let mut shown = format!("{}: {seating}{stale}\n{}", game.id, displayed(&game.display));
    for (index, played) in game.moves.iter().enumerate() {
        let (time, memory) = (show_time(played.time_ms), show_memory(played.memory_kib));
        shown += &format!("\nMove {}, {}\n{}", index + 1, plain(&played.by), input(index, &played.request));
        shown += &format!("  plays {}  ({time}, {memory})\n", plain(&played.text.trim().replace('\n', ", ")));
        shown += &quoted("debug", played.debug.as_deref().unwrap_or(""));
        shown += &positions
            .get(index + 1)
            .map_or(displayed(&played.display), |position| indent(&position.draw([&first, &second]), 2));
    }
    for forfeit in &game.forfeits {
        shown +=
            &format!("\n{} forfeits ({}): {}\n", plain(&forfeit.by), forfeit.kind, plain(&forfeit.detail));
        if forfeit.evidence.is_some() {
            shown += &input(game.moves.len(), &forfeit.request);
        }
        shown += &(build_log(results, &forfeit.by) + &evidence(forfeit));
    }
    shown + &format!("\nResult: {}\n", outcome(game))
}

fn build_log(results: &Results, name: &str) -> String {
    let unbuilt = results.manifest.contestants.iter().find(|who| who.name == name && who.failure.is_some());
    let log = unbuilt.and_then(|who| who.read_log(&results.folder));
    quoted("build log", &text::shorten(&log.unwrap_or_default(), 4000))
}

pub fn evidence(forfeit: &Forfeit) -> String {
    let Some(seen) = &forfeit.evidence else {
        return quoted("the judge's input", forfeit.judge_input.as_deref().unwrap_or(""))
            + &quoted("the judge's standard error", &forfeit.judge_stderr);
    };
    let [cpu, asleep, wall] = [seen.cpu_ms, seen.asleep_ms, seen.wall_ms].map(show_time);
    let summary = format!(
        "  {}; {cpu} computing, {asleep} asleep, {wall} by the clock, {}\n",
        seen.exit,
        show_memory(seen.memory_kib)
    );
    quoted("it wrote", &seen.output) + &summary + &quoted("the end of its standard error", &seen.stderr)
}

/// A built-in game at its start and after each of `moves`, for as long as they are legal.
fn positions(game: BuiltinGame, moves: &[Move]) -> Vec<Box<dyn Game>> {
    let mut position = game.start();
    let mut all = vec![position.clone()];
    for recorded in moves {
        if position.play(&recorded.text, ["", ""]).is_err() {
            break;
        }
        all.push(position.clone());
    }
    all
}
