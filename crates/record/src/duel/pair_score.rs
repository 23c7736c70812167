//! The score of one pair, from its games.

use serde::Serialize;

use super::statistics::PairScores;
use crate::game::GameRecord;
use crate::score::{GameResult, MatchScore, Outcome};
use crate::terms::Terms;

/// The names of the two sides, in the order of every array about them.
pub const SIDES: [&str; 2] = ["new", "old"];

/// Which games a pair has.
#[derive(Clone, Copy)]
pub struct PairFormat {
    pub players: usize,
    pub best_of: u32,
}

/// The new bot's games. Where the two do not meet, each of its games is compared with the old bot's same game.
#[derive(Clone, Copy, Default, Serialize)]
pub struct GameCounts {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Copy)]
pub struct PairScore {
    /// The new bot's. [`PairScores::share`] makes them a score.
    pub points: i64,
    pub games: GameCounts,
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
            _ => PairScores::of_differences(self.most_halves()),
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
            1 => game.score_at(0).filter(|_| game.forfeits.is_empty()),
            _ => Some(halves_against_field(game, side) as f64),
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
        let halves_of = |side| games.iter().map(|game| halves_against_field(game, side)).sum::<i64>();
        let points = match self.players {
            1 | 2 => match_points,
            _ => self.most_halves() / 2 + halves_of(SIDES[0]) - halves_of(SIDES[1]),
        };
        PairScore { points, games: counts }
    }
}

/// It is 0 if that side does not play in the game.
fn halves_against_field(game: &GameRecord, side: &str) -> i64 {
    let names = game.names();
    let against = |other| match GameResult::of(game, [side, other]) {
        GameResult::WonBy(0) => Outcome::Win,
        GameResult::WonBy(_) => Outcome::Loss,
        GameResult::Drawn | GameResult::LostByBoth => Outcome::Draw,
    };
    let others = names.into_iter().filter(|&other| other != side && names.contains(&side));
    others.map(|other| i64::from(against(other).halves())).sum()
}
