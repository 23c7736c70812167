//! A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};

// IMPROVE HERE: this takes any legal action.
fn choose(_seat: usize, legal: &[u64], _history: &[u64], _knowledge: &str) -> u64 {
    let random = RandomState::new().build_hasher().finish();
    legal[random as usize % legal.len()]
}

/// The line may be empty.
fn numbers(line: &str) -> Vec<u64> {
    line.split_whitespace().map(|word| word.parse().expect("a number")).collect()
}

fn main() -> std::io::Result<()> {
    let input = std::fs::read_to_string("game.in")?;
    let parts: Vec<&str> = input.splitn(4, '\n').collect();
    let seat = parts[0].parse().expect("a seat");
    let action = choose(seat, &numbers(parts[1]), &numbers(parts[2]), parts[3]);
    std::fs::write("game.out", format!("{action}\n"))
}
