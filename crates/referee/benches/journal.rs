//! Time and peak memory of a resume, `standings`, `standings --ratings` and `verify`, on journals of up to a million games.
//!
//! The journals repeat real games of pick-15 under the names of 200 or 1,001 contestants. It needs GNU time, and
//! 1 GiB in the temporary folder.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// Contestants and rounds.
const SIZES: [(usize, usize); 4] = [(200, 6), (200, 13), (200, 26), (1001, 1)];
/// The journal lacks this many games, for the resume to play.
const MISSING: usize = 100;
const BUDGET_MIB: f64 = 200.0;
/// `standings --ratings` against `standings`, on a million games.
const RATINGS_FACTOR: f64 = 2.0;
/// The same for `verify`, on two cores.
const VERIFY_FACTOR: f64 = 2.5;

/// Gives the seconds by the clock and of CPU time, and the peak MiB.
fn referee(folder: &Path, arguments: &str) -> [f64; 3] {
    let mut command = Command::new("time");
    command.args(["-f", "%e %U %S %M", env!("CARGO_BIN_EXE_referee")]).args(arguments.split(' '));
    let output = command.current_dir(folder).env("REFEREE_CACHE", folder.join("cache")).output();
    let output = output.expect("GNU time is on PATH");
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "referee {arguments}:\n{messages}");
    let figures = messages.lines().last().unwrap().split(' ').map(|figure| figure.parse::<f64>().unwrap());
    let [wall, user, system, kib] = Vec::from_iter(figures)[..] else { panic!("not GNU time: {messages}") };
    [wall, user + system, kib / 1024.0]
}

/// Writes `cup.toml` and its results `big`, from the games in `sample`. Gives the number of games due.
fn inflate(folder: &Path, contestants: usize, rounds: usize) -> usize {
    let read = |name| fs::read_to_string(folder.join("sample").join(name)).unwrap();
    let names = Vec::from_iter((0..contestants).map(|number| format!("s{number:04}")));
    let bots = String::from_iter(names.iter().map(|name| format!("{name} = 'builtin:random'\n")));
    fs::write(folder.join("cup.toml"), format!("[bots]\n{bots}")).unwrap();

    let mut manifest: Value = serde_json::from_str(&read("tournament.json")).unwrap();
    let model = manifest["contestants"][0].to_string();
    let renamed =
        names.iter().map(|name| serde_json::from_str::<Value>(&model.replace("ONE", name)).unwrap());
    manifest["contestants"] = renamed.collect();
    manifest["rounds"] = json!(rounds);
    fs::create_dir(folder.join("big")).unwrap();
    fs::write(folder.join("big/tournament.json"), manifest.to_string()).unwrap();

    // With one job, the sample's lines alternate between a pair's two matches, as these do.
    let sample = read("games.jsonl");
    let models = sample.lines().enumerate().map(|(index, line)| {
        let round = index / 2 + 1;
        line.replace(&format!(".r{round}m"), ".rROUNDm")
            .replace(&format!("\"round\":{round},"), "\"round\":ROUND,")
    });
    let models = Vec::from_iter(models);
    let pairs = || (0..contestants).flat_map(|a| (a + 1..contestants).flat_map(move |b| [(a, b); 2]));
    let schedule = (1..=rounds).flat_map(|round| pairs().map(move |pair| (round, pair)));
    let games = rounds * contestants * (contestants - 1);
    let mut journal = BufWriter::new(File::create(folder.join("big/games.jsonl")).unwrap());
    for ((round, (a, b)), model) in schedule.zip(models.iter().cycle()).take(games - MISSING) {
        let line =
            model.replace("ROUND", &round.to_string()).replace("ONE", &names[a]).replace("TWO", &names[b]);
        writeln!(journal, "{line}").unwrap();
    }
    journal.into_inner().unwrap().sync_all().unwrap();
    games
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    referee(folder, "run ONE=builtin:random TWO=builtin:random --rounds 50 --jobs 1 --seed 1 --out sample");
    println!("contestants      games  journal MiB  command     wall s    CPU s  CPU us a game  peak MiB");
    let mut is_verify_quick = true;
    for (contestants, rounds) in SIZES {
        let games = inflate(folder, contestants, rounds);
        let size = fs::metadata(folder.join("big/games.jsonl")).unwrap().len() >> 20;
        let commands = [
            ("resume", "run cup.toml --out big"),
            ("standings", "standings big"),
            ("ratings", "standings big --ratings"),
            ("verify", "verify big"),
        ];
        let [_, standings, ratings, verify] = commands.map(|(name, arguments)| {
            let [wall, cpu, peak] = referee(folder, arguments);
            let each = cpu * 1e6 / games as f64;
            println!("{contestants:11}  {games:9}  {size:11}  {name:9}  {wall:7.2}  {cpu:7.2}  {each:13.2}  {peak:8.1}");
            assert!(peak < BUDGET_MIB, "{name} took more than {BUDGET_MIB} MiB");
            wall
        });
        assert!(games < 1_000_000 || ratings < RATINGS_FACTOR * standings, "the ratings took too long");
        is_verify_quick &= games < 1_000_000 || verify < VERIFY_FACTOR * standings;
        fs::remove_dir_all(folder.join("big")).unwrap();
    }
    assert!(is_verify_quick, "verify took too long");
}
