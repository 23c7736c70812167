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

/// Each contestant of a game, with the number that it earned. One that forfeited has earned none.
fn numbers(game: &GameSummary) -> impl Iterator<Item = (usize, Option<Points>)> {
    game.match_key.table.into_iter().enumerate().map(|(position, contestant)| {
        let scores = game.scores.as_ref().filter(|_| game.forfeits[position].is_none());
        (usize::from(contestant), scores.map(|scores| scores[position]))
    })
}

/// The sum for each contestant, in the manifest's order.
///
/// A forfeit takes the lowest number that anybody got on that deal, or 0 if that is lower, and so does a
/// game that never ended. If nobody got a number on that deal, the lowest of all deals stands in.
/// If another's forfeit ended the game, a contestant takes the mean of its own
/// numbers, and no less than the one who forfeited.
pub fn points(results: &Results) -> Vec<Points> {
    let same_deal = results.manifest.terms.game.judge().is_some_and(|judge| judge.same_deal);
    let mut lowest: HashMap<Deal, Points> = HashMap::new();
    let mut earned = vec![Points::default(); results.manifest.contestants.len()];
    let mut scored_games = vec![0; earned.len()];
    for game in results.counted_games() {
        for (contestant, number) in
            numbers(game).filter_map(|(contestant, number)| Some((contestant, number?)))
        {
            earned[contestant] += number;
            scored_games[contestant] += 1;
            let so_far = lowest.entry(Deal::of(game, same_deal)).or_default();
            *so_far = number.min(*so_far);
        }
    }
    let lowest_of_all = lowest.values().copied().min().unwrap_or_default();
    let mut points = earned.clone();
    for game in results.counted_games() {
        for (position, (contestant, _)) in
            numbers(game).enumerate().filter(|(_, (_, number))| number.is_none())
        {
            let floor = lowest.get(&Deal::of(game, same_deal)).copied().unwrap_or(lowest_of_all);
            let mean = earned[contestant].divided_by(scored_games[contestant]);
            points[contestant] +=
                if game.endless || game.forfeits[position].is_some() { floor } else { mean.max(floor) };
        }
    }
    points
}
