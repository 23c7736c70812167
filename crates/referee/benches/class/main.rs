//! A class of 60 at pick-15, from the zip to the report, against a plain referee with no sandbox.
//!
//! Each student hands in their language's starter. It needs those six toolchains, and takes about ten minutes on two cores.

#[path = "../../tests/common/mod.rs"]
mod common;

use std::collections::BTreeMap;
use std::process::{Command, ExitCode};

use common::{Desk, Ran, archives, repository, seconds_of};

const PLAIN_REFEREE: &str = include_str!("plain_referee.py");
/// Each language's extension, its students, and how its comments begin.
const CLASS: [(&str, usize, &str); 6] = [
    ("py", 30, "#"),
    ("cpp", 12, "//"),
    ("java", 10, "//"),
    ("c", 4, "//"),
    ("pas", 2, "//"),
    ("js", 2, "//"),
];
const TARGET: f64 = 2.0;

/// No two sources are the same, so each is compiled. The languages are mixed, as they are in a list of names.
fn download() -> Vec<u8> {
    let mut files = Vec::new();
    for (extension, students, comment) in CLASS {
        let starter = repository().join(format!("crates/referee/starters/pick15/game.{extension}"));
        let starter = std::fs::read_to_string(starter).unwrap();
        for _ in 0..students {
            let name = format!("{:02}-{extension}", files.len() * 7 % 60);
            files.push((format!("{name}/game.{extension}"), format!("{starter}{comment} {name}\n")));
        }
    }
    archives::zip(&files)
}

fn main() -> ExitCode {
    let desk = Desk::new();
    desk.write("class.zip", download()).write("plain_referee.py", PLAIN_REFEREE);
    let jobs = std::thread::available_parallelism().unwrap().to_string();

    let mut referee = desk.command(&["run", "class.zip", "--out", "out", "--jobs", &jobs]);
    referee.env("REFEREE_CACHE", desk.path("empty-cache"));
    let (own_seconds, _) = seconds_of(|| Ran::of(&mut referee).expect(0));
    let games = desk.records("out");
    assert_eq!(games.len(), 60 * 59);
    assert!(games.iter().all(|game| game.forfeits.is_empty()));
    let mut times: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for played in games.iter().flat_map(|game| &game.moves) {
        times.entry(played.by.split_once('-').unwrap().1).or_default().push(played.time_ms);
    }
    println!(
        "referee run: {own_seconds:.0} s. The time that its moves were charged, which for Python includes a cold start:"
    );
    for (extension, times) in times {
        println!("{extension}: {} moves, {:.1} s", times.len(), times.iter().sum::<f64>() / 1000.0);
    }

    let mut plain = Command::new("python3");
    plain.args(["plain_referee.py", "class.zip", &jobs]).current_dir(desk.path(""));
    let (plain_seconds, ran) = seconds_of(|| Ran::of(&mut plain).expect(0));
    print!("The plain referee: {plain_seconds:.0} s. Its time by the clock:\n{}", ran.stdout);

    let ratio = plain_seconds / own_seconds;
    println!("| A class of 60, against the plain referee | {ratio:.2} times as fast | at least {TARGET} |");
    ExitCode::from(u8::from(ratio < TARGET))
}
