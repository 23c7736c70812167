//! The trial moves of a dry run, and forfeits that name their likely cause.

use serde_json::json;

use crate::common::{Desk, SMALLEST_SH};

const WRITES: &str = "FILE *out = fopen(\"game.out\", \"w\"); fputs(\"5\", out); fclose(out);";

#[test]
fn each_contestant_moves_from_both_seats_and_nothing_is_written() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write_all(
        "all",
        &[
            ("ada", SMALLEST_SH),
            ("opener", "#!/bin/sh\necho 5 > game.out"),
            ("mute", "#!/bin/sh\n"),
            ("none/x.txt", ""),
        ],
    );
    let listed = desk.dry_run(&["all"]);
    let moves = Vec::from_iter(
        listed.of("ada")["trial"]["moves"].as_array().unwrap().iter().map(|it| [&it["seat"], &it["move"]]),
    );
    assert_eq!(json!(moves), json!([["first", "1"], ["second", "2"]]));
    assert_eq!(
        json!(Vec::from_iter(listed.contestants().map(|who| &who["moves"]))),
        json!([true, false, false, false])
    );
    desk.referee(&["run", "all", "--dry-run"]).expect(0).says(&[
        "no: illegal-move",
        "opener forfeits (illegal-move) as the second player",
        "mute forfeits (no-output) as the first player",
        "none does not build",
        "with 7 moves to a game",
        "core-hours",
    ]);
    assert!(!desk.path("results").exists());
}

#[test]
fn the_estimate_follows_the_time_of_the_trial_moves() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let slow = "import time; time.sleep(0.5); taken = open('game.in').read()\n\
        open('game.out', 'w').write(next(n for n in '123456789' if n not in taken))";
    desk.write_all("all", &[("ada", SMALLEST_SH), ("bo", SMALLEST_SH), ("slow.py", slow)]);
    let listed = desk.dry_run(&["all", "--rounds", "10", "--jobs", "1", "--cold"]);
    let moves = listed.of("slow")["trial"]["moves"].as_array().unwrap();
    let mean_ms = moves.iter().map(|played| played["time_ms"].as_f64().unwrap()).sum::<f64>() / 2.0;
    // It has 40 games, and half the 7 moves of each.
    let own = 40.0 * 3.5 * mean_ms / 1000.0;
    let estimate = listed.json["estimated_seconds"].as_f64().unwrap();
    assert!(
        own <= estimate && estimate < listed.json["worst_case_core_hours"].as_f64().unwrap() * 3600.0,
        "{own} {estimate}"
    );
}

#[test]
fn under_a_judge_a_trial_move_is_judged() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("judge.py", include_str!("judges/pick15.py"));
    desk.write_all("all", &[("ada", SMALLEST_SH), ("opener", "#!/bin/sh\necho 5 > game.out")]);
    let listed = desk.dry_run(&["all", "--judge", "judge.py"]);
    assert_eq!(listed.of("ada")["moves"], true);
    assert_eq!(listed.of("opener")["trial"]["forfeit"]["seat"], "second");
}

#[test]
fn mistakes_in_c_and_cpp_are_named_in_run_check_and_the_report() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    let no_return = format!(
        "#include <stdio.h>\n__attribute__((noinline)) int play() {{\n{WRITES}\nfor (int i = 0; i < 3; i++) puts(\"x\");\n}}\nint main() {{ play(); }}"
    );
    let void_main = format!("#include <stdio.h>\nvoid main() {{ {WRITES} printf(\"done\"); }}");
    let forks =
        format!("#include <stdio.h>\n#include <unistd.h>\nint main() {{ if (fork() == 0) {{ {WRITES} }} }}");
    let desktop =
        "#include <stdio.h>\nint main() { return fgetc(fopen(\"C:\\\\Users\\\\ada\\\\game.in\", \"r\")); }";
    desk.write_all(
        "all",
        &[
            ("no-return.cpp", &no_return),
            ("void.c", &void_main),
            ("void-cpp.cpp", &void_main),
            ("forks.c", &forks),
            ("desktop.c", desktop),
        ],
    );
    desk.write_all("all", &[("lone.c", "#include \"board.h\""), ("folder/game.c", "#include \"board.h\"")]);
    let listed =
        desk.dry_run(&["all/forks.c", "all/desktop.c", "all/void-cpp.cpp", "all/lone.c", "all/folder"]);
    listed.forfeits("forks", "a bot is one process").forfeits("desktop", "in the working directory");
    listed
        .does_not_build("void-cpp", "use int main and return 0")
        .does_not_build("lone", "board.h: No such file")
        .does_not_build("lone", "enter a folder");
    listed.does_not_build("folder", "board.h is neither in the submission nor installed");

    let causes =
        ["a missing return", "no-return.cpp:5:1: warning: no return statement", "use int main and return 0"];
    desk.referee(&["run", "all/no-return.cpp", "all/void.c", "--out", "out", "--time", "200ms"])
        .expect(0)
        .says(&causes);
    assert!(causes.iter().all(|cause| desk.read("out/report.html").contains(cause)));
    desk.write("position", "\n\n")
        .referee(&["check", "all/void.c", "--input", "position"])
        .expect(1)
        .says(&causes[2..]);
}

#[test]
fn mistakes_in_scripts_are_named() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("all/pool.py", "import multiprocessing\nmultiprocessing.Pool(2).map(abs, [5])");
    desk.write("all/shell", "#!/bin/sh\necho $(echo 5) > game.out");
    desk.write("all/beside.py", "import pathlib\n(pathlib.Path(__file__).parent / 'game.in').read_text()");
    desk.write_all("all/above", &[("src/game.py", "open('../data/book.txt')"), ("data/book.txt", "5")]);
    desk.write("all/plain.py", "open('other.txt')");
    let listed = desk.dry_run_all("");
    listed
        .forfeits("pool", "threads work")
        .forfeits("shell", "threads work")
        .forfeits("beside", "not beside the program");
    listed.forfeits("above", "open $REFEREE_BOT_DIR/data/book.txt");
    assert!(listed.of("plain")["trial"]["forfeit"]["detail"].as_str().unwrap().ends_with("'other.txt'"));

    desk.write_all("all/stray", &[("game.py", "open('output.txt', 'w').write('5')"), ("book.txt", "")]);
    desk.dry_run_all("io = 'stdio'").forfeits("stray", "wrote output.txt but printed nothing");
}
