//! Whole tournaments, and each kind of forfeit.

use serde_json::json;

use crate::common::{Desk, SMALLEST_SH, essence, repository, row};

fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

#[test]
fn the_shipped_tournaments_finish_with_no_forfeit_and_verify() {
    for name in ["pick15", "planes", "planes-11x2"] {
        let desk = Desk::new();
        let file = desk.write(
            format!("{name}.toml"),
            std::fs::read(repository().join(format!("configs/{name}.toml"))).unwrap(),
        );
        let standings = file.referee(&["run", &format!("{name}.toml"), "--json"]).expect(0).json();
        assert_eq!(standings["complete"], true);
        assert!(
            standings["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == json!({})),
            "{standings}"
        );
        assert_eq!(
            standings,
            serde_json::from_str::<serde_json::Value>(&desk.read(format!("results/{name}/standings.json")))
                .unwrap()
        );
        desk.referee(&["verify", &format!("results/{name}")]).expect(0);
    }
}

#[test]
fn one_seed_gives_the_same_games_on_any_number_of_jobs() {
    let desk = Desk::new();
    let games = |jobs: &str, seed: &str| {
        let out = format!("out-{jobs}-{seed}");
        desk.referee(&[
            "run",
            "a=builtin:random",
            "b=builtin:random",
            "builtin:win-block",
            "--rounds",
            "5",
            "--jobs",
            jobs,
            "--seed",
            seed,
            "--out",
            &out,
        ])
        .expect(0);
        essence(&desk.games(&out))
    };
    let one = games("1", "7");
    assert_eq!((one.len(), &one), (30, &games("4", "7")));
    assert_ne!(one, games("4", "8"));
}

#[test]
fn each_way_to_fail_has_its_kind_and_a_detail_that_helps() {
    needs!("sandbox");
    let cases = [
        ("while :; do :; done", "time", "the limit is 300 ms"),
        ("echo 5 > game.out; echo oops >&2; exit 3", "crash", "exited with status 3: oops"),
        ("kill -SEGV $$", "crash", "ended by SIGSEGV"),
        ("kill -KILL $$", "crash", "ended by SIGKILL"),
        ("echo 5 > Game.out", "no-output", "wrote Game.out; the file must be game.out"),
        ("echo 8", "no-output", "printed 8 on standard output but wrote no game.out"),
        ("echo > game.out", "no-output", "blank"),
        ("echo 5 5 > game.out", "bad-output", "wrote \"5 5\""),
        ("echo 9 > game.out", "illegal-move", "took 9, which house holds"),
    ];
    for (body, kind, detail) in cases {
        let desk = Desk::new();
        let ran = desk.write("zed", script(body)).referee(&[
            "run",
            "zed",
            "house=builtin:largest-number",
            "--time",
            "300ms",
        ]);
        ran.expect(0).says(&[&format!("zed ({kind}, in house.zed.r1m1g1)"), detail]);
        assert!(
            desk.games("results/run-1")
                .iter()
                .all(|game| game["winner"] == "house" && game["forfeits"][0]["evidence"]["exit"].is_string())
        );
    }
}

#[test]
fn two_programs_that_do_not_build_both_lose_their_matches() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("all/a/notes.txt", "").write("all/b/notes.txt", "").write("all/c", SMALLEST_SH);
    let standings = desk.referee(&["run", "all", "--best-of", "3", "--json"]).expect(0).json();
    let expected = json!({"name": "a", "rank": 2, "points": -8, "score": 50, "wins": 0, "draws": 0, "losses": 4, "forfeits": {"build": 10}});
    assert_eq!((row(&standings, "a"), &standings["moves"]), (&expected, &json!(0)));
}

#[test]
fn a_match_alternates_its_first_mover_and_stops_at_ten_wins() {
    let desk = Desk::new();
    desk.referee(&[
        "run",
        "builtin:plane-hunter",
        "builtin:random",
        "--game",
        "planes",
        "--seed",
        "1",
        "--jobs",
        "1",
    ])
    .expect(0);
    let games = desk.games("results/run-1");
    for leg in games.chunk_by(|a, b| a["match"] == b["match"]) {
        assert_eq!(leg.iter().filter(|game| game["winner"] == "plane-hunter").count(), 10);
        assert_eq!(leg[leg.len() - 1]["winner"], "plane-hunter");
        assert!(leg.windows(2).all(|two| two[0]["first"] == two[1]["second"]));
    }
    let openers: Vec<_> = games.iter().filter(|game| game["game"] == 1).map(|game| &game["first"]).collect();
    assert_eq!(openers, ["plane-hunter", "random"]);
    desk.referee(&["replay", "results/run-1", "plane-hunter.random.r1m1g1"]).expect(0).says(&[
        "plane-hunter's planes (left)",
        "| 7 1",
        "@",
    ]);
}

#[test]
fn a_plane_bot_is_told_nothing_of_the_other_layout_and_warned_of_its_own() {
    needs!("sandbox");
    let spy = script(
        "{ read -r a; read -r phase; } < game.in; [ $phase = 0 ] && echo 4 6 U > game.out && exit
        { export -p; echo *; while read -r line; do echo $line; done < game.in; } >&2; exit 1",
    );
    let seen = |layout: &str| {
        let desk = Desk::new();
        desk.write("all/a-spy", &spy).write("all/hider", script(&format!("echo {layout} > game.out")));
        desk.referee(&["run", "all", "--game", "planes", "--seed", "1", "--jobs", "1"])
            .expect(0)
            .says(&["hider repeats its placement", "can be guessed"]);
        let stderr =
            desk.games("results/all")[0]["forfeits"][0]["evidence"]["stderr"].as_str().unwrap().to_owned();
        stderr.lines().filter(|line| !line.contains("referee-move-")).collect::<Vec<_>>().join("\n")
    };
    let first = seen("4 6 U");
    assert!(first.contains("planes-7x1") && first.ends_with("game.in\n7 1\n1\n0\n0"), "{first}");
    assert_eq!(first, seen("3 1 D"));
}

#[test]
fn a_plane_bot_that_only_prefers_one_placement_is_not_warned() {
    needs!("sandbox");
    let hider = script("case $REFEREE_SEED in *[01]) echo 3 1 D ;; *) echo 4 6 U ;; esac > game.out");
    let desk = Desk::new();
    let ran = desk
        .write("hider", hider)
        .typed("run hider builtin:random --game planes --seed 1 --rounds 2")
        .expect(0);
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("placement"), "{}", ran.stderr);
}

#[test]
fn replay_shows_the_board_the_input_and_why_a_bot_lost() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("ada", script("echo thinking >&2; echo 5 > game.out"))
        .referee(&["run", "ada", "builtin:largest-number"])
        .expect(0);
    desk.referee(&["replay", "results/run-1", "ada"])
        .expect(0)
        .says(&["ada.largest-number.r1m2g1", "ada forfeits (illegal-move)"]);
    let replay = desk.referee(&["replay", "results/run-1", "ada.largest-number.r1m1g1"]).expect(0);
    replay.says(&["3 5 7    . X .", "    | 5\n    | 9\n", "MiB)", "took 5, which ada holds", "| thinking"]);
}

#[test]
fn a_tournament_file_sets_names_scoring_io_and_commands() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("cup/source/ada_1234_/game", SMALLEST_SH)
        .write("cup/source/template/game", SMALLEST_SH)
        .write("cup/weights/order", "5 1 2 3 4 6 7 8 9\n");
    desk.write("cup/tuned", script("read -r a; read -r b; read -r order < \"$1/order\"; for n in $order; do case \"$a $b\" in *$n*) ;; *) echo $n; exit;; esac; done"));
    let file = "\u{FEFF}name = \"Winter cup\"\nsubmissions = \"source\"\nexclude = [\"template\"]\nrounds = 2\nseed = 7\n[limits]\ntime = \"1.5s\"\nmemory = \"64 MiB\"\n\
        [scoring]\nwin = 3\ndraw = 1\nloss = 0\n[bots]\ntuned = { command = [\"./tuned\", \"weights\"], read = [\"weights\"], io = \"stdio\" }\n[names]\n\"ada_1234_\" = \"Ada\"\n";
    let standings = desk
        .write("cup/cup.toml", file.replace('\n', "\r\n"))
        .referee(&["run", "cup/cup.toml", "--json"])
        .expect(0)
        .json();
    for name in ["Ada", "tuned"] {
        let row = row(&standings, name);
        assert_eq!(
            (row["points"].as_i64(), &row["forfeits"]),
            (Some(3 * row["wins"].as_i64().unwrap() + row["draws"].as_i64().unwrap()), &json!({}))
        );
    }
    assert_eq!(standings["games"], 4);
    assert!(desk.read("results/Winter cup/tournament.json").contains("\"time_ms\": 1500"));
}

#[test]
fn bad_input_gets_status_2_and_one_message_with_the_cause() {
    let desk = Desk::new();
    desk.write("key.toml", "\n[limits]\nmemroy = '64M'")
        .write("value.toml", "rounds = 0")
        .write("unit.toml", "[limits]\ntime = 1");
    desk.write("typo.toml", "[languages.c]\nbuild = ['gcc', '{sorce}']");
    desk.write("syntax.toml", "name = cup")
        .write("full/thesis.txt", "years of work")
        .write("one/ada", SMALLEST_SH);
    for (arguments, parts) in [
        ("run nowhere", &["nowhere", "check the path"][..]),
        ("run nowhere.toml", &["nowhere.toml"]),
        ("run key.toml", &["key.toml, line 3", "did you mean \"memory\""]),
        ("run value.toml", &["line 1", "rounds", "from 1"]),
        ("run unit.toml", &["line 2", "\"1s\""]),
        ("run syntax.toml", &["line 1", "name = cup"]),
        ("run typo.toml", &["line 2", "did you mean {source}"]),
        ("run one", &["at least two", "ada"]),
        ("run builtin:minmax builtin:random", &["builtin:minimax"]),
        ("run builtin:minimax builtin:random --game draughts", &["unknown game", "pick15"]),
        ("run builtin:minimax builtin:random --game planes-7x2", &["exactly 1 plane"]),
        ("run builtin:plane-bisect builtin:random --game planes-11x2", &["does not play planes-11x2"]),
        ("run builtin:minimax builtin:random --out full", &["thesis.txt", "--out"]),
        ("run builtin:minimax builtin:random --out full/thesis.txt/out", &["cannot write", "--out"]),
        ("standings full", &["not a results folder"]),
    ] {
        let ran = desk.referee(&arguments.split(' ').collect::<Vec<_>>()).expect(2).says(parts);
        assert_eq!((ran.stdout.as_str(), ran.stderr.matches("error:").count()), ("", 1), "{arguments}");
    }
    assert_eq!(desk.path("full").read_dir().unwrap().count(), 1);
}

#[test]
fn results_are_never_overwritten() {
    let desk = Desk::new();
    let run = |flags: &[&str]| {
        desk.referee(&[&["run", "builtin:minimax", "builtin:random", "--out", "out"], flags].concat())
    };
    run(&[]).expect(0);
    let journal = desk.read("out/games.jsonl");
    run(&[]).expect(0);
    run(&["--time", "2s"]).expect(2).says(&["time_ms is 1000 there and 2000 here", "--fresh"]);
    run(&["--seed", "1"]).expect(2).says(&["seed"]);
    assert_eq!(desk.read("out/games.jsonl"), journal);
    run(&["--seed", "1", "--fresh"]).expect(0);
    assert_eq!(desk.read("out.old-1/games.jsonl"), journal);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command(&["run", "builtin:minimax", "builtin:random"]);
    assert!(command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success());
    assert_eq!(desk.games("results/run-1").len(), 2);
}
