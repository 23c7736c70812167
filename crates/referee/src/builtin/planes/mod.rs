//! The plane game in `check` and `play`.

mod against_ace;
mod findings;
mod hints;
mod hunts;
mod placements;
mod view;

use std::sync::Arc;

use referee_common::Result;
use referee_games::Foul;
use referee_games::planes::{Answer, Board, Layout, View};

pub use hints::upward_layout;

use super::examiner::{Examiner, Question};
use super::one_move::Situation;
use super::{Coverage, GameFindings, GameSupport, PlayerView, ViewSource, probe};
use hunts::Hunts;
use placements::{Placements, placing};

pub struct Planes(pub Board);

impl GameSupport for Planes {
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
        // With luck that does not follow the seed, many of its runs may have had the same.
        if let Some(ace) = ace.as_mut().filter(|_| !coverage.repeatable) {
            ace.interval = None;
        }
        Ok(Box::new(findings::PlanesFindings { hunts, placements, ace, coverage }))
    }

    fn situation(&self, input: &str) -> Option<Arc<dyn Situation>> {
        let view = View::parse(input)?;
        let heads = view.mine.iter().filter(|shot| shot.answer == Answer::Head).count();
        if view.board == self.0 && heads < self.0.planes() { Some(Arc::new(view)) } else { None }
    }

    fn view(&self, source: ViewSource) -> Box<dyn PlayerView> {
        Box::new(view::PlanesView::new(self.0, source))
    }

    /// A placement, and a shot at every cell.
    fn most_moves(&self) -> f64 {
        f64::from(self.0.size().pow(2) + 1)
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
