//! What a move costs, and how fairly it is timed. It prints tables of docs/internals/benchmarks.md.
//!
//! `cargo bench -p referee --bench moves [-- speed scale delay languages runtimes naps fairness]`

#[path = "../../tests/common/mod.rs"]
mod common;
mod fairness;
mod runtimes;
mod speed;

use std::process::ExitCode;

/// Prints one row, and says whether the target is met.
fn target(measure: &str, measured: String, goal: &str, met: bool) -> bool {
    println!("| {measure} | {measured} | {goal} | {} |", if met { "met" } else { "MISSED" });
    met
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> ExitCode {
    let parts = [
        ("speed", speed::speed as fn() -> bool),
        ("scale", speed::scale),
        ("languages", speed::languages),
        ("runtimes", runtimes::runtimes),
        ("delay", fairness::delay),
        ("naps", fairness::naps),
        ("fairness", fairness::fairness),
    ];
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen =
        parts.into_iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name));
    ExitCode::from(u8::from(chosen.filter(|(_, part)| !part()).count() > 0))
}
