//! Whether a duel only repeats itself once its book of openings starts again. Such pairs are no new evidence.

use referee_record::Terms;
use referee_record::duel::{PairFormat, PairScores};

pub struct BookPasses {
    /// The pairs after which the same openings come again. It is 0 where every pair has the same.
    length: usize,
    /// A hash of each pair's games.
    first_pass: Vec<blake3::Hash>,
    scores_of_first_pass: Option<PairScores>,
    /// How many later pairs there have been. `None` once one of them has differed from the first pass.
    repeats: Option<usize>,
}

impl BookPasses {
    pub fn of(terms: &Terms) -> BookPasses {
        let openings = terms.game.openings().len();
        let in_a_pair = (PairFormat::of(terms).rounds() * terms.best_of) as usize;
        let length = (1..=openings).find(|pairs| (pairs * in_a_pair).is_multiple_of(openings));
        let length = length.filter(|&pairs| pairs > 1).unwrap_or(0);
        BookPasses { length, first_pass: Vec::new(), scores_of_first_pass: None, repeats: Some(0) }
    }

    /// `scores` include this pair.
    pub fn add(&mut self, games: blake3::Hash, scores: &PairScores) {
        if self.first_pass.len() < self.length {
            self.first_pass.push(games);
            self.scores_of_first_pass = (self.first_pass.len() == self.length).then(|| scores.clone());
        } else if self.length > 0 {
            let is_repeat = |&earlier: &usize| self.first_pass[earlier % self.length] == games;
            self.repeats = self.repeats.filter(is_repeat).map(|earlier| earlier + 1);
        }
    }

    /// The scores of the first pass, if more pairs have been played and all of those have repeated it.
    pub fn only_evidence(&self) -> Option<&PairScores> {
        self.scores_of_first_pass.as_ref().filter(|_| self.repeats.is_some_and(|repeats| repeats > 0))
    }
}
