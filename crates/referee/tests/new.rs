//! A contestant's first steps: `referee new`, the page that guides them, help and completions.

use serde_json::json;

use crate::common::{Desk, have};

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

#[test]
fn short_help_has_few_flags_and_leads_with_examples() {
    let flags = |help: &str| {
        help.lines().filter(|line| line.trim_start().starts_with('-') && line.contains("--")).count()
    };
    for command in ["run", "check", "duel", "play"] {
        let [short, long] =
            ["-h", "--help"].map(|flag| Desk::new().referee(&[command, flag]).expect(0).stdout);
        assert!(flags(&short) <= 15 && flags(&long) > 20, "{short}");
        assert!(short.find("Examples:").unwrap() < short.find("Options:").unwrap(), "{short}");
    }
}
