//! Kernels and file systems with known flaws, as `kernels/imitate.c` imitates them.

use std::process::Command;

use crate::common::{Desk, Ran, SMALLEST_SH, rogue};

fn on(system: &str, desk: &Desk, arguments: &[&str]) -> Command {
    desk.compile("imitate", include_str!("kernels/imitate.c")).wrapped(&["./imitate", system], arguments)
}

#[test]
fn on_rhel_9_the_sandbox_steps_down_a_version_and_still_guards_signals() {
    needs!("sandbox");
    let desk = Desk::new();
    rogue::enter(&desk, "signal-launcher", "");
    Ran::of(&mut on("rhel9", &desk, &["run", "cup.toml", "--out", "out"])).expect(0);
    desk.assert_no_forfeits("out");
    let manifest: serde_json::Value = serde_json::from_str(&desk.read("out/tournament.json")).unwrap();
    assert_eq!(manifest["landlock"], referee_sandbox::Sandbox::available().unwrap().landlock.min(5));
}

#[test]
fn on_wsl2_a_taken_listener_is_named_with_the_way_out() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("ada", SMALLEST_SH);
    let run = |arguments| Ran::of(on("wsl2", &desk, arguments).env("REFEREE_LANDLOCK_MAX", "5"));
    run(&["run", "ada", "builtin:random"]).expect(3).says(&["seccomp listener", "networkingMode=nat"]);
    run(&["doctor"]).says(&["networkingMode=nat"]);
}

#[test]
fn without_locks_neither_a_journal_nor_the_cache_is_written() {
    let desk = Desk::new();
    let builtin = ["run", "builtin:random", "builtin:minimax", "--out", "out"];
    Ran::of(&mut on("lockless", &desk, &builtin)).expect(3).says(&["cannot lock out/games.jsonl", "--out"]);
    assert!(desk.games("out").is_empty());

    desk.write("ada", SMALLEST_SH);
    let dry_run = ["run", "ada", "builtin:random", "--dry-run", "--no-sandbox"];
    Ran::of(on("lockless", &desk, &dry_run).env("REFEREE_CACHE", "cache"))
        .expect(3)
        .says(&["cannot be locked"]);
}
