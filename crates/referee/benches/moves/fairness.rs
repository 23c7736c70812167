//! How soon a bot is stopped, and whether a busy machine changes any verdict.

use std::process::{Child, Command};

use serde_json::Value;

use crate::common::napper::{self, Napper};
use crate::common::{Desk, rogue};
use crate::target;

const JAVA: &str = "class Main { public static void main(String[] a) throws Exception {
    var system = (com.sun.management.OperatingSystemMXBean) java.lang.management.ManagementFactory.getOperatingSystemMXBean();
    while (system.getProcessCpuTime() < 800000000L) for (int i = 0; i < 100000; i++) sink += i;
    System.exit(7); }
    static volatile long sink; }";

const GO: &str = "package main
import (\"os\"; \"syscall\")
var last []byte
func main() {
    for used := (syscall.Rusage{}); used.Utime.Nano()+used.Stime.Nano() < 8e8; syscall.Getrusage(0, &used) { last = make([]byte, 10000) }
    os.Exit(7)
}";

/// A C program that runs `body`, in which `spend(MS)` uses CPU time.
fn c(body: &str) -> String {
    format!(
        "#include <pthread.h>\n#include <time.h>\n#include <unistd.h>\n\
         void *spend(void *ms) {{ while (clock() < (long)ms * 1000) for (volatile int i = 0; i < 20000; i++); return 0; }}\n\
         int main(void) {{ pthread_t t; {body}; return 7; }}"
    )
}

/// The forfeit of each of these many moves. Every program here exits with 7 if it is not stopped.
fn moves(desk: &Desk, file: &str, count: usize, jobs: usize) -> Vec<Value> {
    let rounds = count.div_ceil(2).to_string();
    let jobs = jobs.to_string();
    desk.referee(&[
        "run",
        file,
        "builtin:random",
        "--rounds",
        &rounds,
        "--jobs",
        &jobs,
        "--out",
        "out",
        "--fresh",
    ])
    .expect(0);
    desk.games("out").iter().map(|game| game["forfeits"][0].clone()).collect()
}

/// A busy process. The scheduler may share cores out by session, so each has its own, as a launcher does.
struct Busy(Child);

impl Busy {
    fn start() -> Busy {
        Busy(Command::new("setsid").args(["sh", "-c", "ulimit -t 300; while :; do :; done"]).spawn().unwrap())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub fn fairness() -> bool {
    let desk = Desk::new();
    let cores = std::thread::available_parallelism().unwrap().get();
    let programs = [
        ("first.c", c("spend((void *)800)"), "crash", 26),
        ("second.c", c("pthread_create(&t, 0, spend, (void *)800); pthread_join(t, 0)"), "crash", 26),
        ("game.java", JAVA.into(), "crash", 26),
        ("game.go", GO.into(), "crash", 26),
        ("computes.c", c("spend((void *)1200)"), "time", 20),
        ("sleeps.c", c("usleep(1200000)"), "time", 20),
    ];
    for (file, source, ..) in &programs {
        desk.write(file, source).referee(&["run", file, "builtin:random", "--dry-run"]).expect(0);
    }
    let _load = Vec::from_iter((0..4 * cores).map(|_| Busy::start()));
    let fair = |(file, _, kind, count): &(&str, String, &str, usize)| {
        let all = moves(&desk, file, *count, 4 * cores);
        let mean = |key: &str| {
            all.iter().map(|forfeit| forfeit["evidence"][key].as_f64().unwrap()).sum::<f64>()
                / all.len() as f64
        };
        let timed_out = all.iter().filter(|forfeit| forfeit["kind"] == "time").count();
        let measured = format!(
            "{timed_out} of {count}; {:.0} ms CPU, {:.0} asleep, {:.0} by the clock",
            mean("cpu_ms"),
            mean("asleep_ms"),
            mean("wall_ms")
        );
        let right = all.iter().all(|forfeit| {
            forfeit["kind"] == *kind && (*kind == "time" || forfeit["detail"] == "exited with status 7")
        });
        target(file, measured, if *kind == "time" { "all" } else { "none" }, right)
    };
    programs.iter().filter(|program| !fair(program)).count() == 0
}

/// Gives a figure of a forfeit's evidence.
type Evidence<'a> = &'a dyn Fn(&str) -> f64;

pub fn delay() -> bool {
    let desk = Desk::new();
    let worst = |trick: &str, amount: &str, late: fn(Evidence) -> f64| {
        rogue::enter(&desk, trick, amount);
        let forfeits = (0..5).flat_map(|_| rogue::play(&desk, &["--time", "300ms"]));
        let worst = forfeits
            .map(|forfeit| late(&|key| forfeit["evidence"][key].as_f64().unwrap()))
            .fold(0.0, f64::max);
        target(
            &format!("The longest of 10 delays to a bot's end: {trick}"),
            format!("{worst:.0} ms"),
            "under 50",
            worst > 0.0 && worst < 50.0,
        )
    };
    // A bot that touches memory at a steady rate passed the limit at that share of its time.
    worst("compute", "2000", |seen| seen("cpu_ms") - 300.0)
        & worst("sleep", "2000", |seen| seen("wall_ms") - 300.0)
        & worst("touch", "300", |seen| seen("wall_ms") * (1.0 - 65536.0 / seen("memory_kib")))
}

/// Bots that mix threads, naps and bursts: when they are stopped, and what they are charged.
pub fn naps() -> bool {
    const FAMILY: usize = 60;
    let desk = napper::desk();
    let mut shares = Vec::new();
    let mut ends = Vec::new();
    for napper in Napper::family(FAMILY) {
        shares.extend(napper.play(&desk, 500, 10_000).iter().map(napper::charged_share));
        for forfeit in napper.play(&desk, 4500, 1000) {
            assert_eq!(forfeit["kind"], "time", "{napper:?}");
            ends.push(forfeit["evidence"]["wall_ms"].as_f64().unwrap() / 1000.0);
        }
    }
    let spread = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        [0, values.len() / 2, values.len() - 1].map(|index| values[index])
    };
    println!("Charged time over the bot's own account, least, median and most: {:.2?}", spread(shares));
    let ends = spread(ends);

    let cores = std::thread::available_parallelism().unwrap().get();
    let _load = Vec::from_iter((0..2 * cores).map(|_| Busy::start()));
    let forfeits = Napper::family(FAMILY).flat_map(|napper| napper.play(&desk, 500, 10_000));
    let busy = spread(forfeits.map(|forfeit| napper::charged_share(&forfeit)).collect());
    target("Seconds until a bot is stopped at 1 s", format!("{ends:.2?}"), "at most 1.5", ends[2] <= 1.5)
        & target("Charged time on a busy machine", format!("{busy:.2?}"), "at most 1.25", busy[2] <= 1.25)
}
