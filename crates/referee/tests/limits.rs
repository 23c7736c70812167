//! Time, memory, files and output: what passes, what forfeits, and as which kind.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::processes::{descendant, family};
use crate::common::{Desk, Ran, rogue};

#[track_caller]
fn verdicts(cases: &[(&str, &str, &str)], flags: &[&str]) {
    for (trick, amount, expected) in cases {
        assert_eq!(rogue::verdict(trick, amount, flags), *expected, "{trick} {amount}");
    }
}

#[test]
fn time_is_computing_on_any_thread_plus_sleeping() {
    needs!("sandbox");
    let tricks = ["compute", "compute-on-threads", "sleep", "doze"];
    verdicts(&tricks.map(|trick| (trick, "600", "time")), &["--time", "300ms"]);
    verdicts(&tricks.map(|trick| (trick, "100", "plays")), &["--time", "300ms"]);
    verdicts(&[("stop", "0", "time")], &["--time", "100ms"]);
}

#[test]
fn memory_is_the_peak_that_was_touched() {
    needs!("sandbox");
    verdicts(
        &[
            ("touch", "56", "plays"),
            ("touch", "72", "memory"),
            ("touch", "300", "memory"),
            ("untouched", "1", "plays"),
        ],
        &[],
    );
    verdicts(&[("stack", "50", "plays"), ("stack", "200", "memory"), ("page-tables", "100", "memory")], &[]);
    verdicts(
        &[("touch", "72", "plays"), ("page-tables", "100", "plays")],
        &["--memory", "128M", "--time", "5s"],
    );
}

#[test]
fn memory_comes_before_time() {
    needs!("sandbox");
    verdicts(&[("touch-and-sleep", "72", "memory")], &[]);
}

#[test]
fn reported_memory_is_the_bots_own_within_two_mib() {
    needs!("sandbox");
    let desk = Desk::new();
    for mib in [0, 20] {
        rogue::enter(&desk, "touch", &mib.to_string());
        rogue::play(&desk, &[]);
        let first_move = &desk.games("results/cup")[1]["moves"][0];
        let kib = first_move["memory_kib"].as_i64().unwrap();
        // The bot's own code and C library take about 1.5 MiB.
        assert!((kib - (mib * 1024 + 1536)).abs() < 2048, "{first_move}");
    }
}

#[test]
fn files_count_as_memory_wherever_they_are_kept() {
    needs!("sandbox");
    verdicts(
        &[
            ("file", "15", "plays"),
            ("files", "250", "plays"),
            ("hidden", "8", "plays"),
            ("nameless", "8", "plays"),
            ("nest", "100", "plays"),
        ],
        &[],
    );
    let over = [
        ("file", "20"),
        ("spread", "20"),
        ("hidden", "20"),
        ("nameless", "20"),
        ("temporary", "20"),
        ("mapped", "20"),
        ("files", "300"),
        ("nest", "3000"),
    ];
    verdicts(&over.map(|(trick, amount)| (trick, amount, "memory")), &[]);
}

#[test]
fn what_a_bot_wrote_is_distrusted() {
    needs!("sandbox");
    let desk = Desk::new();
    let secret = desk.write("secret", "5").path("secret");
    verdicts(
        &["out-link", "out-pipe", "out-folder", "out-huge"]
            .map(|trick| (trick, secret.to_str().unwrap(), "bad-output")),
        &[],
    );
    verdicts(&[("out-locked", "", "plays"), ("flood", "20", "plays")], &[]);
    verdicts(&[("flood", "1", "bad-output")], &["--io", "stdio"]);

    rogue::enter(&desk, "escapes", "");
    rogue::play(&desk, &[]);
    for arguments in [&["standings", "results/cup"][..], &["replay", "results/cup", "house.rogue.r1m1g1"]] {
        assert!(!desk.referee(arguments).expect(0).says(&["\\u{1b}[2J"]).stdout.contains('\x1b'));
    }
}

#[test]
fn a_suspended_referee_costs_no_forfeit() {
    needs!("sandbox");
    let desk = Desk::new();
    rogue::enter(&desk, "compute", "700");
    let mut referee = desk
        .command(&["run", "cup.toml", "--jobs", "1"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    descendant(&referee, "rogue");
    let all = family(Pid::from_child(&referee));
    all.iter().for_each(|&pid| _ = kill_process(pid, Signal::STOP));
    std::thread::sleep(Duration::from_millis(1500));
    all.iter().rev().for_each(|&pid| _ = kill_process(pid, Signal::CONT));
    assert!(referee.wait().unwrap().success());
    desk.assert_no_forfeits("results/cup");
}

#[test]
fn full_scratch_space_is_the_machines_fault_and_nobodys_forfeit() {
    needs!("sandbox", "namespaces");
    let desk = Desk::new();
    rogue::enter(desk.write("small/file", ""), "file", "4");
    let mut command = desk.after_mounting("mount -t tmpfs -o size=1m none small", &["run", "cup.toml"]);
    Ran::of(command.env("REFEREE_SCRATCH", "small").env("REFEREE_CACHE", "cache"))
        .expect(3)
        .says(&["no space", "To resume"]);
    assert!(desk.games("results/cup").iter().all(|game| game["forfeits"] == serde_json::json!([])));
    assert_eq!(desk.referee(&["run", "cup.toml", "--json"]).expect(0).json()["games"], 2);
}
