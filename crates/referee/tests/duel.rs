//! `referee duel`: its figures, when it stops, and its status.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::common::{Desk, Ran, SMALLEST_SH, essence, eventually};

fn duel(arguments: &str) -> Ran {
    let desk = Desk::new();
    desk.write("smallest.sh", SMALLEST_SH)
        .write("copy.sh", SMALLEST_SH)
        .write("crash.sh", "#!/bin/sh\nexit 1\n");
    desk.write("empty/notes.txt", "no program");
    desk.referee(&["duel"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

#[test]
fn without_a_gate_it_plays_the_pairs_and_passes_even_a_weaker_bot() {
    let report = duel("builtin:random builtin:win-block --pairs 40 --json").expect(0).json();
    let counts = report["pentanomial"].as_array().unwrap();
    assert_eq!(counts.iter().map(|count| count.as_u64().unwrap()).sum::<u64>(), 40);
    assert!(report["elo"].as_f64().unwrap() < -100.0 && report["los"].as_f64().unwrap() < 0.01, "{report}");
    assert!(report.get("sprt").unwrap().is_null());
}

#[test]
fn the_test_stops_at_the_same_pair_for_any_number_of_jobs() {
    let [one, five] = [1, 5].map(|jobs| {
        duel(&format!("builtin:win-block builtin:random --sprt 0,50 --json -j {jobs}")).expect(0).json()
    });
    assert_eq!(one, five);
    assert_eq!(one["sprt"]["verdict"], "H1");
    assert!(one["pairs"].as_u64().unwrap() < 100, "{one}");
}

#[test]
fn a_worse_bot_and_an_undecided_test_both_fail() {
    for (flags, verdict) in
        [("--no-worse-than 50", "H0"), ("--sprt -60,-10", "H0"), ("--sprt 0,1 --pairs 5", "undecided")]
    {
        let report = duel(&format!("builtin:random builtin:win-block --json {flags}")).expect(1).json();
        assert_eq!(report["sprt"]["verdict"], verdict, "{flags}");
    }
}

#[test]
fn deterministic_bots_get_a_plain_result_and_no_statistic() {
    duel("builtin:minimax builtin:case-analysis --no-worse-than 5")
        .expect(0)
        .says(&["deterministic", "exact"]);
    let report = duel("builtin:minimax builtin:case-analysis --sprt 0,5 --json").expect(1).json();
    let facts = ["exact", "pentanomial", "elo", "elo_error", "los"].map(|key| &report[key]);
    assert_eq!(json!(facts), json!(["deterministic", [0, 0, report["pairs"], 0, 0], 0.0, null, null]));
    assert!((41..250).contains(&report["pairs"].as_u64().unwrap()), "it ends when the test would: {report}");
}

#[test]
fn a_program_is_level_with_itself_under_any_name() {
    needs!("sandbox");
    duel("builtin:random builtin:random --no-worse-than 5").expect(0).says(&["same program"]);
    duel("smallest.sh copy.sh --sprt 0,5").expect(1).says(&["same program"]);
}

#[test]
fn a_forfeit_by_new_fails_unless_it_is_allowed() {
    needs!("sandbox");
    duel("crash.sh builtin:random --sprt 0,5")
        .expect(1)
        .says(&["FAIL  new never forfeits: crash in 2 games"]);
    let report = duel("crash.sh builtin:random --pairs 3 --allow-forfeits --json").expect(0).json();
    assert_eq!(json!([report["pentanomial"], report["elo"]]), json!([[3, 0, 0, 0, 0], null]));
}

#[test]
fn an_old_bot_that_cannot_play_is_bad_input() {
    needs!("sandbox");
    duel("builtin:random crash.sh --pairs 3").expect(2).says(&["old forfeits every game"]);
    duel("builtin:random empty").expect(2).says(&["old does not build"]);
}

#[test]
fn a_match_is_one_game_unless_told_otherwise() {
    let games = |flags: &str| {
        let ran =
            duel(&format!("builtin:plane-hunter builtin:plane-cross --game planes --pairs 2 --json{flags}"));
        ran.expect(0).json()["games"].as_object().unwrap().values().map(|n| n.as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(games(""), 4);
    assert!((8..=12).contains(&games(" --best-of 3")));
}

#[test]
fn bounds_and_chances_that_make_no_test_are_refused() {
    for (flags, cause) in [
        ("--sprt 5,0", "the lower first"),
        ("--sprt 0,inf", "two numbers"),
        ("--no-worse-than -3", "above 0"),
        ("--sprt 0,5 --alpha 0", "a chance"),
        ("--sprt 0,5 --no-worse-than 5", "cannot be used with"),
        ("--beta 0.1", "--sprt"),
    ] {
        duel(&format!("builtin:random builtin:random {flags}")).expect(2).says(&[cause]);
    }
}

#[test]
fn a_test_that_stops_early_leaves_a_finished_results_folder() {
    let desk = Desk::new();
    let line = "duel builtin:win-block builtin:random --sprt 0,200 --best-of 3 --out out --json";
    let report = desk.typed(line).expect(0).json();
    let standings = desk.typed("standings out --json").expect(0).json();
    let counts = ["losses", "draws", "wins"].map(|key| report["games"][key].as_u64().unwrap());
    assert_eq!(json!([standings["complete"], standings["games"]]), json!([true, counts.iter().sum::<u64>()]));
    for command in
        ["verify out", "report out", "replay out new --losses", "replay out new.old.r2m2g2 --rerun"]
    {
        desk.typed(command).expect(0);
    }
    assert_eq!(desk.typed(line).expect(0).says(&["Going on with out"]).json(), report);
    desk.typed(&format!("{line} --seed 1")).expect(2).says(&["the seed is different", "--fresh"]);
    desk.typed(&line.replace("win-block", "minimax")).expect(2).says(&["new has changed"]);
    assert_eq!(desk.typed(&format!("{line} --fresh")).expect(0).json(), report);
    assert_eq!(essence(&desk.games("out")), essence(&desk.games("out.old-1")));
}

#[test]
fn an_interrupted_duel_gives_its_tally_and_leaves_a_folder_that_verifies() {
    let desk = Desk::new();
    let mut command =
        desk.command(&["duel", "builtin:random", "builtin:minimax", "--pairs", "99999", "--out", "out"]);
    let has_games = || desk.path("out/games.jsonl").metadata().is_ok_and(|about| about.len() > 0);
    let interrupt = |child: &std::process::Child| {
        eventually(60, "no game was kept", has_games);
        kill_process(Pid::from_child(child), Signal::INT).unwrap();
    };
    Ran::during(&mut command, interrupt).expect(130).says(&["has no verdict", ", new scored ", "Elo"]);
    desk.typed("verify out").expect(0);
}

#[test]
fn a_duel_of_one_player_games_is_kept_too() {
    needs!("sandbox");
    let judge = r#"#!/bin/sh
read -r log
case $log in *response*) echo '{"command": "finish", "content": {"0": 1}}';;
*) printf '{"command": "request", "content": {"0": "%s"}}' $REFEREE_SEED;; esac"#;
    let desk = Desk::new();
    let line = "duel a.sh a.sh --judge judge.sh --players 1 --pairs 2 --out out";
    desk.write("judge.sh", judge).write("a.sh", "#!/bin/sh\necho 1 > game.out");
    desk.typed(&format!("{line} --best-of 3")).expect(2).says(&["--best-of"]);
    desk.typed(line).expect(0);
    assert_eq!(desk.typed("verify out --json").expect(0).json()["games"], 8);
}

#[test]
fn the_input_of_each_forfeit_is_saved_with_a_command_that_repeats_it() {
    needs!("sandbox", "bash", "python3");
    let desk = Desk::new();
    desk.write("five.sh", "#!/bin/sh\necho $REFEREE_SEED >&2; echo 5 > game.out");
    desk.write("judge.py", include_str!("judges/pick15.py"));
    for (flags, folder) in
        [("--time 2s", "results/duel-five/"), ("--judge judge.py --out out", "out/inputs/")]
    {
        let report =
            desk.typed(&format!("duel five.sh builtin:minimax --pairs 1 --json {flags}")).expect(1).json();
        let incidents = report["incidents"].as_array().unwrap();
        assert_eq!(incidents.len(), 2, "{report}");
        for incident in incidents {
            assert!(
                incident["by"] == "new" && incident["file"].as_str().unwrap().starts_with(folder),
                "{incident}"
            );
            let command = incident["command"].as_str().unwrap();
            desk.paste(command)
                .expect(1)
                .says(&["illegal-move", &format!("| {}", incident["move_seed"].as_str().unwrap())]);
        }
    }
    desk.write("results/duel-x", "a file");
    desk.typed("duel x=five.sh builtin:minimax --pairs 1 --allow-forfeits")
        .expect(0)
        .says(&["are not saved"]);
}
