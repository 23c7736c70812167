//! How long a class's download takes to list, and what data files add to a move.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::archives::zip;
use common::{Desk, Ran, SMALLEST_C};

const STUDENTS: usize = 300;
const MOST_SECONDS: f64 = 2.0;
/// Of a move of a project without data, against the same source alone.
const MOST_TIMES: f64 = 1.05;
const RUNS: usize = 15;

/// A zip of zips, as Moodle gives it. Every project differs, and has eight files in three folders.
fn download() -> Vec<u8> {
    let student = |number: usize| {
        let names = [
            "src/main.c",
            "src/board.c",
            "src/search.c",
            "include/board.h",
            "include/search.h",
            "tests/main.c",
            "README.md",
            "Makefile",
        ];
        let project =
            names.map(|name| (format!("bot/{name}"), format!("/* {number} */\n{}", SMALLEST_C.repeat(8))));
        (format!("Student {number}_{number}_assignsubmission_file_/bot.zip"), zip(&project))
    };
    zip(&Vec::from_iter((0..STUDENTS).map(student)))
}

/// A `--rejudge` of nobody is refused once all the submissions are in the cache, just before the builds.
fn seconds_to_list(desk: &Desk, run: usize) -> f64 {
    let mut command = desk.command(&["run", "class.zip", "--rejudge", "nobody"]);
    let started = Instant::now();
    Ran::of(command.env("REFEREE_CACHE", desk.path(format!("cache-{run}"))))
        .expect(2)
        .says(&["there is no contestant"]);
    started.elapsed().as_secs_f64()
}

fn milliseconds_a_move(desk: &Desk, bot: &str) -> f64 {
    let one = format!("a={bot}");
    let other = format!("b={bot}");
    let started = Instant::now();
    let ran = desk.referee(&["run", &one, &other, "--rounds", "150", "--jobs", "1", "--json"]).expect(0);
    started.elapsed().as_secs_f64() * 1000.0 / ran.json()["moves"].as_f64().unwrap()
}

fn main() {
    let desk = Desk::new();
    desk.write("class.zip", download());
    let slowest = (0..5).map(|run| seconds_to_list(&desk, run)).fold(0.0, f64::max);
    println!("{STUDENTS} projects are listed in {slowest:.2} s at most; the target is {MOST_SECONDS} s");

    let bots = ["alone.c", "no-data", "small-data", "large-data"];
    desk.write(bots[0], SMALLEST_C)
        .write("small-data/book", vec![0; 64 << 10])
        .write("large-data/book", vec![0; 50 << 20]);
    for project in &bots[1..] {
        desk.write_all(
            project,
            &[("game.c", SMALLEST_C), ("README.md", "A bot"), ("Makefile", ""), ("game.in", "")],
        );
    }
    let mut totals = [0.0; 4];
    // The first run builds them, and is not counted.
    for run in 0..=RUNS {
        for (total, bot) in totals.iter_mut().zip(bots) {
            *total += milliseconds_a_move(&desk, bot) * f64::from(run > 0);
        }
    }
    for (bot, total) in bots.iter().zip(totals) {
        println!("| {bot} | {:.2} ms | {:.2} |", total / RUNS as f64, total / totals[0]);
    }
    assert!(slowest < MOST_SECONDS && totals[1] / totals[0] <= MOST_TIMES, "a target is missed");
}
