//! The score of one pair, from its games.

use std::collections::BTreeMap;

use super::statistics::{GameCounts, PairScore, PairScores};
use crate::game::GameRecord;
use crate::score::{GameResult, MatchScore, Outcome};
use crate::terms::Terms;

/// The names of the two sides, in the order of every array about them.
pub const SIDES: [&str; 2] = ["new", "old"];

/// The index of a name in [`SIDES`]. `None` for a bot of the field.
pub fn side_of(name: &str) -> Option<usize> {
    SIDES.iter().position(|&side| side == name)
}

/// Which games a pair has.
#[derive(Clone, Copy)]
pub struct PairFormat {
    pub players: usize,
    pub best_of: u32,
}

impl PairFormat {
    pub fn of(terms: &Terms) -> PairFormat {
        PairFormat { players: terms.game.players(), best_of: terms.best_of }
    }

    /// Whether the two play each other. Otherwise the new bot plays a game, and then the old bot plays the same one.
    pub fn is_head_to_head(self) -> bool {
        self.players == 2
    }

    /// The rounds of the journal that a pair takes. A game of one player has a deal for each round.
    pub fn rounds(self) -> u32 {
        if self.players == 1 { 2 } else { 1 }
    }

    /// The pair that a game belongs to, from 1.
    pub fn pair_of(self, game: &GameRecord) -> u32 {
        game.round.div_ceil(self.rounds())
    }

    /// The scores before the first pair.
    pub fn no_scores(self) -> PairScores {
        match self.players {
            1 | 2 => PairScores::of_pentanomial([0; 5]),
            _ => PairScores::of_differences(self.most_halves(), self.players - 1),
        }
    }

    /// What one side can take from the field in a pair: two halves from each other seat, in each game and each seat.
    fn most_halves(self) -> i64 {
        2 * (self.players * (self.players - 1)) as i64 * i64::from(self.best_of)
    }

    /// `games` are one game of the two, or the same game of each.
    pub fn compare(self, games: &[GameRecord]) -> GameResult {
        let [new, old] = games else { return GameResult::of(&games[0], SIDES) };
        let [new, old] = [(new, SIDES[0]), (old, SIDES[1])].map(|(game, side)| match self.players {
            1 => game.lone_score(),
            _ => Some(halves_by_opponent(game, side).map(|(_, halves)| halves).sum::<i64>() as f64),
        });
        GameResult::of_places([u8::from(old > new), u8::from(new > old)], new.is_none())
    }

    /// `games` are all of one pair, in the order in which they were played.
    ///
    /// In a game of one or two, a match that the new bot wins gives it 2 points, and a drawn one 1. In a larger game, its score
    /// is a half, plus its share of the points against the field, less the old bot's share.
    pub fn score(self, games: &[GameRecord]) -> PairScore {
        let mut counts = GameCounts::default();
        let mut match_points = 0;
        let mut in_match = MatchScore::new(self.best_of);
        for compared in games.chunks_exact(if self.is_head_to_head() { 1 } else { 2 }) {
            let result = self.compare(compared);
            match result {
                GameResult::WonBy(0) => counts.wins += 1,
                GameResult::WonBy(_) => counts.losses += 1,
                GameResult::Drawn | GameResult::LostByBoth => counts.draws += 1,
            }
            in_match.add(result);
            if let Some([outcome, _]) = in_match.outcomes() {
                match_points += i64::from(outcome.halves());
                in_match = MatchScore::new(self.best_of);
            }
        }
        if self.players <= 2 {
            return PairScore { points: match_points, games: counts, taken_from_field: Vec::new() };
        }
        let mut taken: BTreeMap<&str, [i64; 2]> = BTreeMap::new();
        for (index, side) in SIDES.into_iter().enumerate() {
            for (opponent, halves) in games.iter().flat_map(|game| halves_by_opponent(game, side)) {
                taken.entry(opponent).or_default()[index] += halves;
            }
        }
        let lead: i64 = taken.values().map(|[new, old]| new - old).sum();
        PairScore {
            points: self.most_halves() / 2 + lead,
            games: counts,
            taken_from_field: taken.into_values().collect(),
        }
    }
}

/// The half points that this side took from each other seat. There are none if it does not play in the game.
fn halves_by_opponent<'a>(game: &'a GameRecord, side: &'a str) -> impl Iterator<Item = (&'a str, i64)> {
    let names = game.names();
    let is_playing = names.contains(&side);
    let against = move |other| match GameResult::of(game, [side, other]) {
        GameResult::WonBy(0) => Outcome::Win,
        GameResult::WonBy(_) => Outcome::Loss,
        GameResult::Drawn | GameResult::LostByBoth => Outcome::Draw,
    };
    let others = names.into_iter().filter(move |&other| is_playing && other != side);
    others.map(move |other| (other, i64::from(against(other).halves())))
}
