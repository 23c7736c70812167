//! Points that are the judge's own numbers.

use std::collections::HashMap;

use crate::index::GameSummary;
use crate::key::{ContestantSet, MatchKey};
use crate::points::Points;
use crate::results::Results;

/// The games that the judge was given one seed for have equal values of this.
#[derive(PartialEq, Eq, Hash)]
struct Deal {
    round: u32,
    game: u32,
    table: Option<ContestantSet>,
    leg: Option<u32>,
}

impl Deal {
    fn of(game: &GameSummary, same_deal: bool) -> Deal {
        let MatchKey { round, table, leg } = game.match_key;
        let leg = (table.len() == 2 && !same_deal).then_some(leg);
        Deal { round, game: game.game, table: (table.len() > 1).then_some(table), leg }
    }
}

/// The number that the player at this position earned. One that forfeited has earned none.
fn number(game: &GameSummary, position: usize) -> Option<Points> {
    game.scores.as_ref().filter(|_| game.forfeits[position].is_none()).map(|scores| scores[position])
}

/// What each game is worth to each of its players.
///
/// A forfeit takes the lowest number that anybody got on that deal, or 0 if that is lower, and so does a
/// game that never ended. If nobody got a number on that deal, the lowest of all deals stands in.
/// If another's forfeit ended the game, a contestant takes the mean of its own
/// numbers, and no less than the one who forfeited.
pub struct GamePoints {
    same_deal: bool,
    lowest: HashMap<Deal, Points>,
    lowest_of_all: Points,
    /// In the manifest's order.
    means: Vec<Points>,
}

impl GamePoints {
    pub fn of(results: &Results) -> GamePoints {
        let same_deal = results.manifest.terms.game.judge().is_some_and(|judge| judge.same_deal);
        let mut lowest: HashMap<Deal, Points> = HashMap::new();
        let mut earned = vec![Points::default(); results.manifest.contestants.len()];
        let mut scored_games = vec![0; earned.len()];
        for game in results.counted_games() {
            for (position, contestant) in game.match_key.table.into_iter().enumerate() {
                let Some(number) = number(game, position) else { continue };
                earned[usize::from(contestant)] += number;
                scored_games[usize::from(contestant)] += 1;
                let so_far = lowest.entry(Deal::of(game, same_deal)).or_default();
                *so_far = number.min(*so_far);
            }
        }
        GamePoints {
            same_deal,
            lowest_of_all: lowest.values().copied().min().unwrap_or_default(),
            lowest,
            means: earned.into_iter().zip(scored_games).map(|(sum, games)| sum.divided_by(games)).collect(),
        }
    }

    /// For the player at this position of the game's table.
    pub fn points(&self, game: &GameSummary, position: usize) -> Points {
        number(game, position).unwrap_or_else(|| {
            let floor =
                self.lowest.get(&Deal::of(game, self.same_deal)).copied().unwrap_or(self.lowest_of_all);
            let mean = self.means[usize::from(game.match_key.table[position])];
            if game.endless || game.forfeits[position].is_some() { floor } else { mean.max(floor) }
        })
    }
}
