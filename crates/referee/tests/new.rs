//! A contestant's first steps: `referee new`, the page that guides them, help and completions.

use std::process::Command;

use serde_json::json;

use crate::common::{Desk, Ran, binary, have, repository};

/// A duel fails on any forfeit of its first bot.
fn plays_both_games(language: &str, tools: &[&str]) {
    if !have(&[&["sandbox"], tools].concat()) {
        return;
    }
    let desk = Desk::new();
    for game in ["pick15", "planes-8x2"] {
        desk.referee(&["new", game, "--lang", language, "--game", game])
            .expect(0)
            .says(&[&format!("check {game}")]);
        assert!(desk.read(format!("{game}/RULES.md")).contains("game.out"));
        let arguments =
            ["duel", game, "builtin:random", "--game", game, "--pairs", "1", "--time", "5s", "--json"];
        assert_eq!(desk.referee(&arguments).expect(0).json()["forfeits"], json!({"new": {}, "old": {}}));
    }
}

macro_rules! starters {
    ($($test:ident: $language:literal $tools:expr,)*) => {
        $(#[test] fn $test() { plays_both_games($language, &$tools) })*
    };
}

starters! {
    the_c_starters_play_without_a_forfeit: "c" ["gcc"],
    the_csharp_starters_play_without_a_forfeit: "csharp" ["mcs"],
    the_cpp_starters_play_without_a_forfeit: "cpp" ["g++"],
    the_pascal_starters_play_without_a_forfeit: "pascal" ["fpc"],
    the_rust_starters_play_without_a_forfeit: "rust" ["rustc"],
    the_go_starters_play_without_a_forfeit: "go" ["go"],
    the_python_starters_play_without_a_forfeit: "python" ["python3"],
    the_java_starters_play_without_a_forfeit: "java" ["javac", "java"],
    the_javascript_starters_play_without_a_forfeit: "javascript" ["node"],
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::new();
    desk.write("mine/game.c", "my work").write("file", "my notes");
    for path in ["mine", "file"] {
        desk.referee(&["new", path, "--lang", "c"]).expect(2).says(&["already exists"]);
    }
    assert_eq!([desk.read("mine/game.c"), desk.read("file")], ["my work", "my notes"]);
}

#[test]
fn an_unknown_language_is_refused_with_the_known_ones() {
    let desk = Desk::new();
    desk.referee(&["new", "bot", "--lang", "cobol"]).expect(2).says(&["pascal", "javascript"]);
    assert!(!desk.path("bot").exists());
}

#[test]
fn the_contestants_page_leads_from_new_through_a_lost_game_to_a_passing_duel() {
    needs!("sandbox", "g++", "bash", "sed");
    let page = std::fs::read_to_string(repository().join("docs/contestants.md")).unwrap();
    let commands: String = page.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect();
    let desk = Desk::new();
    let mut shell = Command::new("bash");
    shell
        .args(["-ec", &format!("referee() {{ \"$REFEREE\" \"$@\"; }}\n{commands}")])
        .current_dir(desk.path(""));
    shell.env("REFEREE", binary()).env("REFEREE_CACHE", desk.path("cache")).env_remove("GITHUB_STEP_SUMMARY");
    let ran = Ran::of(&mut shell).expect(0).says(&["pass  no forfeits", "pass  SPRT 0,50: H1", "is legal"]);
    let lost_game = page.split("```").find_map(|block| block.strip_prefix("text\n")).unwrap();
    let without_times = |text: &str| {
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace().take(3)).join(" ")))
            .join("\n")
    };
    assert!(without_times(&ran.stdout).contains(&without_times(lost_game)), "{}", ran.stdout);
    ran.says(&["ms  nothing to block", "new played 3.", "the move 1 is legal"]);
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Desk::new().referee(&["completions", shell]).expect(0).says(&["duel", "never-loses"]);
    }
}

#[test]
fn every_command_shows_an_example_in_its_help() {
    let desk = Desk::new();
    let help = desk.referee(&["--help"]).expect(0).stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<&str> =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help").collect();
    assert!(commands.contains(&"check"), "{help}");
    for command in commands {
        desk.referee(&[command, "--help"]).expect(0).says(&["Example"]);
    }
}
