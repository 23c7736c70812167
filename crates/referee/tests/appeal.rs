//! What a results folder can prove: `verify`, `replay --rerun`, and the published files.

use serde_json::{Value, json};

use crate::common::{Desk, SMALLEST_SH, repository};

/// Two drawn games, between a bot that takes the smallest number and one that takes the largest.
fn finished() -> Desk {
    let desk = Desk::new();
    desk.write("ada.sh", SMALLEST_SH);
    desk.referee(&["run", "ada.sh", "bo=builtin:largest-number", "--out", "out", "--jobs", "1"]).expect(0);
    desk
}

fn rewrite(desk: &Desk, games: &[Value]) {
    desk.write("out/games.jsonl", String::from_iter(games.iter().map(|game| format!("{game}\n"))));
}

#[test]
fn verify_names_the_game_for_each_kind_of_tampering() {
    needs!("sandbox");
    type Tamper = fn(&mut Vec<Value>);
    let cases: [(Tamper, &str); 9] = [
        (|games| games[0]["winner"] = json!("ada"), "r1m1g1: the winner is nobody, but ada is recorded"),
        (|games| games[0]["moves"][1]["move"] = json!("1"), "r1m1g1: move 2 is not allowed"),
        (|games| _ = games[0]["moves"].as_array_mut().unwrap().pop(), "neither it nor a forfeit"),
        (
            |games| {
                games[0]["moves"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!({"by": "ada", "move": "9", "time_ms": 1, "memory_kib": 1}))
            },
            "r1m1g1: it ends after move",
        ),
        (
            |games| games[0]["forfeits"] = json!([{"by": "bo", "kind": "time", "detail": ""}]),
            "r1m1g1: its forfeits do not follow",
        ),
        (|games| games[0]["id"] = json!("other"), "other: its id or its seating does not fit"),
        (|games| _ = games.remove(1), "r1m2g1: it is missing"),
        (|games| games.push(games[1].clone()), "r1m2g1: it is doubled"),
        (
            |games| (games[0]["round"], games[0]["id"]) = (json!(2), json!("ada.bo.r2m1g1")),
            "r2m1g1: the schedule has no such game",
        ),
    ];
    let desk = finished();
    let honest = desk.games("out");
    desk.referee(&["verify", "out"]).expect(0).says(&["2 games"]);
    for (tamper, problem) in cases {
        let mut games = honest.clone();
        tamper(&mut games);
        rewrite(&desk, &games);
        desk.referee(&["verify", "out"]).expect(1).says(&[problem]);
    }
}

#[test]
fn verify_names_published_standings_that_do_not_follow() {
    needs!("sandbox");
    let desk = finished();
    let mut standings: Value = serde_json::from_str(&desk.read("out/standings.json")).unwrap();
    standings["standings"][1]["points"] = json!(40);
    desk.write("out/standings.json", standings.to_string());
    desk.write("out/standings.csv", desk.read("out/standings.csv").replace("ada", "eve"));
    let found =
        desk.referee(&["verify", "out", "--json"]).expect(1).says(&["the row of bo", "standings.csv"]);
    assert_eq!(found.json()["problem_count"], 2);
}

#[test]
fn a_rerun_uses_the_kept_submission_and_finds_a_move_that_it_did_not_make() {
    needs!("sandbox");
    let desk = finished();
    std::fs::remove_file(desk.path("ada.sh")).unwrap();
    let rerun = || desk.referee(&["replay", "out", "ada.bo.r1m1g1", "--rerun"]);
    rerun().expect(0).says(&["the same as the record"]);

    let mut games = desk.games("out");
    games[0]["moves"][0]["move"] = json!("3");
    rewrite(&desk, &games);
    rerun().expect(1).says(&["move 1 was \"3\", and is now \"1\""]);
}

#[test]
fn a_kept_submission_that_was_edited_is_noticed() {
    needs!("sandbox");
    let desk = finished();
    let kept = std::fs::read_dir(desk.path("out/submissions/ada")).unwrap().next().unwrap().unwrap().path();
    std::fs::remove_file(kept.join("ada.sh")).unwrap();
    desk.write(kept.join("ada.sh"), "#!/bin/sh\necho 5 > game.out\n");
    desk.referee(&["replay", "out", "ada.bo.r1m1g1", "--rerun"]).expect(2).says(&["its hash differs"]);
    desk.referee(&["verify", "out"]).expect(1).says(&["its hash differs"]);
}

#[test]
fn the_csv_has_a_byte_order_mark_and_no_name_is_a_formula() {
    let desk = Desk::new();
    let bots = ["张三", "=1+1", "@a,\"b\""].map(|name| format!("'{name}' = 'builtin:minimax'\n"));
    desk.write("cup.toml", format!("[bots]\n{}", bots.concat()));
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0);
    let file = desk.read("out/standings.csv");
    let mut reader = csv::Reader::from_reader(file.strip_prefix('\u{FEFF}').unwrap().as_bytes());
    let names = Vec::from_iter(reader.records().map(|record| record.unwrap()[1].to_owned()));
    assert_eq!(names, ["'=1+1", "'@a,\"b\"", "张三"]);
}

#[test]
fn the_sample_of_format_1_is_still_read_verified_and_replayed() {
    needs!("sandbox");
    let desk = Desk::new();
    let sample = repository().join("results/example");
    let folder = sample.to_str().unwrap();
    let published: Value = serde_json::from_str(&desk.read(sample.join("standings.json"))).unwrap();
    assert_eq!(desk.referee(&["standings", folder, "--json"]).expect(0).json(), published);
    assert_eq!((&published["format"], &published["games"]), (&json!(1), &json!(12)));
    desk.referee(&["verify", folder]).expect(0);
    desk.referee(&["replay", folder, "hasty.minimax.r1m1g1", "--rerun"]).expect(0).says(&["illegal-move"]);
}

#[test]
fn verify_holds_each_move_and_forfeit_against_the_limits() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("ada.sh", "#!/bin/sh\nexit 1");
    desk.typed("run ada.sh bo=builtin:minimax --bank 2s --out out --jobs 1").expect(0);
    let honest = desk.games("out");
    let cases = [
        ("/moves/0/time_ms", json!(2900), "Verified"),
        ("/moves/0/time_ms", json!(3100), "move 1 took 3.1 s"),
        ("/moves/0/memory_kib", json!(66_000), "move 1 used"),
        ("/forfeits/0/kind", json!("time"), "does not show a time forfeit of ada"),
        ("/forfeits/0/evidence/cpu_ms", json!(4000), "does not show a crash forfeit of ada"),
    ];
    for (place, value, verdict) in cases {
        let mut games = honest.clone();
        *games[1].pointer_mut(place).unwrap() = value;
        rewrite(&desk, &games);
        desk.typed("verify out").expect(i32::from(verdict != "Verified")).says(&[verdict]);
    }
}

#[test]
fn verify_takes_no_start_from_a_line_unless_the_judge_draws_its_own() {
    needs!("sandbox", "sh");
    let judge = r#"#!/bin/sh
read -r log
case $log in
*response*'"initdata":"second"}') echo '{"command": "finish", "content": {"0": 0, "1": 1}}' ;;
*response*) echo '{"command": "finish", "content": {"0": 1, "1": 0}}' ;;
*) echo '{"command": "request", "content": {"0": "go"}}' ;;
esac"#;
    let desk = Desk::new();
    desk.write("judge.sh", judge).write("bot.sh", "#!/bin/sh\necho 1 > game.out");
    desk.typed("run ada=bot.sh bo=bot.sh --judge judge.sh --out out --jobs 1").expect(0);
    let honest = desk.games("out");
    let starts = [
        json!({"first_answer": {"command": "finish", "content": {"0": 0, "1": 1}}, "moves": []}),
        json!({"first_answer": {"command": "request", "content": {"0": "go"}, "initdata": "second"}}),
        json!({"first_answer": null, "initdata": "second"}),
    ];
    for start in starts {
        let mut games = honest.clone();
        games[0].as_object_mut().unwrap().extend(start.as_object().unwrap().clone());
        games[0]["scores"] = json!([0, 1]);
        games[0]["winner"] = json!("bo");
        rewrite(&desk, &games);
        desk.typed("verify out").expect(1).says(&["ada.bo.r1m1g1: "]);
    }
}

#[test]
fn another_scoring_excuses_no_game_outside_a_gauntlet() {
    let desk = Desk::new();
    let file =
        "seed = 1\nbots = { ada = 'builtin:minimax', bo = 'builtin:random' }\nhouse.cy = 'builtin:random'\n";
    desk.write("cup.toml", file).typed("run cup.toml --out all").expect(0);
    desk.typed("run cup.toml --schedule gauntlet --out out").expect(0);
    desk.write("cup.toml", format!("{file}scoring.win = 3"))
        .typed("run cup.toml --schedule gauntlet --out out")
        .expect(0);
    rewrite(&desk, &desk.games("all"));
    desk.typed("verify out").expect(1).says(&["ada.bo.r1m1g1: the schedule has no such game"]);
}
