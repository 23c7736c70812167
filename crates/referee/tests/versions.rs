//! Many versions of one bot: commits, settings of its own, and `--vary`.

use std::process::Command;

use serde_json::Value;

use crate::common::{Desk, Ran, SMALLEST_SH};

fn saying(words: &str) -> String {
    SMALLEST_SH.replace("game.in\n", &format!("game.in\nprintf %s \"{words}\" >&2\n"))
}

/// What this contestant wrote to standard error in its last move on file.
fn said(desk: &Desk, folder: &str, name: &str) -> Value {
    let moves = desk.games(folder).into_iter().flat_map(|game| game["moves"].as_array().unwrap().clone());
    moves.rev().find(|played| played["by"] == name).unwrap()["stderr"].clone()
}

fn git(desk: &Desk, line: &str) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]).args(line.split(' '));
    Ran::of(git.current_dir(desk.path(""))).expect(0).stdout
}

/// Tags v1 and v2 of the folder `bot`, and a change that is staged.
fn repository_with_releases() -> Desk {
    let desk = Desk::new();
    git(&desk, "init -q");
    for tag in ["v1", "v2"] {
        desk.write("bot/game.sh", saying(tag));
        for line in ["add bot", "commit -qm release", &format!("tag {tag}")] {
            git(&desk, line);
        }
    }
    git(desk.write("bot/game.sh", saying("staged")), "add bot");
    desk
}

#[test]
fn a_commit_is_a_bot_and_the_repository_stays_as_it_is() {
    needs!("sandbox", "git");
    let desk = repository_with_releases();
    desk.typed("run bot git:v1:bot file=git:HEAD:bot/game.sh --out out")
        .expect(0)
        .says(&["bot@v1: taken from commit"]);
    assert_eq!(["bot", "bot@v1", "file"].map(|name| said(&desk, "out", name)), ["staged", "v1", "v2"]);
    assert_eq!(git(&desk, "status --short -uno"), "M  bot/game.sh\n");
    desk.typed("duel git:v2:bot git:HEAD:bot/game.sh --pairs 1").expect(0).says(&["same program"]);

    desk.write("bot/cup.toml", "[bots]\nhere = 'git:v1:.'\nup = 'git:v2:../bot'");
    desk.typed("run bot/cup.toml").expect(0);
    assert_eq!(["here", "up"].map(|name| said(&desk, "results/cup", name)), ["v1", "v2"]);
    for (bot, cause) in [
        ("git:v9:bot", "no commit \"v9\""),
        ("git:v1:absent", "has no absent"),
        ("git:v1", "git:REV:PATH"),
        ("git:--all:bot", "not a revision"),
    ] {
        desk.referee(&["check", bot]).expect(2).says(&[cause]);
    }
    std::fs::remove_dir_all(desk.path(".git")).unwrap();
    desk.typed("replay results/cup here.up.r1m1g1 --rerun").expect(0);
    desk.typed("check git:v1:bot").expect(2).says(&["not a git repository"]);
}

#[test]
fn a_bots_own_settings_reach_it_are_its_version_and_hold_in_a_rerun() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("a.sh", saying("$1|$2|$DEPTH|$LANG|$REFEREE_TIME_MS|$REFEREE_MEMORY_MIB"));
    let write = |depth: u32| {
        let own = format!(
            "args = ['-x', 'a b'], env = {{ DEPTH = {depth}, LANG = 'C' }}, time = '3s', memory = '99M'"
        );
        desk.write("cup.toml", format!("[bots]\nplain = 'a.sh'\ntuned = {{ source = 'a.sh', {own} }}"))
    };
    write(4).typed("run cup.toml --out out").expect(0);
    assert_eq!(
        ["plain", "tuned"].map(|name| said(&desk, "out", name)),
        ["|||C.UTF-8|1000|64", "-x|a b|4|C|3000|99"]
    );
    let manifest: Value = serde_json::from_str(&desk.read("out/tournament.json")).unwrap();
    assert_eq!(manifest["contestants"][0].get("settings"), None);
    desk.typed("replay out plain.tuned.r1m1g1 --rerun").expect(0).says(&["-x|a b|4|C|3000|99"]);
    write(5).typed("run cup.toml --out out").expect(0).says(&["tuned has changed"]);
    assert_eq!(said(&desk, "out", "tuned"), "-x|a b|5|C|3000|99");
    let duel = desk.typed("duel tuned plain --config cup.toml --pairs 2 --json").expect(0).json();
    assert_eq!(duel["exact"], "deterministic");
}

#[test]
fn a_bots_own_time_is_the_one_that_is_enforced() {
    needs!("sandbox");
    let desk = Desk::new();
    let file = "[limits]\ntime = '60s'\n[bots]\nslow = { source = 'a.sh', time = '50ms' }\nb = { source = 'builtin:minimax', args = ['x'] }";
    desk.write("a.sh", "#!/bin/sh\nwhile :; do :; done").write("cup.toml", file);
    desk.typed("run cup.toml").expect(0).says(&["2 time", "the limit is 50 ms"]);
}

#[test]
fn vary_enters_a_copy_for_each_combination_and_bad_settings_are_refused() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("bot/game.sh", saying("$DEPTH $W"));
    let standings =
        desk.typed("run bot builtin:random --vary DEPTH=2,4 --vary W=a,b --out out --json").expect(0).json();
    assert_eq!(standings["standings"].as_array().unwrap().len(), 5);
    assert_eq!(said(&desk, "out", "bot-DEPTH-4-W-a"), "4 a");
    desk.typed("run bot --vary DEPTH=2,4").expect(0).says(&["bot-DEPTH-2", "bot-DEPTH-4"]);
    desk.write("cup.toml", "[bots]\na = { source = 'bot', env = { REFEREE_SEED = 1 } }");
    for (arguments, cause) in [
        ("bot --vary DEPTH", "DEPTH=2,4,6"),
        ("bot --vary D=1,1", "twice"),
        ("bot --vary D=1,", "empty"),
        ("bot --vary D=1 --vary D=2", "twice"),
        ("bot --vary 1D=1,2", "not a variable's name"),
        ("cup.toml --vary D=1,2", "command line"),
        ("cup.toml", "line 2: a: REFEREE_SEED"),
    ] {
        desk.typed(&format!("run {arguments}")).expect(2).says(&[cause]);
    }
}

#[test]
fn a_commit_remembers_its_game_and_saved_inputs_are_no_change_to_a_bot() {
    needs!("sandbox", "git", "gcc");
    let desk = Desk::new();
    desk.typed("new . --lang c --game planes").expect(0);
    for line in ["init -q", "add .", "commit -qm start"] {
        git(&desk, line);
    }
    desk.typed("duel git:HEAD:. builtin:random --pairs 1").expect(0).says(&["at planes-7x1"]);
    desk.write("results/check-bot/crash-1.in", "").write("results/duel-bot/crash-2.in", "");
    assert_eq!(
        desk.typed("duel . git:HEAD:. --no-worse-than 10 --pairs 9 --json").json()["exact"],
        "same-program"
    );
}
