//! `referee check`, as a contestant runs it.

use std::process::Command;

use serde_json::json;

use crate::common::{Desk, Ran, SMALLEST_SH};

/// Perfect play, except where `FLAW` sets `move`. Hands are sets of bits.
const MINIMAX_C: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int wins(int hand) {
    for (int a = 1; a < 10; a++)
        for (int b = a + 1; b < 15 - a - b; b++)
            if (hand >> a & hand >> b & hand >> (15 - a - b) & 1) return 1;
    return 0;
}
int best(int mine, int theirs, int enough, int *move) {
    if (wins(theirs)) return -1;
    int top = -2, reply;
    for (int n = 1; n < 10 && top < enough; n++) {
        if ((mine | theirs) >> n & 1) continue;
        int value = -best(theirs, mine | 1 << n, top < -1 ? 1 : -top, &reply);
        if (value > top) top = value, *move = n;
    }
    return top < -1 ? 0 : top;
}
int main(void) {
    int hands[2] = {0}, line = 0, c, move = 0;
    for (FILE *in = fopen("game.in", "r"); (c = fgetc(in)) != EOF; line += c == '\n')
        if (c > '0') hands[line] |= 1 << (c - '0');
    best(hands[0], hands[1], 1, &move);
    FLAW;
    fprintf(fopen("game.out", "w"), "%d\n", move);
}
"#;

/// Hides in one place, and shoots row by row.
const SWEEPER_SH: &str = "#!/bin/sh\n{ read -r _; read -r phase; read -r k; } < game.in\n\
    if [ $phase = 0 ]; then echo 4 6 U; else echo $((k % 7 + 1)) $((k / 7 + 1)); fi > game.out\n";

fn check_minimax_with(flaw: &str) -> Ran {
    Desk::new().write("bot.c", MINIMAX_C.replace("FLAW", flaw)).referee(&[
        "check",
        "bot.c",
        "--never-loses",
        "--json",
    ])
}

#[test]
fn minimax_never_loses_and_has_the_best_win_rates() {
    let report =
        Desk::new().referee(&["check", "builtin:minimax", "--never-loses", "--json"]).expect(0).json();
    assert_eq!(report["win_rate_vs_random"], json!({"first": 0.994792, "second": 0.916402}));
    let facts = ["passed", "exhaustive", "seeds", "forfeits", "losing_lines"].map(|key| &report[key]);
    assert_eq!(json!(facts), json!([true, true, 1, {}, 0]));
}

#[test]
fn the_classic_hunters_have_their_known_means_and_worst_cases() {
    for (bot, mean, worst) in [("hunter", 4.458333, 7), ("cross", 5.458333, 8), ("bisect", 6.9375, 12)] {
        let bot = format!("builtin:plane-{bot}");
        let report = Desk::new().referee(&["check", &bot, "--game", "planes", "--json"]).expect(0).json();
        let facts = ["exhaustive", "layouts", "mean_shots", "max_shots"].map(|key| &report[key]);
        assert_eq!(json!(facts), json!([true, 48, mean, worst]), "{bot}");
        assert_eq!(report["placements"]["predictable"], false);
    }
}

#[test]
fn a_plane_bot_is_told_where_it_is_slow_and_how_often_the_ace_beats_it() {
    let desk = Desk::new();
    let report = desk.typed("check builtin:plane-bisect --game planes --json").expect(0).json();
    assert_eq!(report["slowest_layouts"][0], json!({"layout": report["worst_layout"], "mean_shots": 12.0}));
    let duel = "duel builtin:plane-ace builtin:plane-bisect --game planes --pairs 100 --json";
    let played = desk.typed(duel).expect(0).json()["score"].as_f64().unwrap();
    let estimate = report["ace_wins"].as_f64().unwrap();
    assert!((estimate - played).abs() < 0.06, "{estimate} against {played}");
    for game in ["planes", "planes-8x2 --samples 30 --seeds 2"] {
        let report = desk.typed(&format!("check builtin:plane-ace --json --game {game}")).expect(0).json();
        let [low, high] = [0, 1].map(|end| report["ace_wins_interval"][end].as_f64().unwrap());
        // On 7x1 the shots of `check` sometimes draw a last shot from it, which costs it a little.
        assert!(low < 0.51 && 0.5 < high && high - low < 0.5, "{game}: {low} to {high}");
        assert_eq!(report["placements"]["predictable"], false);
    }
}

#[test]
fn an_exploiter_beats_a_bot_by_its_slow_layouts_and_by_its_hiding() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    let check =
        |bot: &str, more: &str| desk.typed(&format!("check {bot} --seeds 1 --game planes-{more}")).expect(0);
    let report = check("builtin:plane-hunter", "9x2 --samples 200 --json").json();
    assert_eq!(report["exploiter"]["games"], 80);
    assert!(report["exploiter"]["wins_interval"][0].as_f64().unwrap() > 0.55, "{report}");
    assert!(
        check("builtin:plane-hunter", "9x2 --samples 20 --json").json().get("exploiter").unwrap().is_null()
    );

    // It shoots row by row, and always hides in one place.
    let fixed = "#include <stdio.h>\n\
        int main(void) { int n, p, shooting, fired; FILE *in = fopen(\"game.in\", \"r\"), *out = fopen(\"game.out\", \"w\");\n\
        fscanf(in, \"%d %d %d %d\", &n, &p, &shooting, &fired);\n\
        if (shooting) fprintf(out, \"%d %d\", fired % n + 1, fired / n + 1); else fputs(\"3 1 D\\n6 8 U\", out); }";
    desk.write("fixed.c", fixed);
    check("fixed.c", "8x2 --samples 100")
        .says(&["An exploiter that had studied it won 100% of 40 games (95%: 91 to 100)."]);
}

#[test]
fn the_aces_chance_has_no_interval_from_one_seed_and_is_not_given_after_a_forfeit() {
    needs!("sandbox");
    let desk = Desk::new();
    let report = desk.typed("check builtin:random --game planes-5x1 --seeds 1 --json").expect(0).json();
    assert!(
        report["ace_wins"].as_f64().unwrap() > 0.6 && report.get("ace_wins_interval").unwrap().is_null(),
        "{report}"
    );
    // It shoots row by row, and fails only from the second seat.
    let first_only = "#!/bin/sh\nwhile read line; do all=\"$all $line\"; done < game.in\nset -- $all\n\
        [ $3 = 0 ] && echo 3 5 U > game.out && exit\n\
        n=$4; shift $((4 + 3 * n)); [ $1 = $n ] && echo $((n % 5 + 1)) $((n / 5 + 1)) > game.out";
    let report = desk.write("a.sh", first_only).typed("check a.sh --game planes-5x1 --json").expect(1).json();
    assert!(report["mean_shots"].is_number() && report.get("ace_wins").unwrap().is_null(), "{report}");
}

#[test]
fn a_losing_line_is_drawn_and_fails_only_the_gate_that_asks() {
    let desk = Desk::new();
    let said = ["The shortest loss", "<- this move loses; better: "];
    desk.referee(&["check", "builtin:largest-number"]).expect(0).says(&said);
    desk.referee(&["check", "builtin:largest-number", "--never-loses"])
        .expect(1)
        .says(&["FAIL  never loses"]);
}

#[test]
fn a_minimax_that_is_wrong_in_one_position_is_caught_there() {
    needs!("sandbox", "gcc");
    assert_eq!(check_minimax_with("").expect(0).json()["losing_lines"], 0);
    let report = check_minimax_with("if (!hands[0] && hands[1] == 1 << 8) move = 1").expect(1).json();
    let loss = &report["shortest_loss"];
    assert_eq!(json!([loss["moves"][0], loss["moves"][1], loss["mistake"]]), json!([8, 1, 2]));
    assert_eq!(loss["would_have_held"], json!([5]));
}

#[test]
fn a_bot_that_uses_the_seed_is_checked_under_several() {
    let ran = Desk::new().referee(&["check", "builtin:win-block", "--seeds", "3", "--json"]).expect(0);
    assert_eq!(json!([ran.json()["seeds"], ran.json()["exhaustive"]]), json!([3, true]));
}

#[test]
fn an_executable_that_reads_the_clock_gets_a_sample_and_no_proof_but_its_source_is_seeded() {
    needs!("sandbox", "gcc");
    let source = MINIMAX_C.replace("FLAW", "if (!hands[1]) move = time(0) % 9 + 1");
    let desk = Desk::new();
    let report = desk.compile("bot", &source).typed("check bot --never-loses --json").expect(0).json();
    assert_eq!(json!([report["repeatable"], report["exhaustive"]]), json!([false, false]));
    let seeded =
        desk.write("bot.c", source).typed("check bot.c --never-loses --seeds 2 --json").expect(0).json();
    assert_eq!(json!([seeded["repeatable"], seeded["seeds"]]), json!([true, 2]));
}

#[test]
fn the_command_printed_with_a_forfeit_runs_that_move_again() {
    needs!("sandbox");
    let desk = Desk::new();
    let flaw = "[ \"$a/$b\" = /7 ] && { echo \"seed $REFEREE_SEED\" >&2; echo hello; exit 3; }\nfor n";
    desk.write("it's mine.sh", SMALLEST_SH.replace("for n", flaw));
    let report = desk
        .referee(&["check", "it's mine.sh", "--time", "2s", "--memory", "32M", "--json"])
        .expect(1)
        .json();
    assert_eq!(report["forfeits"], json!({"crash": 1}));
    let incident = |key: &str| report["incidents"][0][key].as_str().unwrap();
    assert_eq!(desk.read(incident("file")), "\n7\n");
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", incident("command")])
        .current_dir(desk.path(""))
        .env("REFEREE_CACHE", desk.path("cache"));
    let seed = format!("| seed {}", incident("move_seed"));
    Ran::of(shell.env_remove("GITHUB_STEP_SUMMARY"))
        .expect(1)
        .says(&["| hello", &seed, "crash", "2000 ms", "32 MiB"]);
}

#[test]
fn one_move_is_judged_by_the_game_that_its_input_names() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("sweeper.sh", SWEEPER_SH)
        .write("fresh.in", "7 1\n1\n0\n0\n")
        .write("again.in", "7 1\n1\n1\n2 1 0\n0\n");
    assert_eq!(
        desk.referee(&["check", "sweeper.sh", "--input", "fresh.in", "--json"]).expect(0).json()["move"],
        "1 1"
    );
    desk.referee(&["check", "sweeper.sh", "--input", "again.in"]).expect(1).says(&["shot at (2, 1) again"]);
}

#[test]
fn a_fixed_placement_is_warned_of_and_each_shot_gate_fails_alone() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("sweeper.sh", SWEEPER_SH);
    // The heads lie evenly around the 25th cell, and the last is at (5, 7).
    for (mean, worst, status) in [("25", "47", 0), ("24.9", "47", 1), ("25", "46", 1)] {
        let gates =
            ["check", "sweeper.sh", "--game", "planes", "--max-mean-shots", mean, "--max-shots", worst];
        desk.referee(&gates).expect(status).says(&["predictable", "only 1 layout", "took 47 shots"]);
    }
}

#[test]
fn a_large_board_is_sampled_and_its_mean_gets_an_interval() {
    let arguments = [
        "check",
        "builtin:plane-hunter",
        "--game",
        "planes-11x2",
        "--samples",
        "40",
        "--seeds",
        "1",
        "--json",
    ];
    let report = Desk::new().referee(&arguments).expect(0).json();
    assert_eq!(json!([report["layouts"], report["exhaustive"]]), json!([40, false]));
    let [low, high] = [0, 1].map(|end| report["mean_shots_interval"][end].as_f64().unwrap());
    assert!((low..high).contains(&report["best_known_mean_shots"].as_f64().unwrap()), "{report}");
}

#[test]
fn a_bot_that_does_not_build_fails_with_the_compilers_words() {
    needs!("sandbox", "gcc");
    Desk::new().write("bot.c", "int main() { oops }").referee(&["check", "bot.c"]).expect(1).says(&["oops"]);
}

#[test]
fn flags_and_inputs_that_do_not_fit_are_refused_by_name() {
    let desk = Desk::new();
    desk.write("over.in", "1 6 8\n2 3 5\n");
    for (flags, cause) in [
        (&["--max-shots", "7"][..], "--game planes"),
        (&["--game", "planes", "--never-loses"], "gate for pick15"),
        (&["--game", "planes", "--max-mean-shots", "NaN"], "positive number"),
        (&["--input", "over.in"], "with a move to make"),
        (&["--input", "absent.in"], "absent.in"),
        (&["--judge", "over.in", "--never-loses"], "built-in games"),
    ] {
        desk.referee(&[&["check", "builtin:random"], flags].concat()).expect(2).says(&[cause]);
    }
}

#[test]
fn the_gates_reach_junit_and_the_github_summary() {
    let desk = Desk::new();
    desk.write("summary.md", "earlier\n");
    let mut command =
        desk.command(&["check", "<a|b>=builtin:largest-number", "--never-loses", "--junit", "ci/check.xml"]);
    Ran::of(command.env("GITHUB_STEP_SUMMARY", "summary.md")).expect(1);
    let junit = desk.read("ci/check.xml");
    let summary = desk.read("summary.md");
    assert!(junit.contains(r#"name="Check of &lt;a|b&gt; at pick15" tests="2" failures="1""#), "{junit}");
    assert!(summary.starts_with("earlier\n### Failed: Check of \\<a\\|b\\>"), "{summary}");
    assert!(summary.contains("| never loses | **FAIL** |"), "{summary}");
}

#[test]
fn the_printed_command_reads_the_source_in_the_same_encoding() {
    needs!("sandbox", "python3", "bash");
    let desk = Desk::new();
    desk.write("bot.py", b"if len('No\xEBl') == 4: exit(1)\nopen('game.out', 'w').write('5')");
    let report = desk.typed("check bot.py --encoding windows-1252 --json").expect(1).json();
    desk.paste(report["incidents"][0]["command"].as_str().unwrap()).expect(1).says(&["crash"]);
}
