//! Points that are the judge's own numbers.

use crate::index::GameSummary;
use crate::points::Points;
use crate::results::Results;

/// The number that the player at this position earned. One that forfeited has earned none.
fn number(game: &GameSummary, position: usize) -> Option<Points> {
    game.scores().filter(|_| game.forfeits[position].is_none()).map(|scores| scores[position])
}

/// What each game is worth to each of its players.
///
/// A forfeit takes the lowest number of the whole tournament, or 0 if that is lower, and so does a game that
/// never ended. If another's forfeit ended the game, a contestant takes the mean of its other games.
pub struct GamePoints {
    lowest: Points,
    /// In the manifest's order.
    means: Vec<Points>,
}

impl GamePoints {
    pub fn of(results: &Results) -> GamePoints {
        let seats = || {
            let games = results.counted_games();
            games.flat_map(|game| (0..game.match_key.table.len()).map(move |position| (game, position)))
        };
        let numbers = seats().filter_map(|(game, position)| number(game, position));
        let lowest = numbers.fold(Points::default(), Points::min);

        let mut sums = vec![Points::default(); results.manifest.contestants.len()];
        let mut counts = vec![0; sums.len()];
        for (game, position) in seats() {
            if let Some(points) = own_points(game, position, lowest) {
                let contestant = usize::from(game.match_key.table[position]);
                sums[contestant] += points;
                counts[contestant] += 1;
            }
        }
        let means = sums.into_iter().zip(counts).map(|(sum, count)| sum.divided_by(count)).collect();
        GamePoints { lowest, means }
    }

    /// For the player at this position of the game's table.
    pub fn points(&self, game: &GameSummary, position: usize) -> Points {
        let mean = self.means[usize::from(game.match_key.table[position])];
        own_points(game, position, self.lowest).unwrap_or(mean)
    }
}

/// `None` if another's forfeit ended the game.
fn own_points(game: &GameSummary, position: usize, lowest: Points) -> Option<Points> {
    let has_failed = game.endless || game.forfeits[position].is_some();
    number(game, position).or(has_failed.then_some(lowest))
}
