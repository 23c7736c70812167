//! Results folders that a released referee wrote must open, verify and resume in every later one.
//! `released/make.sh` says how they were made.

mod common;

use common::{Desk, Ran, repository};
use serde_json::Value;

/// The tournaments that were played to their end in one run.
const WHOLE: [&str; 4] = ["pick15", "planes", "judge-files", "judge-botzone"];
const SHARDS: [(&str, &str); 3] = [("1/3", "out-1"), ("2/3", "out-2"), ("3/3", "out-3")];

/// A copy of one tournament's files and results.
fn copy_of(name: &str) -> Desk {
    let desk = Desk::new();
    let source = repository().join("crates/referee/tests/released").join(name);
    referee_common::files::copy_folder(&source, &desk.path("")).unwrap();
    desk
}

fn json_file(desk: &Desk, folder: &str, name: &str) -> Value {
    serde_json::from_str(&desk.read(format!("{folder}/{name}"))).unwrap()
}

/// Removes what differs between two runs of the same games, or between two machines.
fn without_measurements(mut game: Value) -> Value {
    // Besides the host, these are what format 1 does not record.
    game.as_object_mut()
        .unwrap()
        .retain(|key, _| !["host", "seats", "scores", "first_answer"].contains(&key.as_str()));
    for played in game["moves"].as_array_mut().unwrap() {
        played.as_object_mut().unwrap().retain(|key, _| key != "time_ms" && key != "memory_kib");
    }
    for forfeit in game["forfeits"].as_array_mut().unwrap() {
        // The judge's input holds the time of each move.
        forfeit.as_object_mut().unwrap().retain(|key, _| key != "judge_input" && key != "judge_stderr");
        if let Some(Value::Object(evidence)) = forfeit.get_mut("evidence") {
            evidence.retain(|key, _| !key.ends_with("_ms") && key != "memory_kib");
        }
    }
    game
}

fn games(desk: &Desk, folder: &str) -> Vec<Value> {
    let mut games = Vec::from_iter(desk.games(folder).into_iter().map(without_measurements));
    games.sort_by_key(|game| game["id"].to_string());
    games
}

/// Without what depends on the machine or on the referee's version, and what format 1 does not record.
fn manifest(desk: &Desk, folder: &str) -> Value {
    let mut manifest = json_file(desk, folder, "tournament.json");
    manifest
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["landlock", "referee", "title"].contains(&key.as_str()));
    for who in manifest["contestants"].as_array_mut().unwrap() {
        who.as_object_mut().unwrap().retain(|key, _| key != "fingerprints");
    }
    manifest
}

#[track_caller]
fn assert_opens(desk: &Desk, folder: &str) {
    let printed = desk.referee(&["standings", folder, "--json"]).expect(0).json();
    assert_eq!(printed, json_file(desk, folder, "standings.json"));
    desk.referee(&["report", folder]).expect(0);
    for game in desk.games(folder) {
        desk.referee(&["replay", folder, game["id"].as_str().unwrap()]).expect(0).says(&["Result: "]);
    }
}

#[track_caller]
fn assert_resumes_without_playing(desk: &Desk, folder: &str, flags: &[&str]) {
    let files = || {
        let [journal, json, csv] = ["games.jsonl", "standings.json", "standings.csv"]
            .map(|name| desk.read(format!("{folder}/{name}")));
        (journal, json, csv, manifest(desk, folder))
    };
    let before = files();
    desk.referee(&[&["run", "cup.toml", "--out", folder], flags].concat()).expect(0).says(&[", 0 of "]);
    assert_eq!(files(), before);
}

#[test]
fn finished_and_rejudged_runs_open_verify_and_resume() {
    needs!("sandbox", "sh");
    for name in WHOLE.into_iter().chain(["rejudged"]) {
        let desk = copy_of(name);
        assert_opens(&desk, "out");
        desk.referee(&["verify", "out"]).expect(0);
        assert_resumes_without_playing(&desk, "out", &[]);
    }
}

/// Under the judge of `judge-files`, the requests and the moves are the seeds themselves.
#[test]
fn the_same_files_give_the_same_ids_seeds_versions_and_moves() {
    needs!("sandbox", "sh");
    for name in WHOLE {
        let desk = copy_of(name);
        desk.referee(&["run", "cup.toml", "--out", "again"]).expect(0);
        assert_eq!(games(&desk, "again"), games(&desk, "out"), "{name}");
        assert_eq!(manifest(&desk, "again"), manifest(&desk, "out"), "{name}");
    }
}

#[test]
fn games_are_played_again_from_the_kept_submissions() {
    needs!("sandbox", "sh");
    for name in WHOLE {
        let desk = copy_of(name);
        for game in desk.games("out") {
            desk.referee(&["replay", "out", game["id"].as_str().unwrap(), "--rerun"]).expect(0);
        }
    }
}

#[test]
fn shards_open_verify_resume_and_keep_their_pairs() {
    needs!("sandbox");
    let desk = copy_of("shards");
    for (shard, folder) in SHARDS {
        assert_opens(&desk, folder);
        desk.referee(&["verify", folder]).expect(0);
        assert_resumes_without_playing(&desk, folder, &["--shard", shard]);
        desk.referee(&["run", "cup.toml", "--shard", shard, "--out", "again", "--fresh"]).expect(0);
        assert_eq!(games(&desk, "again"), games(&desk, folder));
    }
    let merged = desk.referee(&["merge", "merged", "out-1", "out-2", "out-3", "--json"]).expect(0).json();
    assert_eq!((&merged["complete"], &merged["games"]), (&true.into(), &20.into()));
    desk.referee(&["verify", "merged"]).expect(0);
}

#[test]
fn an_unfinished_run_goes_on_inside_its_match() {
    needs!("sandbox");
    let desk = copy_of("unfinished");
    assert_opens(&desk, "out");
    let problems = desk.referee(&["verify", "out", "--json"]).expect(1).json()["problems"].clone();
    assert_eq!(problems, serde_json::json!(["bo.cy.r1m1g2: it is missing", "bo.cy.r1m2g1: it is missing"]));

    let on_file = desk.read("out/games.jsonl");
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0).says(&["2 of 6 matches"]);
    assert!(desk.read("out/games.jsonl").starts_with(&on_file));
    desk.referee(&["verify", "out"]).expect(0);
    desk.referee(&["run", "cup.toml", "--out", "unbroken"]).expect(0);
    assert_eq!(games(&desk, "out"), games(&desk, "unbroken"));
}

#[test]
fn a_persons_match_opens_verifies_and_is_left_alone_by_the_next() {
    needs!("sandbox");
    let desk = copy_of("person");
    assert_opens(&desk, "out");
    desk.referee(&["verify", "out"]).expect(0);

    let on_file = desk.read("out/games.jsonl");
    let arguments = "play --level easy --first alternate --best-of 3 --seed person --out out";
    let typed = std::fs::File::open(desk.path("typed.txt")).unwrap();
    Ran::of(desk.command(&Vec::from_iter(arguments.split(' '))).stdin(typed)).expect(0);
    assert_eq!(desk.read("out/games.jsonl"), on_file);
    assert_eq!(games(&desk, "out/rematch-1"), games(&desk, "out"));
    assert_eq!(manifest(&desk, "out/rematch-1"), manifest(&desk, "out"));
}

#[test]
fn a_download_begun_as_plain_entries_stays_so() {
    needs!("sandbox", "sh");
    let desk = copy_of("download");
    assert_opens(&desk, "out");
    assert_resumes_without_playing(&desk, "out", &[]);
    desk.referee(&["run", "cup.toml", "--out", "out"])
        .expect(0)
        .says(&["looks like a moodle download", "--fresh"]);
    desk.referee(&["run", "cup.toml", "--out", "out", "--fresh"]).expect(0).says(&["Layout: moodle"]);
}

/// Of these entries, `stub` played with the wrong file. The others have the same program, though `linked`
/// has another main file, and `bot-1.2` and the file in `western.zip` would get other names.
#[test]
fn only_a_contestant_whose_program_is_now_another_plays_again() {
    needs!("sandbox", "sh", "gcc");
    let desk = copy_of("projects");
    assert_opens(&desk, "out");
    desk.referee(&["verify", "out"]).expect(0);
    desk.referee(&["replay", "out", "linked.stub.r1m1g1", "--rerun"]).expect(0);

    let on_file = desk.games("out").len();
    let ran = desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0);
    ran.says(&["stub has changed", "8 of 20 matches", "add --rejudge data", "bot-1 "]);
    assert!(desk.games("out")[on_file..].iter().all(|game| game["id"].as_str().unwrap().contains("stub")));
    desk.referee(&["verify", "out"]).expect(0);
}

#[test]
fn games_without_the_judges_numbers_are_not_counted_by_score() {
    needs!("sandbox", "sh");
    let desk = copy_of("judge-files");
    let before = desk.read("out/tournament.json");
    desk.write("cup.toml", desk.read("cup.toml") + "\n[scoring]\nby = 'score'");
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(2).says(&["without the judge's numbers"]);
    assert_eq!(desk.read("out/tournament.json"), before);
}
