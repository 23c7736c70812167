//! Playing `bots/rogue.c` against a builtin bot.

use std::sync::OnceLock;

use serde_json::Value;

use super::{Desk, Ran, essence};

/// Sets up `cup.toml`. The rogue may read `data`, and nothing else on the desk.
pub fn enter(desk: &Desk, trick: &str, argument: &str) {
    static BINARY: OnceLock<Vec<u8>> = OnceLock::new();
    let binary = BINARY.get_or_init(|| {
        std::fs::read(desk.compile("built", include_str!("../bots/rogue.c")).path("built")).unwrap()
    });
    // A word that names a file would be copied in with the bot, so the argument names none until the bot runs.
    let cup = format!(
        "[bots]\nhouse = 'builtin:largest-number'\n\
         rogue = {{ command = ['./rogue', '{trick}', '={argument}'], read = ['data'] }}\n"
    );
    desk.write("rogue", binary).write("data", "data").write("cup.toml", cup);
}

/// Plays both games, and gives the rogue's forfeit in each, if any. The opponent must come to no harm.
#[track_caller]
pub fn play(desk: &Desk, flags: &[&str]) -> Vec<Value> {
    let arguments = [&["run", "cup.toml", "--fresh", "--jobs", "1"], flags].concat();
    Ran::of(desk.command(&arguments).env("ORGANIZERS_SECRET", "1")).expect(0);
    let games = desk.games("results/cup");
    let forfeits: Vec<Value> =
        games.iter().flat_map(|game| game["forfeits"].as_array().unwrap().clone()).collect();
    assert!(games.len() == 2 && forfeits.iter().all(|forfeit| forfeit["by"] == "rogue"), "{games:?}");
    if forfeits.is_empty() {
        let moves: String =
            essence(&games).concat().split('[').skip(1).flat_map(|rest| rest.split(']').next()).collect();
        assert!(moves.replace(|c: char| !c.is_ascii_digit(), "").starts_with("91827364"), "{moves}");
    }
    forfeits
}

/// The kind of the rogue's forfeit in both games, or "plays".
#[track_caller]
pub fn verdict(trick: &str, argument: &str, flags: &[&str]) -> String {
    let desk = Desk::new();
    enter(&desk, trick, argument);
    match &play(&desk, flags)[..] {
        [] => "plays".into(),
        [one, other] if one["kind"] == other["kind"] => one["kind"].as_str().unwrap().into(),
        mixed => panic!("{trick} {argument}: {mixed:?}"),
    }
}
