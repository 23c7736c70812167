//! The referee on a system without a sandbox. This suite runs on Windows and macOS, and on Linux with their executor.

mod common;

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use common::{Desk, Ran, SMALLEST_C, essence, eventually, repository};
use referee_common::{System, file_names, files};
use referee_record::GameRecord;
use serde_json::{Value, json};

fn command(desk: &Desk, line: &str) -> Command {
    let mut command = desk.command(&Vec::from_iter(line.split(' ')));
    command.env("REFEREE_EXECUTOR", "portable");
    command
}

fn referee(desk: &Desk, line: &str) -> Ran {
    Ran::of(&mut command(desk, line))
}

fn manifest(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("out/tournament.json")).unwrap()
}

/// A desk with `bot.c`, which plays this trick of `traveller.c`.
fn traveller(trick: &str) -> Desk {
    let desk = Desk::new();
    let pulse = json!(desk.write("pulse", "").path("pulse"));
    desk.write(
        "bot.c",
        format!("#define TRICK \"{trick}\"\n#define PULSE {pulse}\n{}", include_str!("bots/traveller.c")),
    );
    desk
}

const AGAINST_THE_HOUSE: &str = "run bot.c builtin:random --no-sandbox --out out --jobs 1";

/// The kind and the detail of the bot's forfeit in each of two games, or "plays".
#[track_caller]
fn verdict_on(desk: &Desk, time: &str) -> String {
    referee(desk, &format!("{AGAINST_THE_HOUSE} --time {time}")).expect(0);
    let describe = |game: &GameRecord| match game.forfeits.first() {
        None => "plays".to_owned(),
        Some(forfeit) => format!("{}: {}", forfeit.kind, forfeit.detail),
    };
    let verdicts = Vec::from_iter(desk.records("out").iter().map(describe));
    assert_eq!(verdicts[0].split(':').next(), verdicts[1].split(':').next(), "{verdicts:?}");
    verdicts[0].clone()
}

#[track_caller]
fn assert_verdict(trick: &str, time: &str, start: &str) {
    let verdict = verdict_on(&traveller(trick), time);
    assert!(verdict.starts_with(start), "{trick}: {verdict}");
}

/// Starts a run whose bot's child keeps adding to `pulse`, and waits until it does.
fn start_pulsing(desk: &Desk) -> Child {
    let mut command = command(desk, &format!("{AGAINST_THE_HOUSE} --time 60s"));
    let running = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(120, "the bot never ran", || desk.read("pulse").len() > 40);
    running
}

/// A pulse lasts for 20 s if nothing ends it.
fn has_pulse(desk: &Desk) -> bool {
    let before = desk.read("pulse").len();
    std::thread::sleep(Duration::from_millis(700));
    assert!(before > 0);
    desk.read("pulse").len() > before
}

fn goes_from_new_to_a_duel(language: &str) {
    let desk = Desk::new();
    referee(&desk, &format!("new bot --lang {language}")).expect(0);
    referee(&desk, "check bot --time 10s --seeds 1")
        .expect(0)
        .says(&["bots run without a sandbox", "pass  no forfeits"]);
    let duel = referee(&desk, "duel bot builtin:random --pairs 2 --time 10s --json").expect(0).json();
    assert_eq!(duel["forfeits"], json!({"new": {}, "old": {}}));
}

#[test]
fn the_c_starter_goes_from_new_through_check_to_a_duel() {
    needs!("gcc");
    goes_from_new_to_a_duel("c");
}

#[test]
fn the_python_starter_goes_from_new_through_check_to_a_duel() {
    needs!("python3");
    goes_from_new_to_a_duel("python");
}

#[test]
fn every_language_works_without_a_shell() {
    needs!("gcc", "g++", "fpc", "rustc", "go", "python3", "javac", "mcs", "node");
    let found = referee(&Desk::new(), "doctor --json").expect(0).json();
    let languages = found["languages"].as_array().unwrap();
    assert_eq!(languages.len(), 9);
    assert!(
        languages.iter().all(|it| it["works"] == true && !it["detail"].as_str().unwrap().is_empty()),
        "{found:#}"
    );
}

#[test]
fn a_cargo_project_builds() {
    needs!("cargo");
    let desk = Desk::new();
    referee(&desk, "new bot/src --lang rust").expect(0);
    std::fs::rename(desk.path("bot/src/game.rs"), desk.path("bot/src/main.rs")).unwrap();
    desk.write("bot/Cargo.toml", "[package]\nname = 'mine'\nversion = '0.1.0'\nedition = '2024'\n");
    referee(&desk, "run bot builtin:random --time 10s --no-sandbox --out out").expect(0);
    let bot = &manifest(&desk)["contestants"][0];
    assert_eq!(bot.get("failure"), Some(&Value::Null));
    assert_eq!(bot["notes"], json!([]));
    assert!(desk.games("out").iter().all(|game| game["forfeits"] == json!([])));
}

#[test]
fn a_command_names_its_executable_as_on_linux() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("build/bot.c", SMALLEST_C);
    desk.write("cup.toml", "[bots]\nmine = { command = ['build/bot'] }\nother = 'builtin:random'\n");
    // MinGW calls it `bot.exe`.
    Ran::of(Command::new("gcc").args(["bot.c", "-o", "bot"]).current_dir(desk.path("build"))).expect(0);
    referee(&desk, "run cup.toml --time 10s --no-sandbox --out out").expect(0);
    let forfeits = Vec::from_iter(desk.games("out").into_iter().map(|game| game["forfeits"].clone()));
    assert_eq!(forfeits, [json!([]), json!([])]);
}

#[test]
fn doctor_finds_the_limits_and_no_sandbox() {
    let mut command = command(&Desk::new(), "doctor --json");
    let found = Ran::of(command.current_dir(std::env::temp_dir()).env("PATH", "")).expect(0).json();
    let works =
        found["sandbox"].as_array().unwrap().iter().filter(|it| it["works"] == true).map(|it| &it["name"]);
    assert_eq!(Vec::from_iter(works), ["time", "memory", "folders"], "{found:#}");
    for language in found["languages"].as_array().unwrap() {
        assert!(language["detail"].as_str().unwrap().contains("is not installed"), "{language}");
    }
}

#[test]
fn limits_and_crashes_forfeit() {
    needs!("gcc");
    assert_verdict("spin", "500ms", "time");
    assert_verdict("sleep", "500ms", "time");
    assert_verdict("hold", "10s", "memory");
    assert_verdict("hold-with-child", "10s", "memory");
    let crash = if System::THIS == System::Windows { "an access violation" } else { "SIGSEGV" };
    assert_verdict("crash", "10s", &format!("crash: ended by {crash}"));
}

#[test]
fn what_plays_or_forfeits_on_linux_does_so_here() {
    needs!("gcc");
    assert_verdict("recurse", "10s", "plays");
    assert_verdict("flood", "10s", "plays");
    assert_verdict("capitals", "10s", "no-output: wrote Game.out; the file must be game.out");
}

#[test]
fn a_first_start_that_is_held_up_is_made_again() {
    needs!("gcc");
    assert_verdict("slow-once", "3s", "plays");
}

#[test]
fn a_project_of_several_files_that_waits_for_a_key_plays_and_can_be_debugged() {
    needs!("gcc");
    let desk = Desk::new();
    let main = "#include <conio.h>\nint move(void);\nint main(void) { move(); getch(); return 0; }\n";
    desk.write("bot/game.c", main)
        .write("bot/move.c", SMALLEST_C.replace("main", "move"))
        .write("game.in", "1\n2\n");
    for flags in ["", " --debug"] {
        referee(&desk, &format!("check bot --input game.in --time 10s{flags}"))
            .expect(0)
            .says(&["the move 3 is legal"]);
    }
}

#[test]
fn the_starters_in_c_and_cpp_build_and_a_typo_is_named() {
    needs!("gcc", "g++");
    let desk = Desk::new();
    for (language, game) in [("c", "planes"), ("cpp", "planes"), ("cpp", "pick15")] {
        referee(&desk, &format!("new {language}-{game} --lang {language} --game {game}")).expect(0);
        let duel =
            referee(&desk, &format!("duel {language}-{game} builtin:random --pairs 1 --time 10s --json"));
        assert_eq!(duel.expect(0).json()["forfeits"], json!({"new": {}, "old": {}}));
    }
    let next = referee(&desk, "new-game four --lang cpp --json").expect(0).json()["next"].clone();
    assert!(next.as_str().unwrap().ends_with("tournament.toml --no-sandbox"), "{next}");
    referee(
        &desk,
        "duel four/submissions/starter.cpp builtin:random --judge four/judge.cpp --pairs 1 --time 10s",
    )
    .expect(0);

    desk.write("typo.cpp", "int main() { one(); two(); three(); }\n");
    referee(&desk, "check typo.cpp").expect(1).says(&["does not build: typo.cpp:1:"]);
}

#[test]
fn a_limit_ends_all_that_the_bot_started() {
    needs!("gcc");
    let desk = traveller("pulsing-child");
    assert!(verdict_on(&desk, "2s").starts_with("time"));
    assert!(!has_pulse(&desk));
}

#[test]
fn a_running_tournament_can_be_read_but_not_run_twice_and_nothing_outlives_it() {
    needs!("gcc");
    let desk = traveller("pulsing-child");
    let mut running = start_pulsing(&desk);
    referee(&desk, "standings out").expect(0);
    referee(&desk, &format!("{AGAINST_THE_HOUSE} --fresh")).expect(2).says(&["in use by another run"]);
    assert!(has_pulse(&desk));
    running.kill().unwrap();
    running.wait().unwrap();
    eventually(5, "a bot outlived the referee", || !has_pulse(&desk));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_all_that_the_bot_started() {
    use rustix::process::{Pid, Signal, kill_process};
    needs!("gcc");
    let desk = traveller("pulsing-child");
    let running = start_pulsing(&desk);
    kill_process(Pid::from_child(&running), Signal::INT).unwrap();
    assert_eq!(running.wait_with_output().unwrap().status.code(), Some(130));
    assert!(!has_pulse(&desk));
    assert_eq!(desk.games("out"), [Value::Null; 0]);
}

/// The judge and the bot `dice` are in Python, and `matcher` is in C. All stay alive.
#[test]
fn a_judged_game_of_live_programs_needs_the_flag_only_for_other_peoples_code() {
    needs!("gcc", "python3");
    let desk = Desk::new();
    files::copy_folder(&repository().join("configs/auction"), &desk.path("")).unwrap();
    let game = "--judge judge.py --bots lines --players 4 --time 10s";
    let run = format!("run a=matcher.c b=matcher.c c=matcher.c dice.py {game} --out out");
    referee(&desk, &run).expect(3).says(&["on Linux", "--no-sandbox"]);
    assert!(!desk.path("out").exists());
    referee(&desk, &format!("{run} --no-sandbox")).expect(0);
    assert_eq!(
        (&manifest(&desk)["rules"]["sandbox"], &manifest(&desk)["judge"]["live"]),
        (&json!(false), &json!(true))
    );
    let games = desk.games("out");
    assert!(games.iter().all(|game| game["forfeits"] == json!([])), "{games:?}");
    assert!(!desk.read("out/games.jsonl").contains("\\r"));

    let replay = format!("replay out {}", games[0]["id"].as_str().unwrap());
    referee(&desk, &replay).expect(0);
    for line in ["verify out".into(), format!("{replay} --rerun"), format!("{replay} --move 1")] {
        referee(&desk, &line).expect(3).says(&["on Linux", "--no-sandbox"]);
        referee(&desk, &format!("{line} --no-sandbox")).expect(0);
    }
}

#[test]
fn a_live_bot_does_nothing_between_its_turns() {
    needs!("python3");
    let desk = Desk::new();
    let judge = "import json, sys, time\n\
        turn = len(json.load(sys.stdin)['log']) // 2\n\
        time.sleep(1 if turn == 1 else 0)\n\
        print(json.dumps({'command': 'finish', 'content': {'0': 1}} if turn == 2 else {'command': 'request', 'content': {'0': 'go'}}))\n";
    // It replies with the longest gap between two of its thread's naps, in ms.
    let bot = "import sys, threading, time\n\
        times = [time.time()]\n\
        def nap():\n  for _ in range(1000): time.sleep(0.01); times.append(time.time())\n\
        threading.Thread(target=nap, daemon=True).start()\n\
        for _ in sys.stdin:\n  time.sleep(0.1)\n  print(int(1000 * max(b - a for a, b in zip(times, times[1:]))), flush=True)\n";
    desk.write("judge.py", judge).write("bot.py", bot);
    referee(&desk, "run bot.py --judge judge.py --bots lines --players 1 --time 10s --no-sandbox --out out")
        .expect(0);
    let game = &desk.games("out")[0];
    assert!(game["moves"][1]["move"].as_str().unwrap().parse::<u32>().unwrap() >= 1000, "{game}");
}

#[test]
fn a_person_plays_their_own_bot_and_tries_it_on_a_recorded_move() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("bot.c", SMALLEST_C).write("typed", "9\r\n5\r\n4\r\n6\r\n");
    let typed = std::fs::File::open(desk.path("typed")).unwrap();
    Ran::of(command(&desk, "play --against bot.c --first me --best-of 1 --time 10s --out out").stdin(typed))
        .expect(0);
    let game = &desk.games("out")[0];
    assert_eq!(game["winner"], "you", "{game}");
    referee(&desk, &format!("replay out {} --move 2 --with bot.c", game["id"].as_str().unwrap())).expect(0);
    referee(&desk, "verify out").expect(0);
}

#[test]
fn builtin_bots_play_the_games_that_they_played_on_linux() {
    let desk = Desk::new();
    files::copy_folder(&repository().join("crates/referee/tests/released/planes"), &desk.path("")).unwrap();
    for line in ["verify out", "report out", "run cup.toml --out again --time 10s"] {
        referee(&desk, line).expect(0);
    }
    assert_eq!(essence(&desk.games("again")), essence(&desk.games("out")));
}

#[test]
fn a_torn_run_resumes_and_a_fresh_one_moves_it_aside() {
    let desk = Desk::new();
    let run = "run builtin:minimax builtin:random --seed 1 --out out";
    referee(&desk, run).expect(0);
    let games = essence(&desk.games("out"));
    let journal = desk.read("out/games.jsonl");
    desk.write("out/games.jsonl", &journal[..journal.len() - 9]);
    referee(&desk, run).expect(0).says(&["1 of 2 matches"]);
    referee(&desk, &format!("{run} --fresh")).expect(0);
    assert_eq!([essence(&desk.games("out")), essence(&desk.games("out.old-1"))], [games.clone(), games]);
}

#[test]
fn any_names_give_the_same_hashes_and_a_folder_that_every_system_takes() {
    needs!("gcc");
    let desk = Desk::new();
    let odd = ["lib/aux.h", "lib/why?.txt", "lib/C:x", "lib/whyZ.txt", "lib./a"].map(|name| (name, "\n"));
    desk.write("odd.zip", common::archives::zip(&[&odd[..], &[("game.c", SMALLEST_C)]].concat()));
    desk.write_all("deep", &[("src/game.c", SMALLEST_C), ("src-old.txt", "\n"), ("data/book/a.txt", "\n")]);
    referee(&desk, "run ann=deep aux=deep --time 10s --no-sandbox --out out").expect(0);
    referee(&desk, "run Ann=odd.zip ann=deep aux=deep --time 10s --no-sandbox --out out").expect(0);
    let manifest = manifest(&desk);
    let of = |index: usize, key: &str| manifest["contestants"][index][key].as_str().unwrap();
    // The released referee gives these hashes on Linux.
    assert_eq!(
        [&of(0, "hash")[..12], &of(1, "hash")[..12], of(1, "source")],
        ["666d07792f58", "37748919a2ed", "src/game.c"]
    );

    let kept = files::walk(&desk.path("out")).unwrap();
    let mut names =
        Vec::from_iter(kept.iter().flat_map(|file| file.ancestors()).map(|path| path.to_str().unwrap()));
    names.sort_by_key(|name| (name.to_lowercase(), *name));
    names.dedup();
    assert!(names.iter().all(|name| file_names::suits_windows(name.as_bytes())), "{names:?}");
    assert!(names.windows(2).all(|pair| !pair[0].eq_ignore_ascii_case(pair[1])), "{names:?}");
    referee(&desk, "verify out").expect(0);
    for game in ["Ann.ann.r1m1g1", "ann.aux.r1m1g1"] {
        let mut rerun = command(&desk, &format!("replay out {game} --rerun --no-sandbox"));
        Ran::of(rerun.env("REFEREE_CACHE", desk.path("cache"))).expect(0);
    }
}

/// On a Mac, `g++` is clang with libc++, which lacks `<bits/stdc++.h>`.
#[cfg(unix)]
#[test]
fn contest_code_builds_with_clangs_library() {
    needs!("clang++");
    let desk = Desk::new();
    desk.write("bin/g++", "#!/bin/sh\nexec clang++ -stdlib=libc++ \"$@\"\n");
    referee_common::system::set_mode(&desk.path("bin/g++"), 0o755).unwrap();
    desk.write(
        "bot.cpp",
        format!("#include <bits/stdc++.h>\nstd::map<int, std::bitset<9>> seen;\n{SMALLEST_C}"),
    );
    let mut run = command(&desk, "run bot.cpp builtin:random --time 10s --no-sandbox --out out");
    Ran::of(run.env("PATH", format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap())))
        .expect(0);
    assert_eq!(
        manifest(&desk)["contestants"][0]["notes"],
        json!(["built with a stand-in for <bits/stdc++.h>"])
    );
    assert!(desk.games("out").iter().all(|game| game["forfeits"] == json!([])));
}
