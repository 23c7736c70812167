//! `referee tune`. `cargo bench --bench tune` measures how well it does.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::{Desk, Ran, eventually, highest};

/// It is best at WHOLE=7 and PART=0.3. At the start of [`PARAMETERS`] it lacks 650 Elo.
const ELO: &str = r#"-10 * pow(number("WHOLE") - 7, 2) - 1600 * pow(number("PART") - 0.3, 2)"#;
const PARAMETERS: &str = "--param WHOLE=2:0:10 --param PART=0.8:0:1";

fn desk(players: usize, elo: &str) -> Desk {
    let desk = Desk::new();
    desk.write("judge.c", highest::judge(players))
        .write("bot.c", highest::bot(elo))
        .write("rival.c", highest::bot("-100"));
    desk
}

fn tune(desk: &Desk, flags: &str) -> Ran {
    desk.typed(&format!("tune bot.c --judge judge.c {flags}"))
}

#[test]
fn it_finds_the_best_values_in_any_game_against_itself_or_others() {
    needs!("sandbox", "gcc");
    for (players, against) in
        [(1, ""), (2, ""), (2, " --against rival.c"), (3, ""), (4, " --against rival.c --against bot.c")]
    {
        let flags = format!("{PARAMETERS} --players {players} --games 800 --pairs 12 --json{against}");
        let found = tune(&desk(players, ELO), &flags).expect(0).json();
        let whole = found["best"]["WHOLE"].as_i64().unwrap();
        let part = found["best"]["PART"].as_f64().unwrap();
        assert!((6..=8).contains(&whole) && (part - 0.3).abs() < 0.13, "{flags}: {found}");
        assert_eq!(
            [&found["games"], &found["gain"], &found["unread"]],
            [&json!(800), &json!(true), &json!([])]
        );
        assert_eq!(
            [&found["elo"], &found["elo_error"]],
            [&found["duel"]["elo"], &found["duel"]["elo_error"]]
        );
    }
}

#[test]
fn it_ends_alike_for_any_jobs_and_after_any_stop() {
    needs!("sandbox", "gcc");
    let desk = desk(2, ELO);
    let line = |flags: &str| format!("{PARAMETERS} --pairs 10 --json {flags}");
    let whole = tune(&desk, &line("--games 600 --out whole --jobs 5")).expect(0).json();

    tune(&desk, &line("--games 30 --out out --jobs 1")).expect(0);
    let length = || desk.read("out/tuning-steps.jsonl").len();
    for signal in [Signal::INT, Signal::KILL] {
        let before = length();
        let line = format!("tune bot.c --judge judge.c {}", line("--games 99999 --out out"));
        let stopped = Ran::during(&mut desk.command(&Vec::from_iter(line.split(' '))), |child| {
            eventually(60, "no step was added", || length() > before);
            kill_process(Pid::from_child(child), signal).unwrap();
        });
        assert_eq!(stopped.stderr.contains("The same command goes on with it"), signal == Signal::INT);
    }
    let kept = String::from_iter(desk.read("out/tuning-steps.jsonl").split_inclusive('\n').take(200));
    desk.write("out/tuning-steps.jsonl", kept + "{\"resu");
    assert_eq!(
        tune(&desk, &line("--games 600 --out out")).expect(0).says(&["Going on with out"]).json(),
        whole
    );
    assert_eq!(desk.read("out/tuning-steps.jsonl"), desk.read("whole/tuning-steps.jsonl"));
    desk.typed("verify out/duel-after-600").expect(0);

    tune(&desk, &line("--games 600 --out out --seed 5"))
        .expect(2)
        .says(&["the seed is different", "--fresh"]);
    tune(&desk, "--param PART=0.8:0:2 --out out")
        .expect(2)
        .says(&["its parameters are WHOLE=2:0:10, PART=0.8:0:1"]);
    assert_ne!(
        tune(&desk, &line("--games 600 --out out --seed 5 --fresh")).expect(0).json()["best"],
        whole["best"]
    );
    assert_eq!(desk.read("out.old-1/tuning-steps.jsonl"), desk.read("whole/tuning-steps.jsonl"));
    desk.write("bot.c", highest::bot("0"));
    tune(&desk, &line("--games 600 --out whole")).expect(2).says(&["the bot has changed"]);
}

#[test]
fn a_value_that_forfeits_is_a_loss_and_is_reported() {
    needs!("sandbox", "gcc");
    let desk = desk(2, r#"number("RISK") > 0.6 ? (exit(7), 0) : 300 * number("RISK")"#);
    let found = tune(&desk, "--param RISK=0.5:0:1 --games 600 --pairs 5 --json").expect(0).json();
    assert!(
        found["best"]["RISK"].as_f64().unwrap() < 0.6 && found["forfeits"]["crash"].as_u64() > Some(0),
        "{found}"
    );
    assert!(found["forfeit_examples"][0]["values"]["RISK"].as_f64().unwrap() > 0.6);
    tune(&desk, "--param RISK=0.5:0:1 --games 600 --pairs 5").expect(0).says(&[
        "counted as losses: crash ",
        "with RISK=0.",
        "status 7",
    ]);
    tune(&desk, "--param RISK=0.9:0:1 --out other")
        .expect(2)
        .says(&["with the start values, the bot forfeits"]);
}

#[test]
fn a_parameter_that_is_not_read_is_named_and_no_gain_is_no_gain() {
    needs!("sandbox", "gcc");
    let parameters = "--param PART=0.3:0:1 --param PRAT=1:0:9 --param WHOLE=7:0:10 --games 40 --pairs 20";
    let steady = desk(2, ELO);
    tune(&steady, parameters).expect(0).says(&["seems not to read PRAT,", "no gain"]);
    tune(&steady, &format!("{parameters} --sprt 0,50")).expect(1);
    // Its own address differs in each run, so its games show nothing.
    let erratic = desk(2, &format!("{ELO} + (size_t)&opening % 1000003 / 1e4"));
    assert_eq!(tune(&erratic, &format!("{parameters} --json")).expect(0).json()["unread"], json!(["PRAT"]));
}

#[test]
fn what_would_spoil_the_tuning_or_its_duel_is_refused_before_the_first_step() {
    needs!("sandbox", "gcc");
    for (players, flags, why) in [
        (2, "--against crash", "the opponents forfeit each of 10 games"),
        (3, "--field broken.c", "does not build"),
        (1, "--best-of 3", "one-player games with --best-of"),
        (2, "--pairs 9000000", "lower --pairs"),
    ] {
        let desk = desk(players, ELO);
        desk.write("crash", "#!/bin/sh\nexit 1").write("broken.c", "int main(");
        tune(&desk, &format!("{PARAMETERS} --players {players} --out out {flags}")).expect(2).says(&[why]);
        assert!(!desk.path("out/tuning-steps.jsonl").exists());
    }
}

#[test]
fn its_duel_has_unused_openings_and_may_change_without_a_new_tuning() {
    needs!("sandbox", "gcc");
    let desk = desk(3, ELO);
    desk.write("book", String::from_iter((1..=30).map(|number| format!("{number}\n"))));
    let line = format!("{PARAMETERS} --players 3 --openings book --games 40 --pairs 2 --out out");
    tune(&desk, &line).expect(0);
    let first_request = desk.records("out/duel-after-40")[0].moves[0].request.clone().unwrap();
    assert!(first_request.contains(" 21"), "{first_request}");
    tune(&desk, &format!("{line} --field rival.c --best-of 3"))
        .expect(0)
        .says(&["Going on with out, which holds 40 games"]);
    let first_request = desk.records("out/duel-after-40")[0].moves[0].request.clone().unwrap();
    assert!(first_request.contains(" 21"), "{first_request}");
    desk.typed("verify out/duel-after-40.old-1").expect(0);
    desk.typed("verify out").expect(2).says(&["holds a tuning", "duel-after-N"]);
}

#[test]
fn a_bot_that_is_declared_simple_is_so_in_the_tuning_and_in_its_duel() {
    needs!("sandbox", "gcc");
    for names in ["new", "new,old"] {
        let desk = desk(2, ELO);
        desk.write("simple", "#!/bin/sh\necho $PART");
        let flags = format!(
            "--bots botzone --simple-bots {names} --param PART=0.5:0:1 --games 4 --pairs 1 --out out --json"
        );
        let found = desk.typed(&format!("tune simple --judge judge.c {flags}")).expect(0).json();
        assert_eq!(found["duel"]["forfeits"], json!({"new": {}, "old": {}}));
    }
}

#[test]
fn a_warm_python_bot_reads_its_values_in_a_built_in_game() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let bot = "import os\ntaken = open('game.in').read()\nopen('game.out', 'w').write(next(n for n in os.environ['FIRST'] + '123456789' if n not in taken))";
    let found = desk
        .write("bot.py", bot)
        .typed("tune bot.py --param FIRST=1:1:9 --games 20 --pairs 2 --json")
        .expect(0)
        .json();
    assert_eq!([&found["unread"], &found["forfeits"]], [&json!([]), &json!({})]);
    assert!(desk.path("results/tune-bot/report.html").exists());
}

#[test]
fn an_engines_option_is_set_as_an_option_and_its_range_is_checked() {
    needs!("sandbox");
    let desk = Desk::new();
    let greet = "echo option name Skill Level type spin default 0 min 0 max 9; echo uciok";
    let go = "[ $skill -ge 5 ] && echo bestmove a1a8 || echo bestmove resign";
    desk.write("engine", format!(
        "#!/bin/sh\nwhile read -r line; do case $line in\nuci) {greet};;\nisready) echo readyok;;\nsetoption*) skill=${{line##* }};;\ngo*) {go};;\nesac; done\n"
    ));
    desk.write("book.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - -");
    let tune = |parameter: &str| {
        desk.referee(&[
            "tune",
            "engine",
            "--game",
            "chess",
            "--openings",
            "book.epd",
            "--games",
            "200",
            "--pairs",
            "2",
            "--json",
            "--param",
            parameter,
        ])
    };
    let found: Value = tune("skill level=4:0:9").expect(0).json();
    assert!(found["best"]["skill level"].as_i64() >= Some(5) && found["gain"] == true, "{found}");
    tune("Skill Level=4:0:10")
        .expect(2)
        .says(&["--param: Skill Level: the engine takes a whole number from 0 to 9"]);
    tune("Skill Level=4.0:0:9").expect(2).says(&["takes a whole number"]);
    tune("Skil Level=4:0:9").expect(2).says(&["did you mean \"Skill Level\"?"]);
}

#[test]
fn bad_parameters_and_a_folder_of_other_files_are_refused() {
    let desk = Desk::new();
    let refused = |flags: &str| desk.typed(&format!("tune builtin:random {flags}")).expect(2);
    refused("--param A=5:9:1").says(&["is empty", "START:LOW:HIGH"]);
    refused("--param A=1:0:2 --param A=1:0:3").says(&["names A twice"]);
    refused("--param REFEREE_SEED=1:0:2").says(&["the referee's own"]);
    desk.write("notes/plan.txt", "mine");
    refused("--param A=1:0:2 --out notes --fresh").says(&["holds other files"]);
    assert_eq!(desk.read("notes/plan.txt"), "mine");
}

#[test]
fn its_page_plots_each_parameter_in_a_browser() {
    let Some(browser) = Browser::find() else { return };
    needs!("sandbox", "gcc");
    let desk = desk(2, ELO);
    let found =
        tune(&desk, &format!("{PARAMETERS} --param TYPO=1:0:2 --games 200 --pairs 10 --out out --json"))
            .expect(0)
            .json();
    browser.run(
        "duels.mjs",
        "tuning",
        &[desk.path("out").to_str().unwrap(), &found["best"]["PART"].to_string()],
    );
}
