//! Pick-15 in `check` and `play`.

mod findings;
mod lines;
mod view;

use std::sync::Arc;

use referee_common::Result;
use referee_games::pick15::Position;
use referee_games::{Foul, Game, Names, Side};

use super::examiner::Examiner;
use super::one_move::Situation;
use super::{GameFindings, GameSupport, PlayerView, ViewSource, probe};

pub struct Pick15;

impl GameSupport for Pick15 {
    fn examine(&self, examiner: &mut Examiner) -> Result<Box<dyn GameFindings>> {
        let mut lines = lines::Lines::default();
        let coverage = probe::over_seeds(examiner, |seed, ask| lines.walk(seed, ask))?;
        Ok(Box::new(findings::Pick15Findings { lines, coverage }))
    }

    fn situation(&self, input: &str) -> Option<Arc<dyn Situation>> {
        let has_two_lines = input.lines().skip(2).all(|line| line.trim().is_empty());
        Some(Arc::new(Position::from_input(input).filter(|_| has_two_lines)?))
    }

    fn view(&self, source: ViewSource) -> Box<dyn PlayerView> {
        Box::new(view::Pick15View::new(source))
    }

    fn most_moves(&self) -> f64 {
        4.5
    }
}

impl Situation for Position {
    fn input(&self) -> String {
        Game::input(self)
    }

    fn accept(&self, reply: &str) -> Result<String, Foul> {
        let mut after = *self;
        after.play(reply, names_in_check(self.mover()))
    }
}

/// What `check` calls the two sides when the bot has this one.
fn names_in_check(bot: Side) -> Names<'static> {
    if bot == Side::First { ["the bot", "the opponent"] } else { ["the opponent", "the bot"] }
}
