//! Measures the plane bots, prints tables of `docs/benchmarks.md`, and fails if a target is missed:
//!
//!     cargo bench -p referee-bots --bench hunters

mod cost;
#[path = "../../tests/hunts/mod.rs"]
mod hunts;
mod strength;
mod two_planes;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == cost::ONE_MOVE) {
        return cost::one_move();
    }
    let mut missed = strength::print_shots();
    strength::print_odds();
    two_planes::print_comparison();
    missed.extend(cost::print_costs());
    for target in &missed {
        eprintln!("missed: {target}");
    }
    if missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print_table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    println!("| {} |\n{}|", header.join(" | "), "|---".repeat(header.len()));
    for row in rows {
        println!("| {} |", row.join(" | "));
    }
    println!();
}
