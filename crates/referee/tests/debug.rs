//! `--debug`: a build with symbols and sanitizers, and the command that opens its move in gdb.

use crate::common::{Desk, Ran, SMALLEST_C, SMALLEST_SH, skip};

/// It writes past its array on line 5, which an ordinary build does not notice.
const OVERFLOW_C: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
    int n = 0, *volatile seen = malloc(12); if (scanf(\"%d\", &n) != 1) return 0;\n\
    seen[n] = atoi(getenv(\"REFEREE_SEED\"));\n\
    puts(\"5\"); }\n";

const OVERFLOW_RS: &str = "fn main() {\n\
    let length = std::fs::read(\"game.in\").unwrap().len() as u8;\n\
    let sum = length + 254;\n\
    std::fs::write(\"game.out\", (sum + 4).to_string()).unwrap();\n}\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("game.in", "\n3\n");
    desk
}

fn has_sanitizers() -> bool {
    let found = Ran::of(std::process::Command::new("gcc").arg("-print-file-name=libasan.so")).stdout;
    found.starts_with('/') || {
        skip("gcc has no libasan");
        false
    }
}

#[test]
fn a_sanitizer_names_the_line_and_gdb_stops_there_with_the_moves_input_and_seed() {
    needs!("sandbox", "gcc", "gdb", "bash");
    if !has_sanitizers() {
        return;
    }
    let desk = desk();
    let line = "check game.c --io stdio --input game.in --move-seed 77 --memory 16M";
    desk.write("game.c", OVERFLOW_C).typed(line).expect(0);
    let report = desk.typed(&format!("{line} --debug --json")).expect(1).json();
    assert!(
        report["forfeit"]["detail"].as_str().unwrap().contains("heap-buffer-overflow game.c:5"),
        "{report}"
    );
    let session = "-batch -ex 'break 5' -ex run -ex 'print n' -ex 'show environment REFEREE_SEED'";
    desk.paste(&format!("{} {session}", report["gdb"].as_str().unwrap())).says(&[
        "seen[n] =",
        "$1 = 3",
        "= 77",
    ]);
}

#[test]
fn a_recorded_move_of_cpp_is_debugged_and_a_sound_bot_passes() {
    needs!("sandbox", "g++");
    if !has_sanitizers() {
        return;
    }
    let desk = desk();
    desk.write("ada.cpp", SMALLEST_C.replace("int taken", "new int[3]; int taken"));
    desk.typed("run ada.cpp builtin:minimax --out out").expect(0);
    let ran = desk.typed("replay out ada.minimax.r1m1g1 --move 3 --debug");
    ran.expect(0).says(&["-fsanitize=address,undefined", "gdb -q", "is legal"]);
}

#[test]
fn rust_gets_overflow_checks_alone_and_in_a_cargo_project() {
    needs!("sandbox", "rustc", "cargo");
    let desk = desk();
    desk.write("lone.rs", OVERFLOW_RS).write("project/src/main.rs", OVERFLOW_RS);
    desk.write("project/Cargo.toml", "[package]\nname = 'bot'\nversion = '0.1.0'\nedition = '2021'\n");
    desk.typed("check lone.rs --input game.in").expect(0);
    for bot in ["lone.rs", "project"] {
        let ran = desk.typed(&format!("check {bot} --input game.in --debug"));
        ran.expect(1).says(&["add with overflow", "bot::main", ".rs:3:"]);
    }
}

#[test]
fn a_panic_is_named_as_the_cause_and_gdb_stops_at_it() {
    needs!("sandbox", "rustc", "gdb", "bash");
    let desk = desk();
    let report =
        desk.write("lone.rs", OVERFLOW_RS).typed("check lone.rs --input game.in --debug --json").json();
    assert!(
        report["forfeit"]["detail"].as_str().unwrap().ends_with("attempt to add with overflow"),
        "{report}"
    );
    desk.paste(&format!("{} -batch -ex run -ex bt", report["gdb"].as_str().unwrap()))
        .says(&["in bot::main ()"]);
}

#[test]
fn other_languages_and_a_check_of_more_than_one_move_are_refused() {
    needs!("sandbox");
    let desk = desk();
    desk.write("a.sh", SMALLEST_SH)
        .typed("check a.sh --input game.in --debug")
        .expect(2)
        .says(&["C, C++ and Rust"]);
    desk.typed("check a.sh --debug").expect(2).says(&["--input"]);
}

#[test]
fn a_compiler_without_the_sanitizers_libraries_still_gives_symbols() {
    needs!("sandbox", "gcc");
    let compiler = "case $* in *-fsanitize=*) echo ld: cannot find -lubsan; exit 1;; esac; exec gcc \"$@\"";
    let desk = desk();
    desk.write(
        "cup.toml",
        format!("[languages.c]\nbuild = ['sh', '-c', '{compiler}', 'sh', '-o', '{{out}}/bot', '{{source}}']"),
    );
    let ran = desk.write("a.c", SMALLEST_C).typed("check a.c --config cup.toml --input game.in --debug");
    ran.expect(0).says(&["with no sanitizer", "gdb -q"]);
}

#[test]
fn undefined_behaviour_in_an_inline_function_of_c_is_named_as_the_cause() {
    needs!("sandbox", "gcc");
    if !has_sanitizers() {
        return;
    }
    let desk = desk();
    desk.write(
        "a.c",
        "inline int add(int new) { return new + 2147483647; }\nint main(int n, char **v) { return add(n); }",
    );
    let report = desk.typed("check a.c --input game.in --debug --json").expect(1).json();
    assert!(report["forfeit"]["detail"].as_str().unwrap().contains("signed integer overflow"), "{report}");
}

#[test]
fn a_source_is_debugged_in_the_standard_that_it_plays_in() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    desk.write("bot.c", SMALLEST_C.replace("taken", "bool")).write("game.in", "1\n2\n");
    let ran = desk.typed("check bot.c --input game.in --debug").expect(0).says(&["the move 3 is legal"]);
    assert!(!ran.stderr.contains("C23"), "{}", ran.stderr);
}
