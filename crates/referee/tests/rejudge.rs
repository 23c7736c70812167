//! Running a contest again plays only what has changed.

use serde_json::Value;

use crate::common::{Desk, Ran, SMALLEST_SH, essence, row};

fn contest() -> Desk {
    let desk = Desk::new();
    for name in ["ada", "bo", "cy"] {
        desk.write(format!("entries/{name}/bot.sh"), SMALLEST_SH);
    }
    run(&desk, &[]).expect(0);
    desk
}

fn run(desk: &Desk, flags: &[&str]) -> Ran {
    desk.referee(&[&["run", "entries", "--out", "out", "--json"], flags].concat())
}

/// Runs again, and gives the games that this added. Earlier lines must stay as they were.
#[track_caller]
fn run_again(desk: &Desk, flags: &[&str]) -> (Ran, Vec<Value>) {
    let before = desk.read("out/games.jsonl");
    let ran = run(desk, flags).expect(0);
    assert!(desk.read("out/games.jsonl").starts_with(&before));
    desk.referee(&["verify", "out"]).expect(0);
    (ran, desk.games("out").split_off(before.lines().count()))
}

fn played_by(games: &[Value], name: &str) -> usize {
    games.iter().filter(|game| game["first"] == name || game["second"] == name).count()
}

#[test]
fn an_unchanged_contest_plays_nothing() {
    needs!("sandbox");
    let (ran, added) = run_again(&contest(), &[]);
    assert_eq!((added.len(), &ran.json()["games"]), (0, &6.into()));
}

#[test]
fn a_changed_submission_replays_only_its_games_and_both_versions_are_kept() {
    needs!("sandbox");
    let desk = contest();
    desk.write("entries/bo/bot.sh", "#!/bin/sh\nexit 1\n");
    let (ran, added) = run_again(&desk, &[]);
    assert_eq!((added.len(), played_by(&added, "bo")), (4, 4));
    assert_eq!(ran.json()["games"], 6);
    assert_eq!(row(&ran.json(), "bo")["losses"], 4);
    ran.says(&["bo has changed"]);
    assert_eq!(std::fs::read_dir(desk.path("out/submissions/bo")).unwrap().count(), 2);
}

#[test]
fn a_withdrawn_contestants_games_stay_on_file_and_do_not_count() {
    needs!("sandbox");
    let desk = contest();
    std::fs::remove_dir_all(desk.path("entries/cy")).unwrap();
    let (ran, added) = run_again(&desk, &[]);
    assert_eq!((added.len(), &ran.json()["games"]), (0, &2.into()));
    assert!(!ran.says(&["cy is withdrawn"]).stdout.contains("\"cy\""));
}

#[test]
fn each_finished_rejudge_plays_the_contestants_games_once_more() {
    needs!("sandbox");
    let desk = contest();
    for _ in 0..2 {
        let (ran, added) = run_again(&desk, &["--rejudge", "cy"]);
        assert_eq!((added.len(), played_by(&added, "cy")), (4, 4));
        assert_eq!(ran.says(&["cy is rejudged"]).json()["games"], 6);
    }
    assert_eq!(run_again(&desk, &[]).1.len(), 0);
    run(&desk, &["--rejudge", "cyy"]).expect(2).says(&["did you mean \"cy\""]);
}

#[test]
fn a_fifty_first_contestant_plays_exactly_a_hundred_games() {
    needs!("sandbox");
    let desk = Desk::new();
    // Most entries forfeit at their first move, which keeps the first 2,450 games quick.
    for number in 0..50 {
        desk.write(format!("entries/s{number}/bot.sh"), if number < 2 { SMALLEST_SH } else { "#!/bin/sh\n" });
    }
    assert_eq!(run(&desk, &[]).expect(0).json()["games"], 2450);
    desk.write("entries/late/bot.sh", SMALLEST_SH);
    let (ran, added) = run_again(&desk, &[]);
    assert_eq!((added.len(), played_by(&added, "late")), (100, 100));
    assert_eq!(ran.says(&["late is new"]).json()["games"], 2550);
}

#[test]
fn more_rounds_add_the_games_that_a_longer_run_would_have_had() {
    let desk = Desk::new();
    let play = |out, rounds| {
        let bots = ["run", "a=builtin:random", "b=builtin:random", "--seed", "1"];
        desk.referee(&[&bots[..], &["--out", out, "--rounds", rounds]].concat())
    };
    for (out, rounds) in [("grown", "1"), ("grown", "3"), ("whole", "3")] {
        play(out, rounds).expect(0);
    }
    assert_eq!(essence(&desk.games("grown")), essence(&desk.games("whole")));
    play("grown", "2").expect(2).says(&["rounds is 3 there and 2 here"]);
}

#[test]
fn other_rules_are_refused_with_the_difference_unless_the_run_is_fresh() {
    needs!("sandbox");
    let desk = contest();
    let journal = desk.read("out/games.jsonl");
    for (flags, difference) in [
        (["--time", "2s"], "limits.time_ms is 1000 there and 2000 here"),
        (["--memory", "128M"], "limits.memory_mib is 64 there and 128 here"),
        (["--game", "planes"], "game is \"pick15\" there"),
        (["--best-of", "3"], "best_of is 1 there and 3 here"),
        (["--seed", "2"], "seed"),
    ] {
        run(&desk, &flags).expect(2).says(&[difference, "--fresh"]);
    }
    run(&desk, &["--time", "2s", "--fresh"]).expect(0);
    assert_eq!(desk.read("out.old-1/games.jsonl"), journal);
    assert_eq!(desk.games("out").len(), 6);
}
