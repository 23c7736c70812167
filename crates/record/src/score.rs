//! The score of one match between two of its players. They are numbered 0 and 1, in an order that the caller chooses.

use std::cmp::Ordering;

use serde::Serialize;

use crate::game::GameRecord;

/// How a game or a match went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    /// Its match score, in halves.
    pub fn halves(self) -> u32 {
        match self {
            Outcome::Win => 2,
            Outcome::Draw => 1,
            Outcome::Loss => 0,
        }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    WonBy(u8),
    Drawn,
    /// Both players forfeited.
    LostByBoth,
}

impl GameResult {
    /// How a game went between two of its players.
    pub fn of(game: &GameRecord, players: [&str; 2]) -> GameResult {
        let names = game.names();
        let places = game.places();
        let place = |player| names.iter().position(|&name| name == player).map(|seat| places[seat]);
        GameResult::of_places(
            players.map(|name| place(name).unwrap_or(u8::MAX)),
            game.forfeit_by(players[0]).is_some(),
        )
    }

    /// `has_forfeited` is of either player: if they are level, both have or neither has.
    pub fn of_places([one, other]: [u8; 2], has_forfeited: bool) -> GameResult {
        match one.cmp(&other) {
            Ordering::Less => GameResult::WonBy(0),
            Ordering::Greater => GameResult::WonBy(1),
            Ordering::Equal if has_forfeited => GameResult::LostByBoth,
            Ordering::Equal => GameResult::Drawn,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MatchScore {
    best_of: u32,
    pub played: u32,
    pub wins: [u32; 2],
    lost_by_both: u32,
}

impl MatchScore {
    pub fn new(best_of: u32) -> MatchScore {
        MatchScore { best_of, played: 0, wins: [0, 0], lost_by_both: 0 }
    }

    pub fn add(&mut self, result: GameResult) {
        self.played += 1;
        match result {
            GameResult::WonBy(player) => self.wins[usize::from(player)] += 1,
            GameResult::Drawn => {}
            GameResult::LostByBoth => self.lost_by_both += 1,
        }
    }

    /// A match is over when all its games are played, or one player cannot be caught.
    pub fn is_over(self) -> bool {
        let left = self.best_of.saturating_sub(self.played);
        left == 0 || self.wins[0].abs_diff(self.wins[1]) > left
    }

    /// The outcome for each player, once the match is over.
    pub fn outcomes(self) -> Option<[Outcome; 2]> {
        self.is_over().then(|| match self.wins[0].cmp(&self.wins[1]) {
            Ordering::Greater => [Outcome::Win, Outcome::Loss],
            Ordering::Less => [Outcome::Loss, Outcome::Win],
            Ordering::Equal if self.lost_by_both == self.played => [Outcome::Loss; 2],
            Ordering::Equal => [Outcome::Draw; 2],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::GameResult::*;
    use super::Outcome::*;
    use super::*;

    fn outcomes(best_of: u32, results: &[GameResult]) -> Option<[Outcome; 2]> {
        let mut score = MatchScore::new(best_of);
        for &result in results {
            score.add(result);
        }
        score.outcomes()
    }

    #[test]
    fn a_match_ends_as_soon_as_one_player_cannot_be_caught() {
        assert_eq!(outcomes(19, &[WonBy(1); 9]), None);
        assert_eq!(outcomes(19, &[WonBy(1); 10]), Some([Loss, Win]));
        assert_eq!(outcomes(4, &[WonBy(0), WonBy(0)]), None);
        assert_eq!(outcomes(4, &[WonBy(0), WonBy(0), Drawn]), Some([Win, Loss]));
    }

    #[test]
    fn after_its_last_game_more_wins_take_it_and_equal_wins_draw_it() {
        assert_eq!(outcomes(3, &[Drawn, Drawn, WonBy(0)]), Some([Win, Loss]));
        assert_eq!(outcomes(3, &[WonBy(0), WonBy(1), Drawn]), Some([Draw, Draw]));
    }

    #[test]
    fn both_lose_only_if_both_forfeited_every_game() {
        assert_eq!(outcomes(2, &[LostByBoth]), None);
        assert_eq!(outcomes(2, &[LostByBoth, LostByBoth]), Some([Loss, Loss]));
        assert_eq!(outcomes(2, &[LostByBoth, Drawn]), Some([Draw, Draw]));
    }
}
