//! A sandboxed move against the other ways of making one, and as the tournament grows.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{Desk, Ran, binary, seconds_of};
use crate::{median, target};

const REPEATS: usize = 15;

/// A desk with the static bot and the bare loop built, and a contest folder of each size.
fn desk(sizes: &[usize]) -> Desk {
    let desk = Desk::new();
    desk.write("bot.c", include_str!("parts/bot.c"))
        .write("loop.c", include_str!("parts/loop.c"))
        .write("loop.py", include_str!("parts/loop.py"));
    for name in ["bot", "loop"] {
        Ran::of(
            Command::new("cc")
                .args(["-O2", "-static", "-o", name, &format!("{name}.c")])
                .current_dir(desk.path("")),
        )
        .expect(0);
    }
    let bot = std::fs::read(desk.path("bot")).unwrap();
    sizes.iter().for_each(|size| (0..*size).for_each(|n| _ = desk.write(format!("of-{size}/bot{n}"), &bot)));
    desk
}

fn milliseconds(command: &mut Command) -> (f64, Ran) {
    let (seconds, ran) = seconds_of(|| Ran::of(command).expect(0));
    (seconds * 1e3, ran)
}

/// The whole wall time of `referee run`, over its moves.
fn referee_move(desk: &Desk, arguments: &[&str]) -> f64 {
    let (time, ran) = milliseconds(&mut desk.command(&[&["run", "--fresh", "--json"], arguments].concat()));
    assert!(
        ran.json()["standings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["forfeits"].as_object().unwrap().is_empty()),
        "{}",
        ran.stdout
    );
    time / ran.json()["moves"].as_f64().unwrap()
}

pub fn speed() -> bool {
    let desk = desk(&[8]);
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    let [bot, bare, script] = ["bot", "loop", "loop.py"].map(|name| desk.path(name).display().to_string());
    let here = folder.path().to_str().unwrap();
    // Bubblewrap runs in two ways: with the least that a static bot needs, and with the system's files too.
    let bubblewrap = |system: &str| {
        let own = format!("--ro-bind {bot} /bot --bind {here} /move --chdir /move /bot");
        format!("/usr/bin/bwrap --unshare-all --die-with-parent {system} {own}")
    };
    let least = bubblewrap("");
    let usual = bubblewrap("--ro-bind /usr /usr --dev /dev --proc /proc");
    let [least, usual] = [&least, &usual].map(|command| Vec::from_iter(command.split_whitespace()));
    let each = |start: &[&str], moves: u32, rest: &[&str]| {
        milliseconds(
            Command::new(start[0]).args(&start[1..]).arg(moves.to_string()).args(rest).current_dir(here),
        )
        .0 / f64::from(moves)
    };
    let referee = |jobs| referee_move(&desk, &["of-8", "--rounds", "12", "--jobs", jobs]);
    let runs: Vec<[f64; 6]> = (0..REPEATS)
        .map(|_| {
            [
                each(&[&bare], 4000, &[&bot]),
                referee("1"),
                referee("2"),
                each(&[&bare], 150, &least),
                each(&[&bare], 150, &usual),
                each(&["python3", &script], 600, &[&bot]),
            ]
        })
        .collect();
    let mean = |way: usize| runs.iter().map(|run| run[way]).sum::<f64>() / REPEATS as f64;
    let ratio = |a: usize, b: usize| mean(a) / mean(b);
    for (index, name) in [
        "Bare loop",
        "`referee run`, one job",
        "`referee run`, two jobs",
        "bubblewrap, with only the bot and its folder",
        "bubblewrap, with `/usr`, `/dev` and `/proc` too",
        "Python `subprocess`",
    ]
    .iter()
    .enumerate()
    {
        println!("| {name} | {:.3} ms | {:.2} |", mean(index), ratio(index, 0));
    }
    println!(
        "| A sandboxed move against the smaller bubblewrap | {:.1} times faster | none | |",
        ratio(3, 1)
    );
    target(
        "A sandboxed move against the bare loop",
        format!("{:.2} times", ratio(1, 0)),
        "at most 1.25",
        ratio(1, 0) <= 1.25,
    ) & target(
        "Two jobs against one",
        format!("{:.2} times", ratio(1, 2)),
        "at least 1.85",
        ratio(1, 2) >= 1.85,
    )
}

pub fn scale() -> bool {
    let desk = desk(&[64, 200]);
    let run = |size: u32| {
        let mut command = Command::new("sh");
        command
            .args(["-c", "ulimit -n 1024 && exec \"$0\" run --fresh \"$1\""])
            .arg(binary())
            .arg(format!("of-{size}"));
        command
            .current_dir(desk.path(""))
            .env("REFEREE_CACHE", desk.path("cache"))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let started = Instant::now();
        let mut referee = command.spawn().unwrap();
        let mut peak_kib = 0.0;
        while referee.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", referee.id())).unwrap_or_default();
            let peak = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
            peak_kib = peak.unwrap_or(peak_kib);
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(referee.wait().unwrap().success());
        (started.elapsed().as_secs_f64() / f64::from(size * (size - 1)), peak_kib / 1024.0)
    };
    // The small tournament stands on both sides of the large one, so that a drift in the machine cancels.
    let before = run(64).0;
    let (large, peak) = run(200);
    let after = run(64).0;
    let ratio = large / f64::midpoint(before, after);
    target(
        "A game among 200 contestants against 64, under `ulimit -n 1024`",
        format!("{ratio:.2} times"),
        "at most 1.15",
        ratio <= 1.15,
    ) & target(
        "The referee's memory with 200 contestants",
        format!("{peak:.0} MiB"),
        "under 100",
        peak < 100.0,
    )
}

pub fn languages() -> bool {
    let desk = Desk::new();
    for (ending, rounds) in [
        ("c", "100"),
        ("cpp", "100"),
        ("pas", "100"),
        ("rs", "100"),
        ("go", "40"),
        ("py", "6"),
        ("js", "3"),
        ("java", "3"),
    ] {
        let starter = format!("{}/starters/pick15/game.{ending}", env!("CARGO_MANIFEST_DIR"));
        let arguments =
            [&format!("a={starter}"), &format!("b={starter}"), "--jobs", "1", "--out", ending, "--rounds"];
        referee_move(&desk, &[&arguments[..], &["1"]].concat());
        referee_move(&desk, &[&arguments[..], &[rounds]].concat());
        let games = desk.games(ending);
        let of = |key: &str| {
            median(
                games
                    .iter()
                    .flat_map(|game| game["moves"].as_array().unwrap())
                    .map(|played| played[key].as_f64().unwrap())
                    .collect(),
            )
        };
        println!("| `game.{ending}` | {:.2} ms | {:.1} MiB |", of("time_ms"), of("memory_kib") / 1024.0);
    }
    true
}
