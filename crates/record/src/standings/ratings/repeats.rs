//! How much a table's games tell, where they repeat each other.

use std::collections::BTreeMap;

use crate::index::GameSummary;

/// What each of a table's games counts for, from 0 to 1. They are in the order in which they were played.
pub fn weight(games: &[&GameSummary]) -> f64 {
    let mut by_opener: BTreeMap<u8, Vec<_>> = BTreeMap::new();
    for game in games {
        by_opener.entry(game.opener).or_default().push((game.moves_hash, game.places));
    }
    by_opener.values().map(|playthroughs| independent_count(playthroughs)).sum::<f64>() / games.len() as f64
}

/// How many independent games would tell as much. Bots without luck repeat one game, and bots that seed themselves
/// from the clock repeat each for a while. But where few games are possible, independent ones repeat too. So this
/// measures how much more often a game repeats the one before it than it would in a shuffled order.
fn independent_count<Moves: Ord>(playthroughs: &[Moves]) -> f64 {
    let mut copies: BTreeMap<&Moves, f64> = BTreeMap::new();
    for playthrough in playthroughs {
        *copies.entry(playthrough).or_default() += 1.0;
    }
    if copies.len() == 1 {
        return 1.0;
    }
    let count = playthroughs.len() as f64;
    let repeats = playthroughs.windows(2).filter(|two| two[0] == two[1]).count() as f64;
    let by_chance = copies.values().map(|copies| copies * (copies - 1.0)).sum::<f64>() / count;
    let correlation = ((repeats - by_chance) / (count - 1.0 - by_chance)).max(0.0);
    (count * (1.0 - correlation) / (1.0 + correlation)).max(1.0)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn copies_count_once_and_repeats_by_chance_count_fully() {
        assert_eq!(independent_count(&[7; 100]), 1.0);
        assert_eq!(independent_count(&[1, 2, 3, 4]), 4.0);
        let ten_runs = independent_count(&Vec::from_iter((0..1000).map(|game| game / 100)));
        assert!((4.0..=10.0).contains(&ten_runs), "{ten_runs}");
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let tosses = independent_count(&Vec::from_iter((0..1000).map(|_| rng.random::<bool>())));
        assert!(tosses > 850.0, "{tosses}");
    }
}
