//! How quickly an opponent finds the ace: one that knows its hiding, and always fires the most promising shot.

use std::array::from_fn;

use referee_bots::planes::ace::repertoire::{self, Opponent};
use referee_bots::planes::race::layouts::{Candidate, Layouts};
use referee_bots::planes::race::opening::Opening;
use referee_bots::planes::race::progress::{self, ByStage, Pace, STAGES};
use referee_games::planes::{Answer, Shot};

/// No hunt is longer.
pub const MOST_SHOTS: usize = 60;
/// The chance that a shot achieves nothing. It keeps the ace trying where a good opponent would surely win.
const BLUNDER: f32 = 0.02;
/// What a shot costs besides the race, for the same reason.
const SHOT_COST: f32 = 1e-4;

pub struct Timing {
    pub opponent: Opponent,
    /// By the shots that the opponent has fired, the chance that its hunt is in each stage and not over.
    pub hunting: Vec<ByStage>,
}

struct Counts<'a> {
    layouts: &'a Layouts,
    hunting: Vec<ByStage>,
    /// As in [`Pace`].
    to: [ByStage; STAGES],
}

impl Timing {
    pub fn against(layouts: &Layouts, hiding: &[u8]) -> Timing {
        let mut counts =
            Counts { layouts, hunting: vec![[0.0; STAGES]; MOST_SHOTS], to: [[0.0; STAGES]; STAGES] };
        counts.follow(&mut layouts.weighted(&repertoire::weights(hiding)), &[], None);
        let visits: ByStage =
            from_fn(|stage| counts.hunting.iter().map(|it| it[stage]).sum::<f32>().max(1.0));
        let chance = |next: usize, stage: usize| {
            (1.0 - BLUNDER) * counts.to[next][stage] / visits[stage] + BLUNDER * f32::from(next == stage)
        };
        let pace = Pace { to: from_fn(|next| from_fn(|stage| chance(next, stage))) };
        let all: f32 = counts.hunting[0].iter().sum();
        let hunting = Vec::from_iter(counts.hunting.iter().map(|it| it.map(|weight| weight / all)));
        let chance_to_win = |length: usize| {
            let by_seat = &hunting[length - 1..=length];
            by_seat.as_flattened().iter().sum::<f32>() / 2.0 + SHOT_COST * (MOST_SHOTS - length) as f32
        };
        let chances = (layouts.board.planes()..MOST_SHOTS).map(chance_to_win).collect();
        Timing { opponent: Opponent { pace, chances }, hunting }
    }
}

impl Counts<'_> {
    fn follow(&mut self, fitting: &mut [Candidate], shots: &[Shot], stage_before: Option<usize>) {
        let layouts = self.layouts;
        let heads_found = shots.iter().filter(|shot| shot.answer == Answer::Head).count();
        if fitting.is_empty() || heads_found == layouts.board.planes() {
            return;
        }
        let stage = progress::stage(layouts, fitting, heads_found);
        let weight: f32 = fitting.iter().map(|it| f32::from(it.weight)).sum();
        self.hunting[shots.len()][stage] += weight;
        if let Some(before) = stage_before {
            self.to[stage][before] += weight;
        }
        let search = Opening { layouts, chances: &[], widths: &[] };
        let spot = layouts.certain_head(fitting, shots).or_else(|| search.best_shot(fitting));
        let spot = spot.expect("a head is left");
        for (answer, left) in Answer::ALL.into_iter().zip(layouts.split(fitting, spot)) {
            self.follow(left, &[shots, &[Shot { cell: layouts.cell(spot), answer }]].concat(), Some(stage));
        }
    }
}
