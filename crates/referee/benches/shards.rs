//! What sharding adds to a tournament. It prints a table of docs/internals/benchmarks.md.
//!
//! `.ci/cluster cargo bench -p referee --bench shards`; without the cluster, the Slurm row is skipped.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::{Desk, essence};

const CONTESTANTS: usize = 10;
const SHARDS: [&str; 4] = ["1/4", "2/4", "3/4", "4/4"];
const REPEATS: usize = 9;

fn seconds(desk: &Desk, arguments: &[&str]) -> f64 {
    let started = Instant::now();
    desk.referee(arguments).expect(0);
    started.elapsed().as_secs_f64()
}

/// Plays one tournament in each way. Gives the seconds of: one machine, the shards, their merge, and Slurm.
fn compare(on_slurm: bool) -> Vec<f64> {
    let desk = Desk::new();
    let bots = String::from_iter((0..CONTESTANTS).map(|n| format!("s{n} = 'builtin:plane-cross'\n")));
    desk.write("cup.toml", format!("game = 'planes'\nseed = 1\n[bots]\n{bots}"));
    let run = |flags: &[&str]| seconds(&desk, &[&["run", "cup.toml"], flags].concat());
    let mut times = vec![
        run(&["--out", "alone"]),
        SHARDS.iter().map(|shard| run(&["--shard", shard, "--out", &shard[..1]])).sum(),
        seconds(&desk, &["merge", "merged", "1", "2", "3", "4"]),
    ];
    let games = desk.games("alone");
    assert_eq!(essence(&desk.games("merged")), essence(&games));
    if on_slurm {
        times.push(run(&["--slurm", "4", "--out", "slurm"]));
        assert_eq!(essence(&desk.games("slurm")), essence(&games));
    }
    let moves: usize = games.iter().map(|game| game["moves"].as_array().unwrap().len()).sum();
    eprintln!("{} games, {moves} moves, {} bytes", games.len(), desk.read("merged/games.jsonl").len());
    times
}

fn main() {
    let on_slurm = std::env::var_os("REFEREE_TEST_CLUSTER").is_some();
    let runs = Vec::from_iter((0..REPEATS).map(|_| compare(on_slurm)));
    let spread = |figure: &dyn Fn(&Vec<f64>) -> f64| {
        let mut all = Vec::from_iter(runs.iter().map(figure));
        all.sort_by(f64::total_cmp);
        format!("{:.2} ({:.2} to {:.2})", all[REPEATS / 2], all[0], all[REPEATS - 1])
    };
    let ways = ["One machine", "4 shards, one after another", "`merge` of the 4", "`--slurm 4`"];
    for (index, way) in ways.iter().enumerate() {
        match runs[0].get(index) {
            Some(_) => {
                println!("| {way} | {} | {} |", spread(&|run| run[index]), spread(&|run| run[index] / run[0]))
            }
            None => println!("| {way} | skipped: run this under .ci/cluster | |"),
        }
    }
}
