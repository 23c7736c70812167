//! Shards, merging, and Slurm. The Slurm tests run under `.ci/cluster`, and never on another cluster.

use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Desk, Ran, SMALLEST_SH, essence, eventually, repository, skip};

fn planes() -> Desk {
    let desk = Desk::new();
    let bots: String = ["plane-hunter", "plane-cross", "plane-bisect", "random"]
        .map(|name| format!("{name} = 'builtin:{name}'\n"))
        .concat();
    desk.write(
        "cup.toml",
        format!("game = 'planes'\nseed = 9\nbest_of = 5\n[bots]\nfifth = 'builtin:plane-cross'\n{bots}"),
    );
    desk
}

fn same_as_on_one_machine(desk: &Desk, flags: &[&str]) {
    desk.referee(&[&["run", "cup.toml", "--out", "alone"], flags].concat()).expect(0);
    assert_eq!(essence(&desk.games("results/cup")), essence(&desk.games("alone")));
    assert_eq!(desk.read("results/cup/standings.json"), desk.read("alone/standings.json"));
    desk.referee(&["verify", "results/cup"]).expect(0);
}

#[test]
fn merged_shards_and_a_run_for_the_rest_give_the_games_of_one_machine() {
    let desk = planes();
    for shard in ["1/3", "2/3"] {
        desk.referee(&["run", "cup.toml", "--shard", shard]).expect(0);
    }
    desk.referee(&["verify", "results/cup-1-of-3"]).expect(0);
    let merge = ["merge", "results/cup", "results/cup-1-of-3", "results/cup-2-of-3", "results/cup-1-of-3"];
    for _ in 0..2 {
        desk.referee(&merge).expect(0).says(&["missing: 3/3"]);
    }
    assert_eq!(desk.games("results/cup").len(), desk.games(merge[2]).len() + desk.games(merge[3]).len());
    assert!(desk.games("results/cup")[0]["host"]["cpu"].is_string());
    desk.referee(&["run", "cup.toml"]).expect(0);
    same_as_on_one_machine(&desk, &[]);
}

#[test]
fn shards_of_different_tournaments_are_refused_and_different_cpus_are_warned_of() {
    needs!("sandbox");
    let desk = Desk::new();
    ["a", "b", "c", "d", "e"].iter().for_each(|name| _ = desk.write(format!("all/{name}"), SMALLEST_SH));
    desk.referee(&["run", "all", "--shard", "1/2"]).expect(2).says(&["same seed"]);
    let shard = |which: &str, out: &str, flags: &[&str]| {
        desk.referee(&[&["run", "all", "--shard", which, "--out", out], flags].concat()).expect(0)
    };
    shard("1/2", "one", &["--seed", "1"]);
    shard("2/2", "two", &["--seed", "1"]);
    shard("2/2", "seed", &["--seed", "2"]);
    shard("2/2", "time", &["--seed", "1", "--time", "2s"]);
    desk.write("all/late", SMALLEST_SH);
    shard("2/2", "late", &["--seed", "1"]);
    assert!(
        essence(&desk.games("two")).iter().all(|game| essence(&desk.games("late")).contains(game)),
        "a late entry moves no game"
    );
    shard("2/2", "again", &["--seed", "1"]);
    shard("2/2", "again", &["--rejudge", "d", "--seed", "1"]);
    desk.referee(&["merge", "whole", "late", "again"])
        .expect(2)
        .says(&["only one of them had `--rejudge d`"]);
    for (other, why) in [("seed", "the seed differs"), ("time", "time_ms"), ("late", "submissions of late")] {
        desk.referee(&["merge", "whole", "one", other]).expect(2).says(&[why]);
    }
    desk.write("two/games.jsonl", desk.read("two/games.jsonl").replace("\"cpu\":\"", "\"cpu\":\"Older "));
    assert_eq!(
        desk.referee(&["merge", "whole", "one", "two", "--json"])
            .expect(0)
            .says(&["different CPU models"])
            .json()["complete"],
        true
    );
    assert!(desk.read("whole/report.html").contains("different CPU models"));
}

#[test]
fn a_dry_run_gives_the_worst_case_and_a_missing_sbatch_is_named() {
    let desk = planes();
    // 20 matches of 5 games, in which each side places and then shoots at all 49 cells.
    let hours =
        desk.referee(&["run", "cup.toml", "--dry-run", "--json"]).expect(0).json()["worst_case_core_hours"]
            .as_f64()
            .unwrap();
    assert!((hours - 20.0 * 5.0 * 100.0 / 3600.0).abs() < 1e-9);
    Ran::of(desk.command(&["run", "cup.toml", "--slurm", "2"]).env("PATH", "/nonexistent"))
        .expect(3)
        .says(&["cannot run sbatch"]);
}

fn have_cluster() -> bool {
    std::env::var_os("REFEREE_TEST_CLUSTER").is_some() || {
        skip("there is no throwaway Slurm cluster; run the tests under .ci/cluster");
        false
    }
}

/// The ids of this desk's live tasks, as `ARRAY_TASK`.
fn tasks(desk: &Desk) -> Vec<String> {
    let listed =
        Ran::of(Command::new("squeue").args(["--noheader", "--array", "--format=%i %Z"])).expect(0).stdout;
    listed
        .lines()
        .filter(|line| line.contains(desk.path("").to_str().unwrap()))
        .map(|line| line.split(' ').next().unwrap().into())
        .collect()
}

fn submit(desk: &Desk, arguments: &[&str]) -> Child {
    // A user's defaults like these must not hide the tasks from the referee.
    let defaults =
        [("SQUEUE_PARTITION", "other"), ("SCANCEL_PARTITION", "other"), ("SCANCEL_INTERACTIVE", "true")];
    desk.command(arguments)
        .envs(defaults)
        .stdout(Stdio::null())
        .stderr(std::fs::File::create(desk.path("log")).unwrap())
        .spawn()
        .unwrap()
}

#[test]
fn on_slurm_a_cancelled_shard_is_named_and_alone_submitted_again() {
    if !have_cluster() {
        return;
    }
    let desk = planes();
    let arguments = ["run", "cup.toml", "--rounds", "6", "--slurm", "4", "--sbatch=--time=10"];
    let mut referee = submit(&desk, &arguments);
    let journal = desk.path("results/cup/slurm/2-of-4/games.jsonl");
    eventually(180, "shard 2 plays", || journal.metadata().is_ok_and(|about| about.len() > 0));
    let task = tasks(&desk).into_iter().find(|id| id.ends_with("_2")).unwrap();
    Ran::of(Command::new("scancel").arg(task)).expect(0);
    assert_eq!(referee.wait().unwrap().code(), Some(3));
    assert!(desk.read("log").contains("did not finish: 2 (CANCELLED)"), "{}", desk.read("log"));
    desk.referee(&arguments).expect(0).says(&["Submitted shards 2 of 4"]);
    same_as_on_one_machine(&desk, &["--rounds", "6"]);
}

#[test]
fn on_slurm_queued_shards_are_not_submitted_twice_and_ctrl_c_cancels_them() {
    if !have_cluster() {
        return;
    }
    let desk = planes();
    desk.referee(&["run", "cup.toml", "--slurm", "2", "--sbatch=--partition=none"])
        .expect(3)
        .says(&["invalid partition"]);
    let held = ["run", "cup.toml", "--slurm", "2", "--sbatch=--hold"];
    for (rounds, signal, said, status) in [
        ("1", Signal::KILL, "Submitted", None),
        ("2", Signal::KILL, "0/20 matches; 2 shards in the queue (JobHeld", None),
        ("2", Signal::INT, "Still in Slurm's queue: shards 1, 2", Some(130)),
    ] {
        let mut referee = submit(&desk, &[&held[..], &["--rounds", rounds]].concat());
        eventually(180, said, || desk.read("log").contains(said));
        assert_eq!(tasks(&desk).len(), 2);
        kill_process(Pid::from_child(&referee), signal).unwrap();
        assert_eq!(referee.wait().unwrap().code(), status);
        if rounds == "1" {
            desk.referee(&["run", "cup.toml"]).expect(0).says(&["Slurm still has jobs"]);
        }
    }
    eventually(180, "the tasks are cancelled", || tasks(&desk).is_empty());
}

#[test]
fn on_slurm_ctrl_c_counts_the_games_so_far_under_a_path_like_a_pattern() {
    if !have_cluster() {
        return;
    }
    let desk = planes();
    let mut referee =
        submit(&desk, &["run", "cup.toml", "--rounds", "99", "--slurm", "1", "--out", "a%20b %j"]);
    let journal = desk.path("a%20b %j/slurm/1-of-1/games.jsonl");
    eventually(180, "it plays", || journal.metadata().is_ok_and(|about| about.len() > 5000));
    kill_process(Pid::from_child(&referee), Signal::INT).unwrap();
    assert_eq!(referee.wait().unwrap().code(), Some(130));
    assert!(!desk.games("a%20b %j").is_empty() && desk.path("a%20b %j/slurm/shard-1.log").exists());
    eventually(180, "the task is cancelled", || tasks(&desk).is_empty());
}

#[test]
fn on_slurm_a_throttle_holds_and_too_large_an_array_is_explained() {
    if !have_cluster() {
        return;
    }
    let desk = planes();
    let mut referee =
        submit(&desk, &["run", "cup.toml", "--slurm", "3", "--sbatch=--hold", "--sbatch=--array=%2"]);
    eventually(180, "it submits", || desk.read("log").contains("Submitted"));
    let array = tasks(&desk)[0].split('_').next().unwrap().to_owned();
    Ran::of(Command::new("scontrol").args(["show", "job", &array])).says(&["ArrayTaskThrottle=2"]);
    kill_process(Pid::from_child(&referee), Signal::INT).unwrap();
    assert_eq!(referee.wait().unwrap().code(), Some(130));

    desk.referee(&["run", "cup.toml", "--slurm", "5000", "--out", "large"])
        .expect(3)
        .says(&["MaxArraySize, which is 1001"]);
}

#[test]
fn another_cluster_is_refused_before_anything_is_submitted() {
    let desk = planes();
    let run = ["run", "cup.toml", "--slurm", "2"];
    let mut by_flag = desk.command(&[&run[..], &["--sbatch=--clusters=other"]].concat());
    for command in [&mut by_flag, desk.command(&run).env("SBATCH_CLUSTERS", "other")] {
        Ran::of(command.env("PATH", "/nonexistent")).expect(2).says(&["another cluster"]);
    }
}

#[test]
fn on_slurm_a_game_of_four_live_players_gives_the_games_of_one_machine() {
    needs!("sandbox", "python3", "gcc");
    if !have_cluster() {
        return;
    }
    let desk = Desk::new();
    let file = repository().join("configs/auction.toml");
    for flags in [&["--out", "here"][..], &["--out", "there", "--slurm", "2"]] {
        desk.referee(&[&["run", file.to_str().unwrap(), "--seed", "1", "--rounds", "1"], flags].concat())
            .expect(0);
    }
    assert_eq!(desk.read("here/standings.json"), desk.read("there/standings.json"));
    assert_eq!(essence(&desk.games("here")), essence(&desk.games("there")));
    desk.referee(&["verify", "there"]).expect(0);
}
