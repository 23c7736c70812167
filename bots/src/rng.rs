//! Independent streams of randomness from one game's seed, so that no choice gives another away.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub type GameRng = ChaCha8Rng;

pub fn for_placing(seed: u64) -> GameRng {
    stream(seed, 0)
}

/// For a choice that must come out the same at every move of a game.
pub fn for_game(seed: u64) -> GameRng {
    stream(seed, 1)
}

pub fn for_move(seed: u64, moves_made: usize) -> GameRng {
    stream(seed, 2 + moves_made as u64)
}

fn stream(seed: u64, number: u64) -> GameRng {
    let mut rng = GameRng::seed_from_u64(seed);
    rng.set_stream(number);
    rng
}
