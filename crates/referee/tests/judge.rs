//! Games that an organizer brings.

use serde_json::{Value, json};

use crate::common::{Desk, SMALLEST_SH, repository, row, skip};

const PICK15: &str = include_str!("judges/pick15.py");

fn takes(number: &str) -> String {
    format!("#!/bin/sh\necho {number} > game.out\n")
}

fn shell_judge(body: &str) -> String {
    format!("#!/bin/sh\nread -r log\n{body}\n")
}

const ASK: &str = r#"echo '{"command": "request", "content": {"0": "go"}}'"#;

#[test]
fn the_example_plays_from_its_file_and_replays() {
    needs!("sandbox", "python3", "gcc");
    let desk = Desk::new();
    let file = repository().join("configs/connect-four.toml");
    let standings = desk
        .referee(&["run", file.to_str().unwrap(), "--rounds", "1", "--seed", "1", "--json"])
        .expect(0)
        .json();
    assert_eq!(
        (&row(&standings, "centre")["forfeits"], &row(&standings, "tactician")["forfeits"]),
        (&json!({}), &json!({}))
    );
    let replay = ["replay", "results/connect-four", "centre.tactician.r1m1g1"];
    desk.referee(&replay).expect(0).says(&["request", "| ...O...", "plays 4", "\n   .  .  . [X] .  .  .\n"]);
    desk.referee(&[&replay[..], &["--rerun"]].concat()).expect(0);
    desk.referee(&["verify", "results/connect-four"]).expect(0);
}

#[test]
fn pick15_as_a_judge_gives_the_standings_of_the_builtin_game() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("judge.py", PICK15).write("five", takes("5"));
    let run = |flags: &[&str]| {
        let arguments = ["run", "builtin:minimax", "builtin:random", "five", "--seed", "3", "--json"];
        let standings = desk.referee(&[&arguments, flags].concat()).expect(0).json();
        assert!(standings["moves"].as_u64().unwrap() > 20, "{standings}");
        standings["standings"].clone()
    };
    assert_eq!(run(&["--judge", "judge.py"]), run(&[]));
}

#[test]
fn botzone_programs_build_as_they_are_and_play_in_both_forms() {
    needs!("sandbox", "g++");
    if !std::path::Path::new("/usr/include/jsoncpp").exists() {
        return skip("libjsoncpp-dev is not installed");
    }
    let desk = Desk::new();
    desk.write("judge.cpp", include_str!("judges/bids.cpp"))
        .write("all/counter.cpp11", include_str!("judges/counter.cpp"));
    desk.write("all/echo.cpp17", include_str!("judges/echo.cpp"));
    let judge = "program = 'judge.cpp'\nbots = 'botzone'\ninitdata = { y = 9 }\nsimple_fields = ['x', 'y']\nsimple_bots = ['echo']";
    desk.write("cup.toml", format!("submissions = 'all'\n[judge]\n{judge}"));
    desk.referee(&["run", "cup.toml"]).expect(0);
    let game =
        desk.games("results/cup").into_iter().find(|game| game["id"] == "counter.echo.r1m1g1").unwrap();
    let bid = |played: &Value| {
        serde_json::from_str::<Value>(played["move"].as_str().unwrap()).unwrap()["x"].as_i64().unwrap()
    };
    assert_eq!(game["moves"].as_array().unwrap().iter().map(bid).collect::<Vec<_>>(), [1, 0, 2, 11, 3, 12]);
    assert_eq!(
        [&game["winner"], &game["moves"][0]["debug"], &game["moves"][2]["debug"]],
        ["echo", "limit 2", "limit 1"]
    );
    let rules = &serde_json::from_str::<Value>(&desk.read("results/cup/tournament.json")).unwrap()["rules"];
    assert_eq!(
        rules["language_limits"]["python"],
        json!({"time_ms": 6000, "first_turn_ms": 12000, "memory_mib": 256})
    );
    desk.referee(&["verify", "results/cup"]).expect(0);
    let flags =
        r#"--judge judge.cpp --bots botzone --simple-bots echo --simple-fields x,y --initdata {"y":1}"#;
    desk.referee(&format!("check all/echo.cpp17 {flags}").split(' ').collect::<Vec<_>>()).expect(0);
    desk.referee(
        &format!("duel all/echo.cpp17 all/counter.cpp11 --pairs 2 {}", flags.replace("echo", "new"))
            .split(' ')
            .collect::<Vec<_>>(),
    )
    .expect(0);
}

#[test]
fn a_judge_that_fails_on_a_reply_costs_that_bot_the_game() {
    needs!("sandbox");
    for failure in ["exit 1", "echo nonsense", "while :; do :; done"] {
        let desk = Desk::new();
        desk.write("judge", shell_judge(&format!("case $log in *response*) {failure};; *) {ASK};; esac")))
            .write("all/a", takes("1"))
            .write("all/b", takes("2"));
        desk.write("cup.toml", "submissions = 'all'\n[judge]\nprogram = 'judge'\ntime = '200ms'");
        desk.referee(&["run", "cup.toml"]).expect(0).says(&["warning: THE JUDGING FAILED"]);
        for game in desk.games("results/cup") {
            let forfeit = &game["forfeits"][0];
            assert!(
                forfeit["by"] == game["first"]
                    && forfeit["kind"] == "broke-judge"
                    && forfeit["judge_input"].as_str().unwrap().contains("response")
            );
        }
    }
}

#[test]
fn a_judge_is_sandboxed_and_stops_the_run_if_it_fails_before_any_reply() {
    needs!("sandbox");
    let desk = Desk::new();
    let finish = r#"echo '{"command": "finish", "content": {"0": 0, "1": 0}}'"#;
    desk.write("all/a", SMALLEST_SH).write("all/b", SMALLEST_SH);
    desk.write(
        "judge",
        shell_judge(&format!(
            "[ -n \"$REFEREE_SEED\" ] && read -r line < {:?} && {finish}",
            desk.path("all/a")
        )),
    );
    desk.referee(&["run", "all", "--judge", "judge"]).expect(3).says(&["the judge failed before any reply"]);
    desk.referee(&["run", "all", "--judge", "judge", "--no-sandbox", "--fresh"]).expect(0);
}

#[test]
fn an_endless_game_is_drawn_with_a_warning() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("judge", shell_judge(ASK)).write("all/a", takes("1")).write("all/b", takes("2"));
    desk.write("cup.toml", "submissions = 'all'\n[judge]\nprogram = 'judge'\nmax_turns = 5");
    let standings = desk
        .referee(&["run", "cup.toml", "--json"])
        .expect(0)
        .says(&["limit on a game's length", "`max_turns`"])
        .json();
    assert_eq!((&row(&standings, "a")["draws"], &standings["moves"]), (&json!(2), &json!(10)));
}

#[test]
fn a_changed_judge_replays_only_the_games_that_it_judges_differently() {
    needs!("sandbox");
    let desk = Desk::new();
    let judge = |losing: &str| {
        let finish =
            |first| format!(r#"echo '{{"command": "finish", "content": {{"0": {first}, "1": 1}}}}'"#);
        shell_judge(&format!(
            "case $log in *{losing}*) {};; *response*) {};; *) {ASK};; esac",
            finish(0),
            finish(2)
        ))
    };
    desk.write("all/a", takes("apple")).write("all/b", takes("berry")).write("all/c", takes("cherry"));
    let run = |losing| {
        desk.write("judge", judge(losing)).referee(&["run", "all", "--judge", "judge", "--json"]).expect(0)
    };
    assert_eq!(row(&run("plum").json(), "a")["points"], 0);
    assert_eq!(row(&run("apple").says(&["judges 2 games differently"]).json(), "a")["points"], -8);
    run("apple");
    assert_eq!(desk.games("results/all").len(), 6 + 2);
    desk.referee(&["verify", "results/all"]).expect(0);
}

#[test]
fn limits_can_differ_by_language_and_on_the_first_turn() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("all/a.py", "import os\nopen('game.out', 'w').write(os.environ['REFEREE_TIME_MS'])")
        .write("all/b", takes("$REFEREE_TIME_MS"));
    desk.write("judge", shell_judge(ASK));
    desk.write("cup.toml", "submissions = 'all'\n[judge]\nprogram = 'judge'\nmax_turns = 2\n[limits]\nfirst_turn = '4s'\n[limits.python]\ntime = '3s'");
    desk.referee(&["run", "cup.toml", "--jobs", "1"]).expect(0);
    let games = desk.games("results/cup");
    let told: Vec<&str> = games
        .iter()
        .flat_map(|game| game["moves"].as_array().unwrap())
        .map(|played| played["move"].as_str().unwrap().trim())
        .collect();
    assert_eq!(told, ["4000", "3000", "4000", "1000"]);
}

#[test]
fn check_under_a_judge_plays_the_bot_against_itself() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("judge.py", PICK15).write("five", takes("5")).write("fine", SMALLEST_SH);
    let check = |bot| desk.referee(&["check", bot, "--judge", "judge.py", "--games", "2"]);
    check("fine").expect(0).says(&["2 games against itself", "of 1 s", "of 64 MiB"]);
    check("five").expect(1).says(&["2 illegal-move", "took 5"]);
}

#[test]
fn a_returning_contestants_games_have_been_through_the_changed_judge() {
    needs!("sandbox");
    let desk = Desk::new();
    let run = |first: u32, exclude: &str| {
        let finish = format!(r#"echo '{{"command": "finish", "content": {{"0": {first}, "1": 1}}}}'"#);
        desk.write("judge", shell_judge(&format!("case $log in *response*) {finish};; *) {ASK};; esac")));
        desk.write(
            "cup.toml",
            format!("submissions = 'all'\nexclude = [{exclude}]\n[judge]\nprogram = 'judge'"),
        );
        desk.referee(&["run", "cup.toml", "--json"]).expect(0).json()
    };
    desk.write("all/a", takes("1")).write("all/b", takes("2")).write("all/c", takes("3"));
    run(2, "");
    run(1, "'c'");
    assert_eq!(row(&run(1, ""), "c")["draws"], 4);
}

#[test]
fn of_two_replies_only_the_one_that_breaks_the_judge_forfeits_and_drawn_data_verifies() {
    needs!("sandbox", "python3");
    let judge = "import json, random, sys
given = json.load(sys.stdin)
drawn = given['initdata'] or str(random.SystemRandom().random())
if given['log']:
    print(json.dumps({'command': 'finish', 'content': {seat: int(reply['response']) for seat, reply in given['log'][1].items()}}))
else:
    print(json.dumps({'command': 'request', 'content': {'0': drawn, '1': drawn}, 'initdata': drawn}))";
    let desk = Desk::new();
    desk.write("judge.py", judge).write("all/fair", takes("1")).write("all/foul", takes("x"));
    let standings = desk.referee(&["run", "all", "--judge", "judge.py", "--json"]).expect(0).json();
    assert_eq!(
        (&row(&standings, "fair")["wins"], &row(&standings, "foul")["forfeits"]),
        (&json!(2), &json!({"broke-judge": 2}))
    );
    desk.referee(&["verify", "results/all"]).expect(0);
}

#[test]
fn a_changed_judge_keeps_a_game_only_if_it_deals_asks_and_scores_alike() {
    needs!("sandbox");
    let judge = shell_judge(
        r#"deal=fair; case $log in *'"initdata":"bad"}') deal=bad;; esac
case $log in
*response*) echo '{"command": "finish", "content": {"0": 7, "1": 1}, "display": "end"}';;
*) echo '{"command": "request", "content": {"0": "'$deal'"}, "initdata": "'$deal'", "lines": {"0": 1}}';;
esac"#,
    );
    let edits =
        [("=fair", "=bad", 2), (": 7", ": 8", 2), (r#"{"0": 1}"#, r#"{"0": 2}"#, 2), ("end", "over", 0)];
    for (mended, before, games) in edits {
        let desk = Desk::new();
        desk.write("bot", "#!/bin/sh\nread -r deal; printf '1\\n2\\n'");
        let run = || desk.typed("run a=bot b=bot --judge judge --bots lines --out out").expect(0);
        desk.write("judge", judge.replace(mended, before));
        run();
        desk.write("judge", &judge);
        run().says(&[&format!("judges {games} games differently")]);
        desk.typed("verify out").expect(0);
    }
}

#[test]
fn a_judge_that_cannot_start_is_told_the_likely_cause() {
    needs!("sandbox", "python3", "gcc");
    let desk = Desk::new();
    desk.write_all("all", &[("a", &takes("1")), ("b", &takes("2"))]);
    desk.write_all("game", &[("judge.py", "import rules"), ("rules.py", "")]);
    desk.typed("run all --judge game/judge.py").expect(3).says(&["'rules'", "give their folder"]);

    desk.write("judge.c", "#include <stdio.h>\nint main(void) { return fgetc(popen(\"echo\", \"r\")) + 1; }");
    desk.typed("run all --judge judge.c").expect(3).says(&["popen in judge.c", "is one process"]);

    desk.write(
        "cup.toml",
        "submissions = 'all'\njudge.program = 'game'\nlanguages.python.run = ['python3', '-c', 'move()']",
    );
    desk.typed("run cup.toml").expect(3).says(&["[languages.python] of the tournament file applies"]);
}
