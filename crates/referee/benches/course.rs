//! What it costs to keep the report up to date during a run, and to watch a class in which nothing changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

const MEASURED: Duration = Duration::from_secs(60);
const BOT: &str = "#!/bin/sh\nexit 1\n";

fn start(folder: &Path, arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
    command.args(arguments).current_dir(folder).env("REFEREE_CACHE", folder.join("cache"));
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn stop(mut child: Child) {
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait().unwrap();
}

/// The CPU time of those of its threads whose names start like this.
fn cpu_time(child: &Child, name: &str) -> Duration {
    let threads =
        fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().map(|entry| entry.unwrap().path());
    let read = |thread: &PathBuf, file: &str| fs::read_to_string(thread.join(file)).unwrap_or_default();
    let named = threads.filter(|thread| read(thread, "comm").starts_with(name));
    Duration::from_nanos(
        named.filter_map(|thread| read(&thread, "schedstat").split(' ').next()?.parse::<u64>().ok()).sum(),
    )
}

fn percent(time: Duration, of: Duration) -> f64 {
    100.0 * time.as_secs_f64() / of.as_secs_f64()
}

/// The quickest bots fill the journal fastest, which makes the report cost most.
fn report_share(folder: &Path) -> f64 {
    let bots = Vec::from_iter((0..60).map(|number| format!("bot{number}=builtin:largest-number")));
    let arguments =
        ["run", "--rounds", "1000", "--out", "run"].into_iter().chain(bots.iter().map(String::as_str));
    let run = start(folder, &Vec::from_iter(arguments));
    let started = Instant::now();
    std::thread::sleep(MEASURED);
    let share = percent(cpu_time(&run, "report"), started.elapsed());
    stop(run);
    let games = fs::read_to_string(folder.join("run/games.jsonl")).unwrap().lines().count();
    println!("Writing the report during {games} games: {share:.1}% of the run's time (target: under 5%)");
    share
}

fn idle_share(folder: &Path) -> f64 {
    for student in 0..100 {
        let project = folder.join(format!("class/student{student}"));
        fs::create_dir_all(&project).unwrap();
        fs::write(project.join("game"), BOT).unwrap();
        (0..9).for_each(|file| fs::write(project.join(format!("notes{file}.md")), "").unwrap());
    }
    let watch = start(folder, &["run", "class", "--watch", "--out", "watched"]);
    while !folder.join("watched/standings.json").exists() {
        std::thread::sleep(Duration::from_millis(100));
    }
    std::thread::sleep(Duration::from_secs(3));
    let before = cpu_time(&watch, "");
    std::thread::sleep(MEASURED);
    let share = percent(cpu_time(&watch, "") - before, MEASURED);
    stop(watch);
    println!("An idle watch on 100 projects of 10 files: {share:.3}% of a core (target: under 0.1%)");
    share
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let report = report_share(folder.path());
    let idle = idle_share(folder.path());
    ExitCode::from(u8::from(report == 0.0 || report >= 5.0 || idle >= 0.1))
}
