//! Results folders that a released referee wrote must open, verify and resume in every later one.
//! The scripts `released/make-*.sh` say how they were made.

use serde_json::Value;

use crate::common::{Desk, Ran, repository, row};

/// The tournaments that were played to their end in one run.
const WHOLE: [&str; 4] = ["pick15", "planes", "judge-files", "judge-botzone"];
/// Those of formats 2 and 3 whose results no mended rule changes, with their format.
const LATER: [(&str, u32); 5] = [("course", 2), ("live", 2), ("swiss", 3), ("knockout", 3), ("gauntlet", 3)];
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

/// A `build` forfeit may list the known languages, and the releases left C# out.
fn without_csharp(value: Value) -> Value {
    serde_json::from_str(&value.to_string().replace(".java, .cs,", ".java,")).unwrap()
}

/// Removes what differs between two runs of the same games, or between two machines.
fn without_measurements(mut game: Value) -> Value {
    // Besides the host, these are what format 1 does not record.
    let later = ["host", "seats", "scores", "first_answer", "prompts_hash", "passed_bound", "seeded"];
    game.as_object_mut().unwrap().retain(|key, _| !later.contains(&key.as_str()));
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
    without_csharp(game)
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
        .retain(|key, _| !["format", "landlock", "referee", "title", "former_salts"].contains(&key.as_str()));
    let added = ["fingerprints", "download_name", "stated", "trial_hash"];
    for who in manifest["contestants"].as_array_mut().unwrap() {
        who.as_object_mut().unwrap().retain(|key, _| !added.contains(&key.as_str()));
    }
    if let Some(Value::Object(judge)) = manifest.get_mut("judge") {
        judge.retain(|key, _| !["stated", "trial_hash"].contains(&key.as_str()));
    }
    without_csharp(manifest)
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
        let [journal, csv] =
            ["games.jsonl", "standings.csv"].map(|name| desk.read(format!("{folder}/{name}")));
        let mut standings = json_file(desk, folder, "standings.json");
        standings["format"].take();
        (journal, standings, csv, manifest(desk, folder))
    };
    let before = files();
    desk.referee(&[&["run", "cup.toml", "--out", folder], flags].concat()).expect(0).says(&[", 0 of "]);
    assert_eq!(files(), before);
    assert_eq!(json_file(desk, folder, "tournament.json")["format"], 4);
    desk.referee(&["verify", folder]).expect(0);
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

#[test]
fn folders_of_formats_2_and_3_open_verify_play_again_and_resume() {
    needs!("sandbox", "sh");
    for (name, format) in LATER {
        let desk = copy_of(name);
        assert_eq!(json_file(&desk, "out", "tournament.json")["format"], format);
        assert_opens(&desk, "out");
        desk.typed("verify out").expect(0).says(&["the standings follow from the rules"]);
        let last = desk.games("out").pop().unwrap();
        desk.referee(&["replay", "out", last["id"].as_str().unwrap(), "--rerun"]).expect(0);
        assert_resumes_without_playing(&desk, "out", &[]);
    }
}

#[test]
fn where_a_mended_rule_changes_a_result_verify_shows_it_and_a_resume_ends_as_a_fresh_run() {
    needs!("sandbox", "sh");
    let cases = [
        ("unbuilt-bye", "points -4 is now -12", "no longer gets a bye"),
        ("early-foul", "ada.bo.cy.r1m1g1: a seat goes out in another turn", "changes 3 games"),
        ("early-illegal", "ada.bo.r1m1g1: it ends after move 1", "changes 2 games"),
        ("kept-deal", "ada.bo.r1m1g1: move 1 answers another request", "changes 2 games"),
    ];
    for (name, difference, announcement) in cases {
        let desk = copy_of(name);
        let written = json_file(&desk, "out", "standings.json");
        let opened = desk.typed("standings out --json").expect(0).json();
        assert_eq!((&opened["complete"], &opened["games"]), (&true.into(), &written["games"]), "{name}");
        desk.typed("verify out").expect(0).says(&["An earlier release", difference]);

        let resumed = desk.typed("run cup.toml --out out --json").expect(0).says(&[announcement]).json();
        assert_eq!(resumed, desk.typed("run cup.toml --out fresh --json").expect(0).json(), "{name}");
        desk.typed("verify out").expect(0).says(&["the standings follow from the rules"]);
    }
}

#[test]
fn one_player_games_on_other_deals_are_counted_as_they_were_played_until_a_resume() {
    needs!("sandbox", "sh");
    let desk = copy_of("solo");
    desk.typed("verify out").expect(0).says(&["rank 2 is now 3"]);
    let resumed = desk.typed("run cup.toml --out out --json").expect(0).says(&["3 matches"]).json();
    assert_eq!(row(&resumed, "ada")["points"], row(&resumed, "bo")["points"]);
}

#[test]
fn an_older_format_excuses_only_what_a_mended_rule_can_change() {
    needs!("sandbox", "sh");
    for (name, key) in [("course", "score"), ("unbuilt-bye", "wins")] {
        let desk = copy_of(name);
        let mut standings = json_file(&desk, "out", "standings.json");
        standings["standings"][1][key] = 99.into();
        desk.write("out/standings.json", standings.to_string());
        desk.typed("verify out").expect(1).says(&["does not follow"]);
    }
    let desk = copy_of("early-foul");
    desk.write(
        "out/games.jsonl",
        desk.read("out/games.jsonl").replacen(r#""scores":[0"#, r#""scores":[5"#, 1),
    );
    desk.typed("verify out").expect(1).says(&["the scores are"]);
}

#[test]
fn a_classmates_name_in_a_journal_on_file_stays_off_a_page_with_aliases() {
    let desk = copy_of("course");
    assert!(desk.read("out/games.jsonl").contains("took 5, which Ada Ash holds"));
    desk.typed("feedback out --out pages --aliases").expect(0);
    let page = desk.read("pages/1204.html");
    assert!(page.contains("took 5, which Owl holds") && !page.contains("Ada Ash"));
}
