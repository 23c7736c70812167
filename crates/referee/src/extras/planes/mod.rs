//! The plane game in `check`, `play` and the report.

mod against_ace;
mod bot_games;
mod exploitation;
mod findings;
mod hints;
mod hunts;
mod notes;
mod placements;
mod view;

use std::sync::Arc;

use referee_common::{Result, refuse};
use referee_games::planes::{Board, INPUT_FORM, Layout, SHOT_FORM, View, heads_found};
use referee_games::{BuiltinGame, Foul};
use referee_record::Move;

use super::examiner::{Examiner, Question};
use super::one_move::Situation;
use super::page_data::{MoveNotes, ReplayDrawing};
use super::{Coverage, GameExtras, GameFindings, Level, PlayerView, Requirements, ViewSource, probe};
use hunts::Hunts;
use placements::{Placements, placing};

pub struct Planes(pub Board);

impl GameExtras for Planes {
    fn examine(&self, examiner: &mut Examiner) -> Result<Box<dyn GameFindings>> {
        let board = self.0;
        let mut hunts = Hunts::new(board, examiner.options.samples, &mut examiner.rng);
        let placements = Placements::gather(board, examiner)?;
        // A bot that cannot place is given this layout, so that its shooting is still examined.
        let fallback = Layout::random(board, &mut examiner.rng);
        let coverage = probe::over_seeds(examiner, |seed, ask| {
            let placed =
                ask(&[Question { secret: true, ..Question::new(placing(board), seed) }])?.pop().flatten();
            let own =
                placed.and_then(|placed| Layout::parse(board, &placed).ok()).unwrap_or(fallback.clone());
            hunts.walk(seed, &own, ask)?;
            hunts.try_second_seat(seed, &own, ask)
        })?;
        let coverage = Coverage { sampled: hunts.sampled, ..coverage };
        let mut ace = against_ace::estimate(&hunts, &placements.layouts, coverage.seeded, examiner)?;
        // If its random numbers do not follow the seed, many of its runs may have shared them.
        if let Some(ace) = ace.as_mut().filter(|_| !coverage.repeatable) {
            ace.interval = None;
        }
        let exploitation = exploitation::measure(&hunts, coverage, examiner)?;
        Ok(Box::new(findings::PlanesFindings { hunts, placements, ace, exploitation, coverage }))
    }

    fn situation(&self, input: &str) -> Option<Arc<dyn Situation>> {
        let view = View::parse(input)?;
        let heads = heads_found(&view.mine);
        if view.board == self.0 && heads < self.0.planes() { Some(Arc::new(view)) } else { None }
    }

    fn view(&self, source: ViewSource) -> Box<dyn PlayerView> {
        Box::new(view::PlanesView::new(self.0, source))
    }

    fn replay_drawing(&self) -> ReplayDrawing {
        ReplayDrawing::Planes { board: notes::board(self.0), input_form: INPUT_FORM, shot_form: SHOT_FORM }
    }

    fn move_notes(&self, moves: &[Move]) -> MoveNotes {
        notes::of_moves(self.0, moves)
    }

    fn game(&self) -> BuiltinGame {
        self.0.game()
    }

    fn variants(&self) -> Vec<BuiltinGame> {
        Board::all().map(Board::game).collect()
    }

    fn refuse_other_gates(&self, requirements: Requirements) -> Result<()> {
        if requirements.never_loses {
            let game = self.0.game();
            refuse!("--never-loses is a gate for pick15; for {game}, use --max-mean-shots or --max-shots");
        }
        Ok(())
    }

    fn bot_at(&self, level: Level) -> &'static str {
        match level {
            Level::Easy => "plane-bisect",
            Level::Medium | Level::Hard => "plane-cross",
            Level::Expert => "plane-hunter",
            Level::Master => "plane-ace",
        }
    }

    fn game_at(&self, level: Level) -> Option<BuiltinGame> {
        match level {
            Level::Easy | Level::Medium => Some(Board::CLASSIC.game()),
            Level::Hard => Board::new(11, 2).ok().map(Board::game),
            Level::Expert | Level::Master => None,
        }
    }

    fn opening_at(&self, level: Level, seed: u64) -> Option<String> {
        let layout = (level == hints::UPWARD_LEVEL).then(|| hints::upward_layout(self.0, seed))??;
        Some(layout.to_string())
    }
}

impl Situation for View {
    fn input(&self) -> String {
        self.to_string()
    }

    fn accept(&self, reply: &str) -> Result<String, Foul> {
        if self.shooting {
            self.aim(reply).map(|cell| format!("{} {}", cell.x, cell.y))
        } else {
            Layout::parse(self.board, reply).map(|layout| layout.to_string())
        }
    }
}
