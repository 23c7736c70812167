//! Hunting to win the race, on a board whose layouts can all be listed.
//!
//! A hunt is worth its chance to end before the opponent's. While many layouts fit, [`opening`] looks ahead by
//! rollouts. Once few do, [`endgame`] searches them, and takes the opponent's [`progress`] into account.
//!
//! All numbers come from sums, products, quotients and square roots, which are the same on every system.

pub mod endgame;
pub mod layouts;
pub mod opening;
pub mod progress;

/// How much a chance to find a head adds to [`promise`].
const HEAD_BONUS: f32 = 0.7;

/// The rule of thumb that picks the shots to search, from the weights of the layouts that give each answer.
/// It is high for a shot that splits them evenly (Tsallis's entropy of order 1.5), or that may well find a head.
/// It is 0 for a shot whose answer is known.
fn promise(all: f32, hits: f32, heads: f32) -> f32 {
    let power = |weight: f32| weight * weight.sqrt();
    let misses = (all - hits - heads).max(0.0);
    let spread = power(all) - power(misses) - power(hits) - power(heads);
    // An `if` here would keep the compiler from rating several cells at once.
    let is_uncertain = f32::from(heads < all);
    is_uncertain * (spread + HEAD_BONUS * all.sqrt() * heads).abs()
}
