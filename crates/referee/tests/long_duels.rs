//! `referee duel` that goes on after a stop, in games of three or more, and with a book of openings.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::{Desk, Ran, essence, eventually, highest};

fn desk(players: usize, new: &str) -> Desk {
    let desk = Desk::new();
    desk.write("judge.c", highest::judge(players))
        .write("new.c", highest::bot(new))
        .write("old.c", highest::bot("0"));
    desk
}

/// Without the names of folders.
fn figures(ran: Ran) -> Value {
    serde_json::from_str(&ran.stdout.replace("whole/", "out/").replace("whole ", "out ")).unwrap()
}

#[test]
fn a_duel_that_is_stopped_in_any_way_ends_as_an_unbroken_one() {
    needs!("sandbox", "gcc");
    for players in [1, 2, 3] {
        let desk = desk(players, "luck > 2 ? (exit(1), 0) : 50");
        let duel = |flags: &str| {
            format!("duel new.c old.c --judge judge.c --players {players} --allow-forfeits --json {flags}")
        };
        let whole = figures(desk.typed(&duel("--pairs 60 --out whole")).expect(0));
        assert!(whole["incidents"].as_array().unwrap().len() > 1, "{whole}");

        desk.typed(&duel("--pairs 5 --out out --jobs 3")).expect(0);
        let length = || desk.path("out/games.jsonl").metadata().unwrap().len();
        for signal in [Signal::INT, Signal::KILL] {
            let before = length();
            let line = duel("--pairs 5000 --out out --jobs 1");
            Ran::during(&mut desk.command(&Vec::from_iter(line.split(' '))), |child| {
                eventually(60, "no game was added", || length() > before);
                kill_process(Pid::from_child(child), signal).unwrap();
            });
        }
        // A pair lacks a game, and half a line is left of that.
        let journal = desk.read("out/games.jsonl");
        let kept = String::from_iter(journal.split_inclusive('\n').take(12 * players.max(2) - 1));
        desk.write("out/games.jsonl", format!("{kept}{{\"id\":"));
        assert_eq!(figures(desk.typed(&duel("--pairs 60 --out out")).expect(0)), whole);
        assert!(desk.read("out/games.jsonl").starts_with(&kept));
        assert_eq!(essence(&desk.games("out")), essence(&desk.games("whole")));

        assert_eq!(desk.typed(&duel("--pairs 7 --out out")).expect(0).json()["pairs"], 7);
        assert_eq!(desk.records("out").len(), desk.records("whole").len());
        assert_eq!(desk.manifest("out").duel.unwrap().counted_pairs, Some(7));
        desk.typed("verify out").expect(0);
        desk.typed(&format!("run new.c old.c c=old.c --judge judge.c --players {players} --out out"))
            .expect(2)
            .says(&["holds a duel"]);
    }
}

#[test]
fn among_four_both_play_the_same_deals_and_seats_and_the_elo_is_the_true_one() {
    needs!("sandbox", "gcc");
    let desk = desk(4, "150");
    let duel = desk
        .typed("duel new.c old.c --judge judge.c --players 4 --pairs 60 --out out --json")
        .expect(0)
        .json();
    let [elo, error] = ["elo", "elo_error"].map(|key| duel[key].as_f64().unwrap());
    assert!((elo - 150.0).abs() < error && error < 80.0, "{duel}");
    assert_eq!(duel.get("pentanomial"), Some(&Value::Null));

    let games = desk.records("out");
    assert_eq!(games.len(), 60 * 8);
    for both in games.chunks(2) {
        assert_eq!(both[0].seats.join(" ").replace("new", "old"), both[1].seats.join(" "));
        assert_eq!(both[0].moves[0].request, both[1].moves[0].request);
    }
    let seats = games[..8].iter().filter_map(|game| game.seats.iter().position(|name| name == "new"));
    assert_eq!(Vec::from_iter(seats), [3, 2, 1, 0]);
    assert_ne!(games[0].moves[0].request, games[8].moves[0].request);
    desk.typed("verify out").expect(0);
    desk.typed("replay out field1.field2.field3.old.r2m3g1 --rerun").expect(0);
    desk.typed("duel new.c old.c --judge judge.c --players 4 --sprt 0,100").expect(0).says(&["H1 after"]);
    desk.typed("duel old.c new.c --judge judge.c --players 4 --no-worse-than 100")
        .expect(1)
        .says(&["H0 after"]);
}

#[test]
fn the_field_may_be_other_bots_whose_forfeits_are_neither_sides() {
    needs!("sandbox", "gcc");
    let desk = desk(3, "100");
    desk.write("crash", "#!/bin/sh\nexit 1").write("broken.c", "int main(");
    let duel = |flags: &str| desk.typed(&format!("duel new.c old.c --judge judge.c --pairs 2 {flags}"));
    let report = duel("--players 3 --field crash --field old.c --json").expect(0).json();
    assert_eq!(report["forfeits"], json!({"new": {}, "old": {}, "field": {"crash": 12}}));
    duel("--players 3 --field broken.c").expect(2).says(&["does not build"]);
    duel("--players 3 --field crash --field crash --field crash").expect(2).says(&["only 2 other seats"]);
    duel("--field crash").expect(2).says(&["three or more"]);
}

#[test]
fn a_strong_field_does_not_hide_a_loss_and_one_that_tells_nothing_is_refused() {
    needs!("sandbox", "gcc");
    let desk = desk(3, "-200");
    desk.write("crash", "#!/bin/sh\nexit 1").write("strong.c", highest::bot("400"));
    let duel = |flags: &str| desk.typed(&format!("duel new.c old.c --judge judge.c --players 3 {flags}"));
    let report = duel("--field strong.c --pairs 150 --json").expect(0).json();
    let [elo, error] = ["elo", "elo_error"].map(|key| report[key].as_f64().unwrap());
    assert!((elo + 200.0).abs() < error && elo + error < -50.0, "{report}");
    duel("--field strong.c --no-worse-than 80").expect(1).says(&["H0 after"]);
    duel("--field crash --no-worse-than 80").expect(2).says(&["the field cannot tell new from old", "crash"]);
}

#[test]
fn pairs_that_only_repeat_the_book_are_no_evidence() {
    needs!("sandbox", "gcc");
    // It has no luck, and wins from three of the four openings.
    let desk = desk(2, "(opening == 3 ? -1e3 : 1e3 + opening) - luck * 400 / log(10)");
    desk.write("steady", "#!/bin/sh\necho 0 > game.out").write("book", "1\n2\n3\n4\n");
    let duel =
        |old: &str| desk.typed(&format!("duel new.c {old} --judge judge.c --openings book --sprt 0,50"));
    duel("steady").expect(1).says(&["used up after 4 pairs", "undecided, since the openings are used up"]);
    // Here the old bot has luck, so the later pairs count.
    duel("old.c").expect(0).says(&["H1 after"]);
}

#[test]
fn a_longer_run_may_read_more_of_the_same_book() {
    let desk = Desk::new();
    let mates = |count: u32| {
        String::from_iter((1..=count).map(|number| format!("k7/8/1K6/8/8/8/8/7R w - - 99 {number}\n")))
    };
    desk.write("book.epd", mates(1500));
    let run = |flags: &str| {
        desk.typed(&format!("run a=builtin:random b=builtin:random --game chess --openings book.epd {flags}"))
    };
    run("--out out").expect(0);
    run("--out out --rounds 1200 --dry-run").expect(0);
    desk.write("book.epd", mates(1500).replacen("7R", "6R1", 1));
    run("--out out").expect(2).says(&["the openings are different"]);
}

#[test]
fn the_report_plots_the_test_and_lists_the_worst_openings_in_a_browser() {
    let Some(browser) = Browser::find() else { return };
    needs!("sandbox", "gcc", "bash");
    let desk = desk(2, "opening == 3 ? -2000 : 300");
    desk.write("book", "1\n2\n3\n4\n5\n6\n");
    let duel = desk
        .typed("duel new.c old.c --judge judge.c --openings book --sprt 0,100 --out out --json")
        .expect(0)
        .json();
    let llr = format!("{:.2}", duel["sprt"]["llr"].as_f64().unwrap());
    let pairs = duel["pairs"].to_string();
    let command = browser.run("duels.mjs", "duel", &[desk.path("out").to_str().unwrap(), &llr, &pairs]);
    desk.typed(command.trim().strip_prefix("referee ").unwrap()).expect(0).says(&["Result: old wins"]);
}
