//! How often `duel --sprt 0,20` passes a bot that is no stronger, when both bots call `srand(time(0))`. It needs gcc.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::thread;

use serde_json::Value;

const DUELS: usize = 100;
const MOST_PASSES: usize = 10;
/// Executables mostly wait for the clock, so several duels run at once.
const AT_ONCE: usize = 4;

const SOURCE: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
    char taken[99] = {0};
    fread(taken, 1, 98, fopen("game.in", "r"));
    srand(time(0) * FACTOR + strlen(taken));
    int digit;
    do digit = '1' + rand() % 9; while (strchr(taken, digit));
    fputc(digit, fopen("game.out", "w"));
}
"#;

fn duel(folder: &Path, ending: &str, seed: usize) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
    command
        .args(format!("duel new{ending} old{ending} --sprt 0,20 --seed {seed} --jobs 1 --json").split(' '));
    let output = command.current_dir(folder).env("REFEREE_CACHE", folder.join("cache")).output().unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, factor) in [("new", "31"), ("old", "37")] {
        let source = format!("{name}.c");
        fs::write(folder.join(&source), SOURCE.replace("FACTOR", factor)).unwrap();
        let built = Command::new("gcc").args(["-static", "-o", name, &source]).current_dir(folder).status();
        assert!(built.unwrap().success());
    }
    let mut is_met = true;
    for (kind, ending) in [("sources", ".c"), ("static executables", "")] {
        let share =
            |first: usize| (first..DUELS).step_by(AT_ONCE).map(|seed| duel(folder, ending, seed)).collect();
        let duels: Vec<Value> = thread::scope(|scope| {
            let threads = Vec::from_iter((0..AT_ONCE).map(|first| scope.spawn(move || share(first))));
            threads.into_iter().flat_map(|thread| -> Vec<Value> { thread.join().unwrap() }).collect()
        });
        let count = |verdict: &str| duels.iter().filter(|duel| duel["sprt"]["verdict"] == verdict).count();
        let passed = count("H1");
        let failed = count("H0");
        let undecided = count("undecided");
        println!(
            "{kind}: {passed} passed (at most {MOST_PASSES}), {failed} failed, {undecided} had no verdict"
        );
        is_met &= passed <= MOST_PASSES;
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
