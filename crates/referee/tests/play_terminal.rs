//! `referee play` in the terminal, with piped input.

use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::{self, Desk};

fn referee(args: &[&str], typed: &str) -> Command {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(typed.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let mut command = common::referee();
    command.args(args).stdin(input);
    command
}

/// Plays, expects a clean end, and gives the transcript.
fn play(flags: &str, out: Option<&Path>, typed: &str) -> String {
    let mut command = referee(&["play"], typed);
    command
        .args(flags.split_whitespace())
        .args(out.iter().flat_map(|out| ["--out".as_ref(), out.as_os_str()]));
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn games(out: &Path) -> Vec<Value> {
    let journal = std::fs::read_to_string(out.join("games.jsonl")).unwrap();
    journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_whole_match_of_planes_is_played_recorded_and_replayed() {
    let out = tempfile::tempdir().unwrap();
    let transcript = play("--game planes --level easy --seed 3", Some(out.path()), &"random\n".repeat(400));
    assert!(transcript.contains("first to 10") && transcript.contains("plane points up"));

    let games = games(out.path());
    let won = games.iter().filter(|game| game["winner"] == "you").count();
    assert!(transcript.contains(&format!("The computer wins the match. You {won} - 10 plane-bisect")));
    assert_eq!(games.len(), won + 10);
    assert_eq!(transcript.matches("plane-hunter would have needed").count(), games.len());
    for game in &games {
        assert_eq!(game["first"], "plane-bisect");
        assert!(game["moves"][0]["move"].as_str().unwrap().ends_with('U'));
    }

    let folder = out.path().to_str().unwrap();
    let replay = referee(&["replay", folder, games[1]["id"].as_str().unwrap()], "").output().unwrap();
    assert!(String::from_utf8_lossy(&replay.stdout).contains("plane-bisect's planes"));
    assert!(referee(&["verify", folder], "").output().unwrap().status.success());
    assert!(out.path().join("report.html").is_file());
}

#[test]
fn a_wrong_move_is_explained_and_asked_for_again() {
    let transcript = play("--level easy", None, "five\n9\n12\n\nhint\n5\n5\n6\n4\n");
    for expected in
        ["a move is one number", "which the computer holds", "not from 1 to 9", "5 draw", "You win this game"]
    {
        assert!(transcript.contains(expected), "no {expected:?} in {transcript}");
    }
    assert!(!transcript.contains("forfeit"));
}

#[test]
fn planes_come_one_to_a_line_and_shots_may_have_commas() {
    let typed = "3 11 u\n4 10 u\n3 11 u\n9,4,R\n0 3\n1,1\n1 1\nhint\nquit\n2 2\n";
    let transcript = play("--game planes --level hard", None, typed);
    for expected in
        ["which overlap", "off the board", "You shot at (1, 1): miss", "(1, 1) again", "chance in percent"]
    {
        assert!(transcript.contains(expected), "no {expected:?} in {transcript}");
    }
    assert!(transcript.ends_with("The match is left unfinished. You 0 - 0 plane-cross\n"));
}

#[test]
fn the_end_of_input_keeps_finished_games_and_forfeits_nothing() {
    let out = tempfile::tempdir().unwrap();
    play("--level easy --best-of 5 --first alternate", Some(out.path()), "5\n6\n4\n1\n5\n6\n4\n2");
    let games = games(out.path());
    assert_eq!(games.iter().map(|game| &game["first"]).collect::<Vec<_>>(), ["largest-number", "you"]);
    assert!(games.iter().all(|game| game["winner"] == "you" && game["forfeits"] == Value::Array(vec![])));
}

#[test]
fn ones_own_bot_plays_under_the_limits() {
    needs!("sandbox");
    let folder = tempfile::tempdir().unwrap();
    let bot = folder.path().join("spinner");
    std::fs::write(&bot, "#!/bin/sh\nwhile :; do :; done\n").unwrap();
    let transcript = play(&format!("--against {} --time 200ms", bot.display()), None, "");
    assert!(transcript.contains("spinner forfeits (time)") && transcript.contains("You win this game"));
}

#[test]
fn a_level_is_refused_on_a_board_that_it_does_not_play() {
    let output = referee(&["play", "--game", "planes-9x1", "--level", "hard"], "").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("planes-11x2"));
    assert!(play("--game planes-9x1", None, "").contains("against plane-hunter"));
    assert!(play("--game planes-9x1 --level master", None, "").contains("against plane-ace"));
}

#[test]
fn a_closed_output_ends_the_match_quietly() {
    needs!("sandbox");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = referee(&["play"], "random\n").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_left_match_verifies_and_a_second_one_is_recorded_inside_the_first() {
    let desk = Desk::new();
    for first in ["me", "computer"] {
        play(
            &format!("--level expert --best-of 19 --first {first}"),
            Some(&desk.path("out")),
            &"random\n".repeat(12),
        );
    }
    for (folder, first) in [("out", "you"), ("out/rematch-1", "minimax")] {
        let games = desk.games(folder);
        assert!(games.len() >= 2 && games.iter().all(|game| game["first"] == first));
        assert_eq!(desk.referee(&["standings", folder, "--json"]).expect(0).json()["games"], games.len());
        desk.referee(&["verify", folder]).expect(0);
    }
    desk.referee(&["replay", "out", "minimax.you.r1m1g2", "--rerun"]).expect(2).says(&["a person"]);
}

#[test]
fn a_persons_match_and_a_tournament_never_share_a_folder() {
    let desk = Desk::new();
    let run = |out| desk.referee(&["run", "builtin:minimax", "builtin:random", "--out", out]);
    play("", Some(&desk.path("match")), &"random\n".repeat(5));
    run("match").expect(2).says(&["a person's match"]);
    run("cup").expect(0);
    desk.referee(&["play", "--out", "cup"]).expect(2).says(&["holds a tournament"]);
}

#[test]
fn ctrl_c_at_the_prompt_ends_the_match_with_status_130() {
    let mut child = referee(&["play"], "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _keyboard = child.stdin.take();
    let mut screen = BufReader::new(child.stdout.take().unwrap());
    screen.read_until(b'>', &mut Vec::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
