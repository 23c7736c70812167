//! How much of the missing Elo `referee tune` finds, beside a grid and textbook SPSA, and what it adds to the time of its games.
//! The tuner plays real games. The two others draw each result from the same bot's known Elo. It needs gcc.

#[path = "../tests/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::Instant;

use common::{Desk, highest};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const GAMES: u32 = 20_000;
const RUNS: u64 = 9;
/// What the start lacks.
const MISSING_ELO: f64 = 100.0;

struct Size {
    parameters: usize,
    /// How many values the grid has for each.
    grid: usize,
    least_share: f64,
}

const SIZES: [Size; 3] = [
    Size { parameters: 2, grid: 5, least_share: 0.90 },
    Size { parameters: 5, grid: 3, least_share: 0.85 },
    Size { parameters: 10, grid: 2, least_share: 0.75 },
];

/// Its range is 0 to 1. It costs `weight` Elo times the square of its distance from `best`.
struct Parameter {
    start: f64,
    best: f64,
    weight: f64,
}

/// The first parameter has one part of the missing Elo, the second has two, and so on.
fn draw_parameters(count: usize, rng: &mut ChaCha8Rng) -> Vec<Parameter> {
    let all_parts: usize = (1..=count).sum();
    let parameter = |parts: usize| {
        let best = rng.random_range(0.3..0.7);
        let distance = rng.random_range(0.15..0.3) * sign(rng);
        let elo = MISSING_ELO * parts as f64 / all_parts as f64;
        Parameter { start: best + distance, best, weight: elo / (distance * distance) }
    };
    (1..=count).map(parameter).collect()
}

fn sign(rng: &mut ChaCha8Rng) -> f64 {
    if rng.random() { 1.0 } else { -1.0 }
}

/// The best values have 0.
fn elo(parameters: &[Parameter], values: &[f64]) -> f64 {
    parameters.iter().zip(values).map(|(it, value)| -it.weight * (value - it.best).powi(2)).sum()
}

/// 1 if the first wins a game, and else -1.
fn play(parameters: &[Parameter], first: &[f64], second: &[f64], rng: &mut ChaCha8Rng) -> f64 {
    let lead = elo(parameters, first) - elo(parameters, second);
    if rng.random_bool(1.0 / (1.0 + 10f64.powf(-lead / 400.0))) { 1.0 } else { -1.0 }
}

/// A desk with the bot and its judge, and the flags that name the judge and the parameters.
/// Other values give the bot other luck, as other moves do in a long game. So the tuner gains nothing from repeating a seed.
fn desk_of(parameters: &[Parameter]) -> (Desk, String) {
    let mut formula = String::from("0");
    let mut salt = String::from("0");
    let mut flags = String::from("--judge judge.c");
    for (index, Parameter { start, best, weight }) in parameters.iter().enumerate() {
        formula += &format!(" - {weight} * pow(number(\"P{index}\") - {best}, 2)");
        salt = format!("10 * ({salt}) + 1000 * number(\"P{index}\")");
        flags += &format!(" --param P{index}={start}:0:1");
    }
    let desk = Desk::new();
    desk.write("judge.c", highest::judge(2)).write("bot.c", highest::bot_with_salt(&formula, &salt));
    (desk, flags)
}

fn by_tuning(parameters: &[Parameter], seed: u64) -> Vec<f64> {
    let (desk, flags) = desk_of(parameters);
    let found =
        desk.typed(&format!("tune bot.c {flags} --games {GAMES} --pairs 1 --seed {seed} --json")).json();
    (0..parameters.len()).map(|index| found["best"][format!("P{index}")].as_f64().unwrap()).collect()
}

/// The points take turns to play a random other one, and the one with the best score is the answer.
fn by_grid(parameters: &[Parameter], values_each: usize, rng: &mut ChaCha8Rng) -> Vec<f64> {
    let mut points = vec![Vec::new()];
    for _ in parameters {
        let values = (1..=values_each).map(|step| step as f64 / (values_each + 1) as f64);
        let longer = |value| points.iter().map(move |point| [&point[..], &[value]].concat());
        points = values.flat_map(longer).collect();
    }
    let mut scores = vec![0.0; points.len()];
    for first in (0..points.len()).cycle().take(GAMES as usize) {
        let second = (first + rng.random_range(1..points.len())) % points.len();
        let result = play(parameters, &points[first], &points[second], rng);
        scores[first] += result;
        scores[second] -= result;
    }
    points.into_iter().zip(scores).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap().0
}

/// Spall's exponents, with the last step size and the last rate that chess tuners usually advise.
fn by_textbook_spsa(parameters: &[Parameter], rng: &mut ChaCha8Rng) -> Vec<f64> {
    const LAST_STEP_SIZE: f64 = 0.05;
    const LAST_RATE: f64 = 0.002;
    let steps = f64::from(GAMES / 2);
    let stability = steps / 10.0;
    let mut centre = Vec::from_iter(parameters.iter().map(|it| it.start));
    for step in (1..=GAMES / 2).map(f64::from) {
        let step_size = LAST_STEP_SIZE * (steps / step).powf(0.101);
        let gain =
            LAST_RATE * LAST_STEP_SIZE.powi(2) * ((stability + steps) / (stability + step)).powf(0.602);
        let signs = Vec::from_iter(centre.iter().map(|_| sign(rng)));
        let moved = |by: f64| {
            Vec::from_iter(centre.iter().zip(&signs).map(|(value, sign)| (value + by * sign).clamp(0.0, 1.0)))
        };
        let result: f64 = (0..2).map(|_| play(parameters, &moved(step_size), &moved(-step_size), rng)).sum();
        centre = moved(gain / step_size * result);
    }
    centre
}

fn sorted(mut numbers: Vec<f64>) -> Vec<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers
}

fn gain() -> bool {
    let mut is_met = true;
    for Size { parameters: count, grid, least_share } in SIZES {
        let runs = Vec::from_iter((0..RUNS).map(|seed| {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let parameters = &draw_parameters(count, rng);
            [by_tuning(parameters, seed), by_grid(parameters, grid, rng), by_textbook_spsa(parameters, rng)]
                .map(|found| 1.0 + elo(parameters, &found) / MISSING_ELO)
        }));
        let [tuning, grid, textbook] =
            [0, 1, 2].map(|method| sorted(runs.iter().map(|run| run[method]).collect()));
        let middle = runs.len() / 2;
        println!(
            "{count} parameters: tune {:.3} (at least {least_share}; worst run {:.3}), grid {:.3}, textbook SPSA {:.3}",
            tuning[middle], tuning[0], grid[middle], textbook[middle]
        );
        is_met &= tuning[middle] >= least_share;
    }
    is_met
}

/// A tuning beside a duel of as many games. The bots are as fast as a bot can be, so the tuner's part is at its largest.
fn cost() -> bool {
    const PAIRS: u32 = GAMES / 2;
    const MOST: f64 = 1.05;
    let (desk, flags) = desk_of(&draw_parameters(10, &mut ChaCha8Rng::seed_from_u64(0)));
    let seconds = |line: &str| {
        let started = Instant::now();
        desk.typed(line).expect(0);
        started.elapsed().as_secs_f64()
    };
    let tune = |pairs: u32| seconds(&format!("tune bot.c {flags} --games {} --pairs 1 --fresh", 2 * pairs));
    let duel = |pairs: u32| seconds(&format!("duel bot.c bot.c --judge judge.c --pairs {pairs}"));
    tune(1);
    let ratios = sorted((0..3).map(|_| tune(PAIRS) / duel(PAIRS + 1)).collect());
    println!("tune against duel: {:.3} (at most {MOST}); all: {ratios:.3?}", ratios[1]);
    ratios[1] <= MOST
}

fn main() -> ExitCode {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts = [("gain", gain as fn() -> bool), ("cost", cost)];
    let chosen = parts.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name));
    let missed = chosen.filter(|(_, part)| !part()).count();
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
