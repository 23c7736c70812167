//! `referee play --web`, through a browser and through bare HTTP.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::Desk;
use crate::common::server::Server;

#[test]
fn a_whole_match_is_played_in_the_browser_and_recorded() {
    let Some(browser) = Browser::find() else { return };
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games");
    let mut server = Server::start(&["--seed", "1", "--out", out.to_str().unwrap()]);
    let score: [usize; 2] =
        serde_json::from_str(&browser.run("play.mjs", "wholeMatch", &[&server.address])).unwrap();
    assert_eq!(server.stop(), Some(130));

    let journal = std::fs::read_to_string(out.join("games.jsonl")).unwrap();
    let games: Vec<Value> = journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let wins = ["you", "plane-bisect"].map(|name| games.iter().filter(|game| game["winner"] == name).count());
    assert_eq!(wins, score);
}

#[test]
fn planes_are_placed_and_pencilled_on_a_phone_and_outlast_a_reload() {
    let Some(browser) = Browser::find() else { return };
    let server = Server::start(&["--seed", "1"]);
    browser.run("play.mjs", "placingAndPencilling", &[&server.address]);
}

#[test]
fn pick15_is_played_with_values_on_the_magic_square() {
    let Some(browser) = Browser::find() else { return };
    let server = Server::start(&[]);
    browser.run("play.mjs", "pick15", &[&server.address]);
}

#[test]
fn a_second_press_does_not_act_on_the_next_screen_and_discarding_a_match_asks_first() {
    let Some(browser) = Browser::find() else { return };
    browser.run("play.mjs", "secondPresses", &[&Server::start(&["--best-of", "3"]).address]);
}

#[test]
fn an_older_tab_cannot_change_the_match() {
    let Some(browser) = Browser::find() else { return };
    let server = Server::start(&[]);
    browser.run("play.mjs", "olderTab", &[&server.address]);
    let before = server.ask("GET", "state", "");
    let restart = json!({"game": "pick15", "level": "easy", "first": "me", "at": ""});
    assert_eq!(server.ask("POST", "start", &restart.to_string()).0, 409);
    assert_eq!(server.ask("GET", "state", ""), before);
}

#[test]
fn play_goes_on_when_its_folder_goes_away() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let out = desk.path("games").display().to_string();
    browser.run(
        "play.mjs",
        "folderGoesAway",
        &[&Server::start(&["--best-of", "3", "--out", &out]).address, &out],
    );
}

#[test]
fn a_move_is_shown_while_a_slow_bot_thinks_and_its_forfeit_with_its_standard_error() {
    needs!("sandbox", "cc");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let source = r#"#include <stdio.h>
        #include <unistd.h>
        int main(void) { sleep(4); fputs("line 7", stderr); return fputs("5", fopen("game.out", "w")) < 0; }"#;
    desk.compile("slow", source);
    let server = Server::of(&mut desk.command(&["play", "--web", "--against", "slow", "--time", "20s"]));
    browser.run("play.mjs", "slowBot", &[&server.address]);
}

#[test]
fn the_largest_board_can_be_read_on_a_small_phone() {
    let Some(browser) = Browser::find() else { return };
    browser.run("play.mjs", "largeBoard", &[&Server::start(&["--game", "planes-26x1"]).address]);
}

/// Two computers hide different planes that answer the first shots alike. Were anything of a layout in
/// any reply, in whatever form, the two transcripts would differ.
#[test]
fn no_reply_depends_on_the_layout_before_the_game_ends() {
    needs!("sandbox");
    let play = |layout: &str| {
        let folder = tempfile::tempdir().unwrap();
        let bot = folder.path().join("hider");
        let source = format!(
            "#!/bin/sh\nwhile read -r line; do all=\"$all $line\"; done < game.in; set -- $all\n\
             if [ $3 = 0 ]; then echo {layout}; else echo $(($4 + 1)) 1; fi > game.out\n"
        );
        std::fs::write(&bot, source).unwrap();
        let server = Server::start(&["--against", bot.to_str().unwrap(), "--seed", "5", "--time", "10s"]);
        let started = server.post("start", json!({"game": "planes", "level": "medium", "first": "computer"}));
        let mut transcript = vec![started.to_string()];
        for text in ["4 6 U", "1 1", "1 1", "9 9", "nonsense", "4 4", "7 7"] {
            transcript.push(server.ask("POST", "move", &json!({"text": text}).to_string()).1);
            transcript.extend(["think", "next", "think"].map(|action| server.ask("POST", action, "{}").1));
            transcript.extend(["", "state", "hint", "random"].map(|action| server.ask("GET", action, "").1));
        }
        let ended = server.post("move", json!({"text": &layout[..3]}));
        assert_eq!(ended["result"], "win");
        (
            transcript.join("\n").replace(started["id"].as_str().unwrap(), ""),
            ended["table"]["their_planes"].clone(),
        )
    };
    let [(one, first_planes), (other, second_planes)] = ["4 7 U", "4 2 D"].map(play);
    assert!(one.contains(r#""chance""#) && one.contains("You shot at (1, 1) again"));
    assert!(one == other, "the replies differ");
    assert_eq!(first_planes, json!([{"x": 4, "y": 7, "heading": "U"}]));
    assert_eq!(second_planes, json!([{"x": 4, "y": 2, "heading": "D"}]));
}

#[test]
fn the_server_answers_only_its_own_page() {
    let server = Server::start(&[]);
    assert!(server.host.starts_with("127.0.0.1:"));
    let state = format!("GET /{}/state", server.token);
    let host = format!("Host: {}", server.host);
    let status = |line: &str, headers: &str| server.send(line, headers, "").0;
    assert_eq!(status(&state, &format!("{host}\r\nOrigin: http://{}", server.host)), 200);
    assert_eq!(status(&state, "Host: localhost:9\r\nOrigin: http://localhost:9"), 200);
    assert_eq!(status(&state, &format!("{host}\r\nOrigin: http://127.0.0.1:9")), 403);
    assert_eq!(status(&state, "Host: localhost:9.elsewhere.invalid"), 403);
    assert_eq!(status("GET /", &host), 403);
    assert_eq!(status(&format!("GET /{}/state", "0".repeat(server.token.len())), &host), 403);
    assert_eq!(status(&state, &host.replace("127.0.0.1", "elsewhere.invalid")), 403);
    assert_eq!(status(&state, &format!("{host}\r\nOrigin: http://elsewhere.invalid")), 403);
    assert_eq!(status(&state, &format!("{host}\r\nOrigin: null")), 403);
}

#[test]
fn bad_requests_are_refused_and_leave_the_match_as_it_was() {
    let server = Server::start(&[]);
    assert_eq!(server.ask("POST", "move", r#"{"text": "5"}"#).0, 409);
    server.post("start", json!({"game": "pick15", "level": "easy", "first": "computer"}));
    let before = server.ask("GET", "state", "");

    assert_eq!(server.ask("POST", "move", &" ".repeat(5000)).0, 413);
    let padded = format!("Host: {}\r\nCookie: {}", server.host, "x".repeat(100_000));
    assert_eq!(server.send(&format!("GET /{}/state", server.token), &padded, "").0, 431);
    assert_eq!(server.ask("POST", "move", "{").0, 400);
    assert_eq!(
        server.ask("POST", "move", r#"{"text": "9"}"#),
        (422, "You took 9, which the computer holds.".into())
    );
    assert_eq!(
        server.ask("POST", "start", r#"{"game": "planes-9x1", "level": "easy", "first": "me"}"#).0,
        400
    );
    assert_eq!(server.ask("GET", "start", "").0, 404);
    assert_eq!(server.ask("GET", "state", ""), before);
}
