//! A bot's usual random numbers follow from the tournament's seed, and its clocks still keep time.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Desk, Ran, essence, repository};

/// Asks its one player `TURNS` times for the same.
const JUDGE: &str = r#"#!/bin/sh
read -r log
case $log in
TURNS) echo '{"command": "finish", "content": {"0": 1}}' ;;
*) echo '{"command": "request", "content": {"0": "go"}}' ;;
esac"#;

/// Each bot draws numbers below this, which is how many layouts the plane game has.
const LAYOUTS: usize = 48;

fn source(file: &str) -> String {
    std::fs::read_to_string(repository().join("crates/referee/tests/randomness").join(file)).unwrap()
}

/// Two copies of the folder `bot` play alone. `settings` go into the tournament file.
fn solitaire(files: &[(&str, &str)], turns: usize, settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write_all("bot", files).write("judge.sh", JUDGE.replace("TURNS", &"*response*".repeat(turns)));
    let file = "seed = 7\nio = 'stdio'\n[limits]\ntime = '5s'\nmemory = '256M'\n\
                [judge]\nprogram = 'judge.sh'\nplayers = 1\n[bots]\na = 'bot'\nb = 'bot'\n";
    desk.write("cup.toml", format!("{file}{settings}"));
    desk
}

/// The words of each move of each game, in the order of the rounds.
#[track_caller]
fn play(desk: &Desk, flags: &str) -> Vec<Vec<Vec<String>>> {
    desk.typed(format!("run cup.toml --out out --fresh {flags}").trim_end()).expect(0);
    let mut games = desk.games("out");
    games.sort_by_key(|game| (game["round"].as_u64(), game["id"].to_string()));
    let words =
        |played: &Value| played["move"].as_str().unwrap().split_whitespace().map(String::from).collect();
    let moves = |game: &Value| {
        assert_eq!(game["forfeits"], json!([]));
        game["moves"].as_array().unwrap().iter().map(words).collect()
    };
    games.iter().map(moves).collect()
}

/// `again` are the flags of a second run, which must give the same moves.
#[track_caller]
fn assert_varied_and_repeatable(desk: &Desk, sources: usize, again: &str) {
    let games = play(desk, "--rounds 100 --jobs 2");
    assert_eq!((games.len(), games[0][0].len()), (200, sources));
    for source in 0..sources {
        let mut counts = [0.0; LAYOUTS];
        for game in &games {
            counts[game[0][source].parse::<usize>().unwrap()] += 1.0;
        }
        let expected = games.len() as f64 / LAYOUTS as f64;
        let chi_squared: f64 = counts.iter().map(|count: &f64| (count - expected).powi(2) / expected).sum();
        // A uniform draw passes this 9,999 times in 10,000.
        assert!(chi_squared < 93.0, "source {source}: {counts:?}");
    }
    assert_eq!(play(desk, &format!("--rounds 10 --jobs 1 {again}")), games[..20]);
}

#[track_caller]
fn assert_seeded(files: &[&str], sources: usize) {
    let texts = Vec::from_iter(files.iter().map(|file| source(file)));
    let named = files.iter().zip(&texts).map(|(file, text)| (file.trim_end_matches(".txt"), text.as_str()));
    assert_varied_and_repeatable(&solitaire(&Vec::from_iter(named), 1, ""), sources, "");
}

/// The bot fails by itself if a wait ends early, and one that never ends is a forfeit too.
#[track_caller]
fn assert_keeps_time(file: &str, code: &str, settings: &str) {
    play(&solitaire(&[(file, code)], 1, settings), "");
}

#[test]
fn c_and_cpp() {
    needs!("sandbox", "sh", "gcc", "g++");
    assert_seeded(&["draws.c"], 6);
    assert_seeded(&["draws.cpp"], 6);
    let with_shared_libraries =
        "[languages.cpp]\nbuild = ['g++', '-O2', '-o', '{out}/bot', '{source}', '-pthread']";
    for settings in ["", with_shared_libraries] {
        assert_keeps_time("waits.cpp", &source("waits.cpp"), settings);
    }
}

#[test]
fn pascal() {
    needs!("sandbox", "sh", "fpc");
    assert_seeded(&["draws.pas", "dice.pas"], 2);
    let waits = "uses SysUtils; var Start: QWord; begin Randomize; Start := GetTickCount64; Sleep(30);\n\
                 if GetTickCount64 - Start < 20 then Halt(1); WriteLn(1) end.";
    assert_keeps_time("waits.pas", waits, "");
}

#[test]
fn python_warm_and_cold() {
    needs!("sandbox", "sh", "python3");
    assert_varied_and_repeatable(&solitaire(&[("draws.py", &source("draws.py"))], 1, ""), 8, "--cold");
    let waits = "import datetime, random, threading, time\nrandom.seed(time.time())\nstart = time.time()\n\
                 threading.Event().wait(0.03)\nassert 0.02 < datetime.datetime.now().timestamp() - start < 60\nprint(1)";
    assert_keeps_time("waits.py", waits, "");
}

#[test]
fn numpy_warm_and_cold() {
    needs!("sandbox", "sh", "python3", "numpy");
    let bot =
        source("draws.py").replace("import os", "import os, numpy.random").replace("\"WITH_NUMPY\" in", "");
    assert_varied_and_repeatable(&solitaire(&[("draws.py", &bot)], 1, ""), 11, "--cold");
}

#[test]
fn java() {
    needs!("sandbox", "sh", "javac");
    assert_seeded(&["Draws.java"], 8);
    let waits = "class Main { public static void main(String[] a) throws Exception {\n\
                 long start = System.currentTimeMillis(); new java.util.Random(System.currentTimeMillis());\n\
                 new java.util.concurrent.Semaphore(0).tryAcquire(30, java.util.concurrent.TimeUnit.MILLISECONDS);\n\
                 System.out.println(1 / ((System.currentTimeMillis() - start) / 20)); } }";
    assert_keeps_time("Main.java", waits, "");
}

#[test]
fn csharp() {
    needs!("sandbox", "sh", "mcs");
    assert_seeded(&["draws.cs"], 3);
    let waits = "using System; class P { static void Main() { int start = Environment.TickCount;\n\
                 new Random(Environment.TickCount); System.Threading.Thread.Sleep(40);\n\
                 Console.Write(1 / ((Environment.TickCount - start) / 20)); } }";
    assert_keeps_time("waits.cs", waits, "");
}

#[test]
fn javascript() {
    needs!("sandbox", "sh", "node");
    assert_seeded(&["draws.js"], 2);
    let waits = "const start = Date.now(); Math.random();\n\
                 setTimeout(() => Date.now() - start < 20 ? process.exit(1) : console.log(1), 30);";
    assert_keeps_time("waits.mjs", waits, "");
}

#[test]
fn go() {
    needs!("sandbox", "sh", "go");
    assert_seeded(&["draws.go"], 3);
    let waits = "package main\nimport (\"fmt\"; \"math/rand\"; \"time\")\nfunc main() {\n\
                 start := time.Now(); rand.Seed(time.Now().UnixNano()); <-time.After(30 * time.Millisecond)\n\
                 fmt.Println(1 / (time.Since(start).Milliseconds() / 20)) }";
    assert_keeps_time("waits.go", waits, "");
}

#[test]
fn rust() {
    needs!("sandbox", "sh", "rustc", "gcc");
    assert_seeded(&["draws.rs.txt"], 2);
    let waits = "use std::time::*; fn main() { let (start, wall) = (Instant::now(), SystemTime::now());\n\
                 let wait = Duration::from_millis(30); let (_sender, receiver) = std::sync::mpsc::channel::<()>();\n\
                 receiver.recv_timeout(wait).unwrap_err(); std::thread::sleep(wait); std::thread::park_timeout(wait);\n\
                 assert!(start.elapsed() > 2 * wait && wall.elapsed().unwrap() > 2 * wait); println!(\"1\"); }";
    assert_keeps_time("waits.rs", waits, "");
}

/// The referee's own build has downloaded that crate.
#[test]
fn the_rand_crate() {
    needs!("sandbox", "sh", "cargo", "gcc");
    let manifest = "[package]\nname = 'bot'\nversion = '0.1.0'\nedition = '2021'\n[dependencies]\n\
                    rand = { version = '0.9', default-features = false, features = ['thread_rng'] }";
    let main = "fn main() { println!(\"{}\", rand::random_range(0..48)); }";
    // With the referee's lock file, Cargo takes the versions that are on this machine.
    let lock = std::fs::read_to_string(repository().join("Cargo.lock")).unwrap();
    let files = [("Cargo.toml", manifest), ("Cargo.lock", &lock), ("src/main.rs", main)];
    assert_varied_and_repeatable(&solitaire(&files, 1, "[build]\ncargo_cache = true"), 1, "");
}

#[test]
fn each_move_has_its_own_numbers_and_a_fixed_seed_stays_fixed() {
    needs!("sandbox", "sh", "gcc", "python3");
    let in_c = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
                int main(void) { printf(\"%d \", rand()); srand(time(0)); printf(\"%d\", rand()); }";
    let in_python = "import random\nprint(random.Random(42).random(), random.random())";
    for (file, code, fixed) in [("bot.c", in_c, "1804289383"), ("bot.py", in_python, "0.6394267984578837")] {
        let moves = play(&solitaire(&[(file, code)], 3, ""), "--rounds 2").concat();
        assert!(moves.iter().all(|words| words[0] == fixed), "{moves:?}");
        assert_eq!(BTreeSet::from_iter(moves.iter().map(|words| &words[1])).len(), 12);
    }
}

#[test]
fn a_source_that_cannot_be_seeded_is_built_as_it_is() {
    needs!("sandbox", "sh", "javac");
    let own_class = "class Random { int next() { return 4; } }\n\
                     class Main { public static void main(String[] a) { System.out.println(new Random().next()); } }";
    let desk = solitaire(&[("Main.java", own_class)], 1, "");
    assert_eq!(play(&desk, "")[0], [["4"]]);
    assert!(desk.read("out/builds/a.log").contains("could not be made to follow the seed"));
}

/// The first move of a bot that is made of these files.
#[track_caller]
fn first_move(files: &[(&str, &str)]) -> String {
    play(&solitaire(files, 1, ""), "")[0][0].join(" ")
}

#[test]
fn what_only_looks_like_a_seed_is_left_alone() {
    needs!("sandbox", "sh", "gcc", "javac", "mcs", "python3");
    let java = "class Main { static boolean playRandom(long end) { return Math.abs(end - System.currentTimeMillis()) < 9000; }\n\
                public static void main(String[] a) { Math.random();\n\
                System.out.println(playRandom(System.currentTimeMillis() + 50) + \" Math.random\"); } }";
    assert_eq!(first_move(&[("Main.java", java)]), "true Math.random");
    let csharp = "using System; class P { static bool PlayRandom(int end) { return Math.Abs(end - Environment.TickCount) < 9000; }\n\
                  static void Main() { Console.Write(PlayRandom(Environment.TickCount + 50)); } }";
    assert_eq!(first_move(&[("bot.cs", csharp)]), "True");
    let main = "#include <stdio.h>\nvoid kill(int *cell);\ndouble time(void);\nextern int read, board;\n\
                int main(void) { kill(&read); printf(\"%d %.1f\", read + board, time()); }";
    let own = "int read, board;\nvoid kill(int *cell) { *cell = 3; }\ndouble time(void) { return 1.5; }";
    assert_eq!(first_move(&[("main.c", main), ("own.c", own)]), "3 1.5");
    let twice = "import random, time\nnow = time.time()\nprint(random.Random(now).random() == random.Random(now).random())";
    assert_eq!(first_move(&[("bot.py", twice)]), "True");
}

#[test]
fn a_package_of_a_go_bot_is_seeded() {
    needs!("sandbox", "sh", "go");
    let main = "package main\nimport (\"fmt\"; \"bot/dice\")\nfunc main() { fmt.Println(dice.Own.Intn(48)) }";
    let dice = "package dice\nimport (\"math/rand\"; \"time\")\nvar Own = rand.New(rand.NewSource(time.Now().Unix()))";
    let files = [("go.mod", "module bot\ngo 1.18"), ("main.go", main), ("dice/dice.go", dice)];
    assert_varied_and_repeatable(&solitaire(&files, 1, ""), 1, "");
}

#[test]
fn python_is_seeded_where_its_installation_imports_random_first() {
    needs!("sandbox", "sh", "python3");
    let desk = solitaire(&[("bot.py", "import random\nprint(random.random())")], 1, "");
    let venv = desk.path("venv");
    assert!(
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&venv).status().unwrap().success()
    );
    let library = venv.join("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    desk.write(library.join("site-packages/early.pth"), "import tempfile");
    let run = || {
        let search_path = format!("{}/bin:/usr/bin:/bin", venv.display());
        Ran::of(
            desk.command(&["run", "cup.toml", "--out", "out", "--fresh", "--jobs", "1"])
                .env("PATH", search_path),
        )
        .expect(0);
        essence(&desk.games("out"))
    };
    assert_eq!(run(), run());
}

const DICE_JUDGE: &str = "import json, random
log = json.loads(input())['log']
finish = {'command': 'finish', 'content': {'0': random.random(), '1': random.random()}}
print(json.dumps(finish if len(log) == 6 else {'command': 'request', 'content': {'0': str(random.random())}}))";

#[test]
fn a_judge_rolls_anew_in_each_turn_and_a_bot_that_stays_alive_is_seeded() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("judge.py", DICE_JUDGE);
    desk.write("bot.py", "import random, sys\nfor line in sys.stdin: print(random.random(), flush=True)");
    desk.typed("run a=bot.py b=bot.py --judge judge.py --bots lines --rounds 2 --out out").expect(0);
    let games = desk.games("out");
    for key in ["request", "move"] {
        let moves = games.iter().flat_map(|game| game["moves"].as_array().unwrap());
        assert_eq!(BTreeSet::from_iter(moves.map(|played| played[key].to_string())).len(), 12, "{key}");
    }
    desk.typed("verify out").expect(0);
    desk.typed("replay out a.b.r2m2g1 --rerun").expect(0);
}

/// It plays pick-15. `SEED` is an expression.
const RANDOM_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int main(void) {
    char taken[99] = {0};
    fread(taken, 1, 98, fopen("game.in", "r"));
    srand(SEED + strlen(taken));
    int digit;
    do digit = '1' + rand() % 9; while (strchr(taken, digit));
    fputc(digit, fopen("game.out", "w"));
}"#;

fn prebuilt(desk: &Desk, name: &str, seed: &str) {
    let source = desk.write("source.c", RANDOM_C.replace("SEED", seed)).path("source.c");
    let built = Command::new("gcc").arg("-o").args([Path::new(&desk.path(name)), &source]).output().unwrap();
    assert!(built.status.success());
}

#[test]
fn a_duel_gives_no_verdict_on_an_executable_that_follows_the_clock() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    prebuilt(&desk, "clock", "time(0) * 31");
    prebuilt(&desk, "fine", "getpid()");
    desk.write("seeded.c", RANDOM_C.replace("SEED", "time(0) * 37"));
    for opponent in ["builtin:minimax", "fine"] {
        let duel =
            desk.typed(&format!("duel clock {opponent} --pairs 20 --sprt 0,20 --json")).expect(1).json();
        assert_eq!((&duel["clock_seeded"], &duel["sprt"]["verdict"]), (&json!("new"), &json!("undecided")));
        assert_eq!([duel.get("exact"), duel.get("elo_error")], [Some(&Value::Null); 2]);
    }
    let duel = desk.typed("duel fine seeded.c --pairs 30 --json").expect(0).json();
    assert!(duel.get("clock_seeded").unwrap().is_null() && duel["elo_error"].is_number(), "{duel}");
}

#[test]
fn a_rerun_tells_a_bot_that_does_not_repeat_itself_from_a_false_record() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    prebuilt(&desk, "fine", "getpid()");
    desk.write("seeded.c", RANDOM_C.replace("SEED", "time(0)"));
    desk.typed("run fine seeded.c builtin:minimax --rounds 3 --seed 1 --out out").expect(0);
    let rerun = |id: &str| desk.typed(&format!("replay out {id} --rerun --json")).json();

    let reruns = (1..=3).map(|round| rerun(&format!("fine.seeded.r{round}m1g1")));
    let cause = reruns.map(|rerun| rerun["cause"].clone()).find(Value::is_object).unwrap();
    assert_eq!((&cause["by"], &cause["finding"]), (&json!("fine"), &json!("varies")));

    let id = "minimax.seeded.r1m2g1";
    assert_eq!(rerun(id)["same"], true);
    let mut game = desk.games("out").into_iter().find(|game| game["id"] == id).unwrap();
    game["moves"][0]["move"] = json!(if game["moves"][0]["move"] == "1" { "2" } else { "1" });
    desk.write("out/games.jsonl", format!("{game}\n"));
    desk.typed(&format!("replay out {id} --rerun"))
        .expect(1)
        .says(&["The record is false: seeded plays the same"]);
}

#[test]
fn more_rounds_of_the_same_games_do_not_narrow_a_rating() {
    needs!("sandbox");
    let desk = Desk::new();
    let errors = |rounds: u32| {
        let command =
            format!("run builtin:case-analysis builtin:largest-number --ratings --rounds {rounds} --json");
        desk.typed(&command).expect(0).json()["standings"][0]["elo_error"].as_f64().unwrap()
    };
    assert_eq!(errors(1), errors(8));
}
