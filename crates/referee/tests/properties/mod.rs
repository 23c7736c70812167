//! Three promises, each tried on cases that a fixed seed draws. `REFEREE_TEST_CASES` asks for more of them.

mod forgeries;
mod leaks;
mod resumes;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The number of each case, with its generator.
fn cases(usual: u64) -> impl Iterator<Item = (u64, ChaCha8Rng)> {
    let count = std::env::var("REFEREE_TEST_CASES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(|case| (case, ChaCha8Rng::seed_from_u64(case)))
}
