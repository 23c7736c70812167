//! Pick-15 in `check`, `play` and the report.

mod findings;
mod lines;
mod notes;
mod view;

use std::sync::Arc;

use referee_common::{Result, refuse};
use referee_games::pick15::Position;
use referee_games::{BuiltinGame, Foul, Game, Names, Side};
use referee_record::Move;

use super::examiner::Examiner;
use super::one_move::Situation;
use super::page_data::{MoveNotes, ReplayDrawing};
use super::{GameExtras, GameFindings, Level, PlayerView, Remark, Requirements, ViewSource, probe};

pub struct Pick15;

impl GameExtras for Pick15 {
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

    fn replay_drawing(&self) -> ReplayDrawing {
        ReplayDrawing::Pick15 { square: notes::square(), input_form: referee_games::pick15::INPUT_FORM }
    }

    fn move_notes(&self, moves: &[Move]) -> MoveNotes {
        notes::of_moves(moves)
    }

    fn last_mistake(&self, moves: &[Move]) -> Option<Remark> {
        notes::last_mistake(moves)
    }

    fn game(&self) -> BuiltinGame {
        referee_games::pick15::GAME
    }

    fn variants(&self) -> Vec<BuiltinGame> {
        vec![self.game()]
    }

    fn refuse_other_gates(&self, requirements: Requirements) -> Result<()> {
        if requirements.max_mean_shots.is_some() || requirements.max_shots.is_some() {
            refuse!(
                "--max-mean-shots and --max-shots are gates for planes; add --game planes, or use --never-loses"
            );
        }
        Ok(())
    }

    fn bot_at(&self, level: Level) -> &'static str {
        match level {
            Level::Easy => "largest-number",
            Level::Medium => "win-block",
            Level::Hard => "case-analysis",
            Level::Expert | Level::Master => "minimax",
        }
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
