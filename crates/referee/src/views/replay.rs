//! A recorded game, move by move, for a terminal.

use referee_common::text::{self, indent, plain};
use referee_common::units::{show_memory, show_time};
use referee_games::Status;
use referee_record::{Forfeit, GameRecord, Json, Results, SetupReply};

use crate::extras::{self, Remark};
use crate::jobs::move_again::can_run_again;
use crate::phrases::{agreeing, one_line, outcome, quoted_under};
use crate::picture::Picture;
use crate::table::table;

fn displayed(display: &Option<Json>) -> String {
    display.as_ref().map_or(String::new(), |display| Picture::of(display).text())
}

fn describe_setup(setup: &SetupReply) -> String {
    format!(
        "\nSetup, {}  ({}, {})\n",
        plain(&setup.by),
        show_time(setup.time_ms),
        show_memory(setup.memory_kib)
    ) + &quoted_under("request", &setup.request)
        + &quoted_under("reply", &setup.response)
        + &quoted_under("standard error", &setup.stderr)
}

fn forfeit_line(forfeit: &Forfeit) -> String {
    format!("{}\n", plain(&forfeit.to_string()))
}

/// After the last mistake, both sides played best, so that move decided the game. A forfeit decides it otherwise.
fn deciding_move(results: &Results, game: &GameRecord) -> String {
    let Some(extras) = extras::of(&results.manifest.terms.game).filter(|_| game.forfeits.is_empty()) else {
        return String::new();
    };
    let last = extras.last_mistake(&game.moves);
    last.map_or(String::new(), |Remark { index, text }| {
        format!("Move {} by {} decided the game: it {text}.\n", index + 1, plain(&game.moves[index].by))
    })
}

/// A line for each move, with the last line of its standard error.
pub fn brief(results: &Results, game: &GameRecord) -> String {
    let last_line = |stderr: &str| plain(&text::shorten(stderr.trim_end().lines().last().unwrap_or(""), 80));
    let moves = (1..).zip(&game.moves).map(|(number, played): (usize, _)| {
        let reply = text::shorten(&one_line(played.shown()), 40);
        [number.to_string(), plain(&played.by), reply, show_time(played.time_ms), last_line(&played.stderr)]
    });
    let failed = game.failed_moves().map(|(number, forfeit)| {
        let time = game.usage_of(&forfeit.by).last().map_or(0.0, |usage| usage.time_ms);
        let forfeits = format!("forfeits ({})", forfeit.kind);
        [number.to_string(), plain(&forfeit.by), forfeits, show_time(time), last_line(forfeit.stderr())]
    });
    let rows = table([">move", "by", "plays", ">time", "standard error"], moves.chain(failed));
    let forfeits = String::from_iter(game.forfeits.iter().map(forfeit_line));
    format!("{}: {}\n{rows}{forfeits}{}", plain(&game.id), outcome(game), deciding_move(results, game))
}

/// `command` is the one that shows this game. With it, each move gets the command that runs it again.
pub fn show(results: &Results, game: &GameRecord, command: Option<&str>, with_setups: bool) -> String {
    let again = |number: usize, name: &str| match command {
        Some(command) if can_run_again(&results.manifest, game, name) => {
            format!("  run it again: {command} --move {number}\n")
        }
        _ => String::new(),
    };
    let [first, second] = [&game.first, &game.second].map(|name| plain(name));
    let kind = &results.manifest.terms.game;
    let positions = if kind.records_only_moves() { kind.positions(&game.moves) } else { Vec::new() };
    let input = |before: usize, request: &Option<String>| match positions.get(before) {
        Some(position) if matches!(position.status(), Status::ToMove(_)) => {
            quoted_under(&results.manifest.terms.files.input, &position.input())
        }
        _ => quoted_under("request", request.as_deref().unwrap_or("")),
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
    let seating =
        if game.names().len() == 2 && (kind.records_only_moves() || first_asked == Some(&game.first)) {
            format!("{first} {} first against {second}", agreeing(game, &first, "move"))
        } else {
            text::list(game.names().iter().enumerate().map(|(seat, name)| format!("{name} in seat {seat}")))
        };
    let between_moves = |count: usize| {
        let setups = game.setups.iter().filter(|setup| with_setups && setup.after_moves == count);
        let mut shown = String::from_iter(setups.map(describe_setup));
        for forfeit in game.forfeits.iter().filter(|forfeit| game.moves_before(forfeit) == count) {
            shown += &format!("\n{}", forfeit_line(forfeit));
            if forfeit.evidence.is_some() {
                shown += &input(count, &forfeit.request);
            }
            shown += &(build_log(results, &forfeit.by) + &evidence(forfeit));
            if let Some((number, _)) = game.failed_moves().find(|(_, failed)| failed.by == forfeit.by) {
                shown += &again(number, &forfeit.by);
            }
        }
        shown
    };
    let mut shown = format!("{}: {seating}{stale}\n{}", game.id, displayed(&game.display));
    shown += &between_moves(0);
    for (index, played) in game.moves.iter().enumerate() {
        let time = show_time(played.time_ms);
        let memory = show_memory(played.memory_kib);
        shown += &format!("\nMove {}, {}\n{}", index + 1, plain(&played.by), input(index, &played.request));
        shown += &quoted_under("reply", if played.label.is_some() { &played.text } else { "" });
        shown += &format!("  plays {}  ({time}, {memory})\n", one_line(played.shown()));
        shown += &quoted_under("debug", played.debug.as_deref().unwrap_or(""));
        shown += &quoted_under("standard error", &played.stderr);
        shown += &again(index + 1, &played.by);
        shown += &positions
            .get(index + 1)
            .map_or(displayed(&played.display), |position| indent(&position.draw([&first, &second]), 2));
        shown += &between_moves(index + 1);
    }
    if let Some(bound) = game.passed_bound {
        shown += &format!("\nThe game was stopped: {bound}.\n");
    }
    shown + &format!("\n{}Result: {}\n", deciding_move(results, game), outcome(game))
}

fn build_log(results: &Results, name: &str) -> String {
    let unbuilt = results.manifest.contestants.iter().find(|who| who.name == name && who.failure.is_some());
    let log = unbuilt.and_then(|who| who.read_log(&results.folder));
    quoted_under("build log", &text::shorten(&log.unwrap_or_default(), 4000))
}

pub fn evidence(forfeit: &Forfeit) -> String {
    let Some(seen) = &forfeit.evidence else {
        return quoted_under("the judge's input", forfeit.judge_input.as_deref().unwrap_or(""))
            + &quoted_under("the judge's standard error", &forfeit.judge_stderr);
    };
    let [cpu, asleep, wall] = [seen.cpu_ms, seen.asleep_ms, seen.wall_ms].map(show_time);
    let summary = format!(
        "  {}; {cpu} computing, {asleep} asleep, {wall} by the clock, {}\n",
        seen.exit,
        show_memory(seen.memory_kib)
    );
    quoted_under("it wrote", &seen.output)
        + &summary
        + &quoted_under("the end of its standard error", &seen.stderr)
}
