//! Measures the plane bots, prints tables of `docs/internals/benchmarks.md`, and fails if a target is missed:
//!
//!     cargo bench -p referee-bots --bench hunters

mod cost;
#[path = "../../tests/sample_bots/hunts/mod.rs"]
mod hunts;
mod strength;
mod two_planes;

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(name) = std::env::args().skip_while(|argument| argument != cost::ONE_MOVE).nth(1) {
        return cost::one_move(&name);
    }
    let mut missed = strength::print_shots();
    strength::print_odds();
    two_planes::print_comparison();
    missed.extend(["plane-hunter", "plane-ace"].into_iter().flat_map(cost::print_costs));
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
