//! What a turn costs when the bot and the judge stay alive. It needs Python, Java and GNU time.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use common::{Desk, Ran};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

const RELAY: &str = include_str!("../tests/judges/relay.c");
const RUNS: usize = 5;

/// Each echoes lines until its input ends, so it plays whether it is started for each turn or stays alive.
const BOTS: [(&str, &str); 3] = [
    (
        "echo.c",
        "#include <stdio.h>\nint main(void) { char line[99]; while (fgets(line, 99, stdin)) puts(\"1\"), fflush(stdout); }",
    ),
    ("echo.py", "import sys\nfor line in sys.stdin: print(1, flush=True)"),
    (
        "Echo.java",
        "class Echo { public static void main(String[] a) throws Exception {
        var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        while (in.readLine() != null) System.out.println(1); } }",
    ),
];

struct Contest<'a> {
    bot: &'a str,
    is_live: bool,
    judge: &'a str,
    turns: u32,
    rounds: u32,
}

impl Contest<'_> {
    /// The whole run's microseconds a turn, and its peak memory in MiB.
    fn measure(&self, desk: &Desk) -> (f64, f64) {
        let Contest { bot, judge, turns, rounds, .. } = self;
        let protocol = if self.is_live { "lines" } else { "files" };
        desk.write(
            "cup.toml",
            format!(
                "rounds = {rounds}\nio = 'stdio'\nbots = {{ a = '{bot}', b = '{bot}' }}\n\
             [judge]\nprogram = '{judge}'\nbots = '{protocol}'\ninitdata = {turns}\nmax_turns = {turns}"
            ),
        );
        let _ = std::fs::remove_dir_all(desk.path("results"));
        let started = Instant::now();
        let ran = Ran::of(
            &mut desk.wrapped(&["time", "-f", "%M"], &["run", "cup.toml", "--jobs", "1", "--cold", "--json"]),
        )
        .expect(0);
        let elapsed = started.elapsed();
        let moves = f64::from(2 * rounds * turns);
        assert_eq!(ran.json()["moves"].as_f64(), Some(moves));
        (
            elapsed.as_secs_f64() * 1e6 / moves,
            ran.stderr.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0,
        )
    }
}

/// A program with only its pipes around it.
struct BareProgram {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    /// As in the sandbox.
    stops_between_turns: bool,
}

impl BareProgram {
    fn start(desk: &Desk, name: &str, stops_between_turns: bool) -> BareProgram {
        let mut child =
            Command::new(desk.path(name)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        BareProgram { child, input, output, stops_between_turns }
    }

    /// The last line of a reply of so many `lines`.
    fn turn(&mut self, input: &str, lines: usize) -> String {
        let pid = Pid::from_child(&self.child);
        self.input.write_all(input.as_bytes()).unwrap();
        if self.stops_between_turns {
            kill_process(pid, Signal::CONT).unwrap();
        }
        let reply = self.output.nth(lines - 1).unwrap().unwrap();
        if self.stops_between_turns {
            kill_process(pid, Signal::STOP).unwrap();
            waitid(WaitId::Pid(pid), WaitIdOptions::STOPPED).unwrap();
        }
        reply
    }
}

impl Drop for BareProgram {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The same two programs, with only a loop of reads and writes between them.
fn bare_pipes(desk: &Desk, turns: u32, stops_between_turns: bool) -> f64 {
    let mut judge = BareProgram::start(desk, "bare-judge", stops_between_turns);
    let mut bot = BareProgram::start(desk, "bare-bot", stops_between_turns);
    let started = Instant::now();
    let mut for_judge = format!("{{\"initdata\":{turns}}}\n");
    for _ in 0..turns {
        judge.turn(&for_judge, 2);
        for_judge = format!("{{\"0\":{{\"response\":\"{}\"}}}}\n", bot.turn("1\n", 1));
    }
    started.elapsed().as_secs_f64() * 1e6 / f64::from(turns)
}

fn main() {
    let desk = Desk::new();
    desk.write_all("", &BOTS).write("live.c", RELAY).write("started.c", format!("#define STARTED\n{RELAY}"));
    desk.compile("bare-judge", RELAY).compile("bare-bot", BOTS[0].1);
    let live = |bot, turns, rounds| Contest { bot, is_live: true, judge: "live.c", turns, rounds };
    let cold = |bot, judge, turns, rounds| Contest { bot, is_live: false, judge, turns, rounds };
    let contests = [
        live("echo.c", 100, 50),
        live("echo.c", 1000, 5),
        cold("echo.c", "started.c", 20, 25),
        live("echo.py", 5000, 1),
        cold("echo.py", "live.c", 30, 1),
        live("Echo.java", 5000, 1),
        cold("Echo.java", "live.c", 20, 1),
    ];
    let mut means = [0.0; 7];
    let mut bare = 0.0;
    let mut stopped = 0.0;
    let mut memory = 0.0f64;
    // The first run builds the programs, and is not counted.
    for run in 0..=RUNS {
        let share = f64::from(run > 0) / RUNS as f64;
        for (mean, contest) in means.iter_mut().zip(&contests) {
            let (microseconds, mib) = contest.measure(&desk);
            *mean += share * microseconds;
            memory = memory.max(if run > 0 && contest.turns == 1000 { mib } else { 0.0 });
        }
        bare += share * bare_pipes(&desk, 10_000, false);
        stopped += share * bare_pipes(&desk, 10_000, true);
    }
    let [short, long, started, python, cold_python, java, cold_java] = means;
    println!("Microseconds a turn: {means:.0?}; over bare pipes {bare:.0}");
    println!(
        "Stopping each program between its turns makes the bare pipes {:.1} times as slow",
        stopped / bare
    );
    let rows = [
        ("C, live against bare pipes", long / bare, 0.0..3.0),
        ("C, started against live", started / long, 6.0..f64::MAX),
        ("Python, started against live", cold_python / python, 50.0..f64::MAX),
        ("Java, started against live", cold_java / java, 50.0..f64::MAX),
        ("A game of 1,000 turns against one of 100", 10.0 * long / short, 0.0..12.0),
        ("MiB in games of 1,000 turns", memory, 0.0..50.0),
    ];
    rows.iter().for_each(|(measure, value, _)| println!("| {measure} | {value:.1} |"));
    assert!(rows.iter().all(|(_, value, target)| target.contains(value)), "a target is missed");
}
