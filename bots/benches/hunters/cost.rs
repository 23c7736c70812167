//! The time and memory of a bot's moves, each in a process of its own, on every allowed board.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_games::planes::{Board, Layout, Shot, View};
use rustix::time::{ClockId, clock_gettime};

use crate::hunts::{allowed_boards, board, bot, hunt, input, legal_shot, strange_histories};
use crate::print_table;

/// With a bot's name after it, this argument makes the program play one move, and report what it cost.
pub const ONE_MOVE: &str = "--one-move";

const MOST_MILLISECONDS: f64 = 500.0;
const MOST_MILLISECONDS_ON_7X1: f64 = 5.0;
const MOST_MEBIBYTES: f64 = 32.0;

struct Cost {
    board: Board,
    milliseconds: f64,
    mebibytes: f64,
}

pub fn one_move(name: &str) -> ExitCode {
    let exit = bot(name).main();
    let cpu = clock_gettime(ClockId::ProcessCPUTime);
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    let milliseconds = cpu.tv_sec as f64 * 1e3 + cpu.tv_nsec as f64 / 1e6;
    eprint!("{milliseconds} {}", peak.trim().parse::<f64>().unwrap() / 1024.0);
    exit
}

/// Gives the targets that were missed.
pub fn print_costs(name: &str) -> Vec<String> {
    let featured =
        [(Board::CLASSIC, 50), (board(11, 2), 50), (board(10, 3), 50), (board(16, 8), 5), (board(26, 8), 2)];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut costs = Vec::new();
    for (board, games) in allowed_boards().map(|board| (board, 1)).chain(featured) {
        (0..games).for_each(|_| costs.extend(play(name, board, &mut rng)));
    }

    let on =
        |board: Board| row(&board.game().to_string(), costs.iter().filter(move |cost| cost.board == board));
    let everywhere = row(&format!("all {} boards", allowed_boards().count()), costs.iter());
    let rows = featured.map(|(board, _)| on(board)).into_iter().chain([everywhere]);
    print_table(&[&format!("`{name}`"), "Moves", "Mean CPU", "Slowest", "Peak memory"], rows);

    let allowed = |board| if board == Board::CLASSIC { MOST_MILLISECONDS_ON_7X1 } else { MOST_MILLISECONDS };
    let over = costs
        .iter()
        .filter(|cost| cost.milliseconds > allowed(cost.board) || cost.mebibytes > MOST_MEBIBYTES);
    over.map(|cost| {
        format!("{name} at {}: {} ms, {} MiB", cost.board.game(), cost.milliseconds, cost.mebibytes)
    })
    .collect()
}

fn row<'a>(label: &str, costs: impl Iterator<Item = &'a Cost>) -> Vec<String> {
    let (times, peaks): (Vec<f64>, Vec<f64>) = costs.map(|cost| (cost.milliseconds, cost.mebibytes)).unzip();
    let most = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
    vec![
        label.into(),
        times.len().to_string(),
        format!("{:.1} ms", times.iter().sum::<f64>() / times.len() as f64),
        format!("{:.1} ms", most(&times)),
        format!("{:.1} MiB", most(&peaks)),
    ]
}

/// A placement, a whole hunt, and a move after each of some histories that are not the hunter's own.
fn play(name: &str, board: Board, rng: &mut impl Rng) -> Vec<Cost> {
    let seed = rng.random();
    let (placement, cost) = measure(
        name,
        board,
        &View { board, shooting: false, mine: vec![], theirs: vec![] }.to_string(),
        seed,
    );
    let mut costs = vec![cost];
    let mut aim = |shots: &[Shot]| {
        let (reply, cost) = measure(name, board, &input(board, shots), seed);
        costs.push(cost);
        legal_shot(board, shots, &reply)
    };
    hunt(&Layout::parse(board, &placement).unwrap(), &mut aim);
    for shots in strange_histories(board, rng) {
        aim(&shots);
    }
    costs
}

fn measure(name: &str, board: Board, input: &str, seed: u64) -> (String, Cost) {
    let mut child = Command::new(env::current_exe().unwrap())
        .args([ONE_MOVE, name])
        .env_clear()
        .envs([("REFEREE_IO", "stdio"), ("REFEREE_SEED", &seed.to_string())])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{report}");
    let (milliseconds, mebibytes) = report.split_once(' ').unwrap();
    let cost =
        Cost { board, milliseconds: milliseconds.parse().unwrap(), mebibytes: mebibytes.parse().unwrap() };
    (String::from_utf8(output.stdout).unwrap(), cost)
}
