//! Python's warm starts against `--cold`, from the whole wall time of a sandboxed tournament. It needs numpy.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use serde_json::Value;

const STARTER: &str = include_str!("../starters/planes/game.py");
const BARE_FORK: &str = include_str!("bare_fork.py");
/// Warm and cold runs take turns this often.
const TURNS: usize = 3;
/// The cold tournament is shorter, since its moves take so long.
const WARM: &[&str] = &["--rounds", "6"];
const COLD: &[&str] = &["--best-of", "3", "--cold"];
const MEMORY_AGREES_MIB: f64 = 2.0;

struct Measured {
    moves_a_second: f64,
    /// These two are of the median move.
    charged_ms: f64,
    memory_mib: f64,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn run(folder: &Path, flags: &[&str]) -> Measured {
    let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
    command.args("run a=game.py b=game.py --game planes --seed 1 --jobs 1 --out out --fresh".split(' '));
    command.args(flags);
    let started = Instant::now();
    let output = command.current_dir(folder).env("REFEREE_CACHE", folder.join("cache")).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let journal = fs::read_to_string(folder.join("out/games.jsonl")).unwrap();
    let games = Vec::from_iter(journal.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(
        games.iter().all(|game| game["forfeits"] == serde_json::json!([])),
        "a bot forfeited: {}",
        games[0]["forfeits"]
    );
    let moves = Vec::from_iter(games.iter().flat_map(|game| game["moves"].as_array().unwrap()));
    let usual = |key: &str| median(moves.iter().map(|played| played[key].as_f64().unwrap()).collect());
    Measured {
        moves_a_second: moves.len() as f64 / seconds,
        charged_ms: usual("time_ms"),
        memory_mib: usual("memory_kib") / 1024.0,
    }
}

/// The ratio for the starter's third shot, with nothing but a fork.
fn ratio_of_a_bare_fork() -> f64 {
    let scratch = tempfile::tempdir_in("/dev/shm").unwrap();
    fs::write(scratch.path().join("game.py"), STARTER).unwrap();
    fs::write(scratch.path().join("game.in"), "7 1\n1\n2\n3 4 1\n1 1 0\n2\n5 5 0\n2 2 0\n").unwrap();
    let output = Command::new("python3").args(["-c", BARE_FORK]).current_dir(&scratch).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

fn main() -> ExitCode {
    let with_numpy = STARTER
        .replace("import random\n", "import random\nimport numpy\n")
        .replace("    main()", "    numpy.argsort(numpy.random.random((7, 7)).sum(axis=0))\n    main()");
    let with_exit = STARTER
        .replace("import random\n", "import random\nimport sys\n")
        .replace("    main()", "    main()\n    sys.exit(0)");
    let with_open_file = STARTER.replace(
        "    with open(\"game.out\", \"w\") as out:",
        "    global out\n    if out := open(\"game.out\", \"w\"):",
    );
    assert_ne!(with_open_file, STARTER);
    let bots = [
        ("The plane starter", STARTER, 9.0),
        ("... with numpy", &with_numpy, 15.0),
        ("... that ends by `sys.exit`", &with_exit, 8.0),
        ("... that leaves `game.out` open", &with_open_file, 8.0),
    ];
    println!(
        "| Bot | Moves a second, warm | Cold | Ratio | Target | Time charged, warm and cold | Memory, warm and cold |"
    );
    let mut all_hold = true;
    for (title, source, target) in bots {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("game.py"), source).unwrap();
        run(scratch.path(), &["--best-of", "1"]);
        let turns = [(); TURNS].map(|()| [WARM, COLD].map(|flags| run(scratch.path(), flags)));
        let ratio =
            median(turns.iter().map(|[warm, cold]| warm.moves_a_second / cold.moves_a_second).collect());
        let both = |figure: fn(&Measured) -> f64| {
            [0, 1].map(|way| median(turns.iter().map(|turn| figure(&turn[way])).collect()))
        };
        let [speed, time, memory] =
            [both(|it| it.moves_a_second), both(|it| it.charged_ms), both(|it| it.memory_mib)];
        println!(
            "| {title} | {:.0} | {:.1} | {ratio:.1} | at least {target} | {:.1} and {:.1} ms | {:.1} and {:.1} MiB |",
            speed[0], speed[1], time[0], time[1], memory[0], memory[1],
        );
        all_hold &= ratio >= target && (memory[0] - memory[1]).abs() < MEMORY_AGREES_MIB;
    }
    let floor = median((0..TURNS).map(|_| ratio_of_a_bare_fork()).collect());
    println!("The starter in a bare fork, with no sandbox and no referee: {floor:.1}");
    if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
