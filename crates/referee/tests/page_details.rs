//! The pages in awkward situations: missing files, slow loads, odd names, small and large screens.

use std::fs;

use crate::browser::Browser;
use crate::common::server::Server;
use crate::common::{Desk, SMALLEST_SH, binary, repository};

fn run(browser: &Browser, scenario: &str, desk: &Desk, more: &[&str]) {
    let folder = desk.path("").display().to_string();
    browser.run("details.mjs", scenario, &[&[folder.as_str()], more].concat());
}

#[test]
fn a_replay_that_is_missing_or_slow_to_load_does_not_take_over_the_page() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    desk.typed("run builtin:minimax builtin:random --out out").expect(0);
    let mut games = desk.games("out");
    games[0]["moves"][0]["stderr"] = "x".repeat(5 << 20).into();
    desk.write("out/games.jsonl", format!("{}\n{}\n", games[0], games[1])).typed("report out").expect(0);
    fs::create_dir(desk.path("copy")).unwrap();
    fs::copy(desk.path("out/report.html"), desk.path("copy/report.html")).unwrap();
    run(&browser, "replayFiles", &desk, &[]);
}

#[test]
fn a_report_outlasts_a_failed_look_and_says_when_the_watch_is_stuck() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    desk.write("cup.toml", "[bots]\nada = 'builtin:minimax'\nbo = 'builtin:random'\n");
    let cache = desk.path("cache").display().to_string();
    run(&browser, "watching", &desk, &[binary().to_str().unwrap(), &cache]);
}

#[test]
fn a_search_of_the_cross_table_reaches_every_match_and_is_kept_with_the_focus() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let bots =
        String::from_iter((1..=25).map(|number| format!("student-{number:02} = 'builtin:largest-number'\n")));
    desk.write(
        "cup.toml",
        format!("schedule = 'gauntlet'\n[house]\nteacher = 'builtin:random'\n[bots]\n{bots}"),
    );
    desk.typed("run cup.toml --out out").expect(0);
    run(&browser, "crossSearch", &desk, &[]);
}

#[test]
fn replays_show_a_forfeit_at_its_turn_fixed_sides_the_end_of_an_error_and_a_winning_line() {
    needs!("sandbox", "python3", "gcc");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let config = |name: &str| repository().join("configs").join(name).display().to_string();
    desk.write("quitter", "#!/bin/sh\nread -r request; exit 1\n");
    let judge = config("auction/judge.py");
    let mut four = vec!["run", "--judge", &judge, "quitter"];
    let others = ["a", "b", "c"].map(|name| format!("{name}={}", config("auction/matcher.c")));
    four.extend(
        others.iter().map(String::as_str).chain("--bots lines --players 4 --seed 1 --out four".split(' ')),
    );
    desk.referee(&four).expect(0);
    let games = desk.games("four");
    let game = games.iter().find(|game| game["seats"][2] == "quitter").unwrap();
    let seats = Vec::from_iter(game["seats"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()));
    let address = format!("{}/1.{}.1", seats.join("/"), game["match"]);

    desk.typed("run ada=builtin:plane-hunter bo=builtin:plane-cross --game planes --best-of 3 --out planes")
        .expect(0);
    let noisy = "#!/bin/sh\ni=0; while [ $i -lt 200 ]; do i=$((i + 1)); echo line $i >&2; done\n";
    desk.write("noisy", SMALLEST_SH.replace("#!/bin/sh\n", noisy))
        .typed("run noisy builtin:minimax --out noisy-out")
        .expect(0);
    desk.write("left", "#!/bin/sh\necho 1 > game.out").write("right", "#!/bin/sh\necho 7 > game.out");
    desk.referee(&["run", "left", "right", "--judge", &config("connect-four/judge.py"), "--out", "connect"])
        .expect(0);
    run(&browser, "replays", &desk, &[&address]);
}

#[test]
fn odd_names_stay_names_and_the_standings_fit_a_small_phone() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let long = "w".repeat(80);
    let bots = format!(
        "you = 'builtin:minimax'\n{long} = 'builtin:largest-number'\n'שלום' = 'builtin:case-analysis'"
    );
    desk.write("pick15.toml", format!("[bots]\n{bots}")).typed("run pick15.toml --out out").expect(0);
    desk.typed("replay out you --brief").expect(0).says(&["you wins"]);
    run(&browser, "names", &desk, &[&long]);
}

#[test]
fn a_bracket_fills_the_screen_with_whole_names() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let bot = |number| format!("'Contestant Number {number}' = 'builtin:largest-number'\n");
    desk.write(
        "cup.toml",
        format!("schedule = 'knockout'\nextra_pairs = 0\n[bots]\n{}", String::from_iter((1..=16).map(bot))),
    );
    desk.typed("run cup.toml --out out").expect(0);
    run(&browser, "bracket", &desk, &[]);
}

#[test]
fn a_match_shows_the_build_and_explains_each_forfeit() {
    needs!("sandbox", "bash", "sleep");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let language =
        "[languages.slow]\nextensions = ['slow']\nbuild = ['sleep', '3']\nrun = ['bash', '{source}']";
    desk.write("cup.toml", language).write("bot.slow", "echo it broke >&2; exit 1");
    let mut play =
        desk.command(&["play", "--web", "--config", "cup.toml", "--against", "bot.slow", "--best-of", "5"]);
    let server = Server::of(play.env("REFEREE_CACHE", desk.path("cache")));
    run(&browser, "playing", &desk, &[&server.address]);
}
