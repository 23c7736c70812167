//! How quickly an opponent finds the ace: one that knows its hiding, and looks ahead as far as the ace.

use std::array::from_fn;

use referee_bots::planes::ace::repertoire::{self, OPENING_WIDTHS, Opponent};
use referee_bots::planes::race::layouts::{Layouts, WeightedLayout};
use referee_bots::planes::race::opening::Opening;
use referee_bots::planes::race::progress::{self, ByStage, HuntPace, STAGES};
use referee_games::planes::{Answer, Shot, heads_found};

/// No hunt is longer.
const MOST_SHOTS: usize = 60;
/// The chance that the ace keeps for a shot that achieves nothing. So it goes on trying where a good opponent would surely win.
const BLUNDER: f32 = 0.01;
/// What a shot costs besides the race, for the same reason.
const SHOT_COST: f32 = 1e-4;

pub struct Timing {
    /// What the ace goes by.
    pub opponent: Opponent,
    /// By the shots that the opponent has fired, the chance that its hunt is in each stage and not over.
    pub hunting: Vec<ByStage>,
    /// By the shots that it has fired, what the next one does.
    pub paces: Vec<HuntPace>,
}

/// The weight of the layouts whose hunt is in each stage after some number of shots, and where the next shot takes it.
#[derive(Clone, Copy, Default)]
struct Counts {
    hunting: ByStage,
    /// As in [`HuntPace`].
    to: [ByStage; STAGES],
}

impl Timing {
    pub fn against(layouts: &Layouts, hiding: &[u8]) -> Timing {
        let mut counts = vec![Counts::default(); MOST_SHOTS];
        let fewer_is_better = Vec::from_iter((0..MOST_SHOTS).rev().map(|it| it as f32));
        let search = Opening { layouts, chances: &fewer_is_better, widths: OPENING_WIDTHS };
        follow(search, &mut layouts.weighted(&repertoire::weights(hiding)), &[], None, &mut counts);

        let all: f32 = counts[0].hunting.iter().sum();
        let hunting = Vec::from_iter(counts.iter().map(|it| it.hunting.map(|weight| weight / all)));
        let chance_to_win = |length: usize| {
            let by_seat = &hunting[length - 1..=length];
            by_seat.as_flattened().iter().sum::<f32>() / 2.0 + SHOT_COST * (MOST_SHOTS - length) as f32
        };
        let chances = (layouts.board.planes()..MOST_SHOTS).map(chance_to_win).collect();
        let opponent = Opponent { pace: Counts::late_in_a_hunt(&counts).pace(BLUNDER), chances };
        Timing { opponent, hunting, paces: counts.iter().map(|it| it.pace(0.0)).collect() }
    }
}

impl Counts {
    /// The ace needs one pace, for its endgame. By then the opponent has fired many shots, so later ones count for more.
    fn late_in_a_hunt(counts: &[Counts]) -> Counts {
        let sum = |weight: &dyn Fn(&Counts) -> f32| {
            (1..).zip(counts).map(|(shot, it): (u16, _)| f32::from(shot).powi(4) * weight(it)).sum()
        };
        Counts {
            hunting: from_fn(|stage| sum(&|it| it.hunting[stage])),
            to: from_fn(|next| from_fn(|stage| sum(&|it| it.to[next][stage]))),
        }
    }

    fn pace(&self, blunder: f32) -> HuntPace {
        let chance = |next: usize, stage: usize| {
            (1.0 - blunder) * self.to[next][stage] / self.hunting[stage].max(1.0)
                + blunder * f32::from(next == stage)
        };
        HuntPace { to: from_fn(|next| from_fn(|stage| chance(next, stage))) }
    }
}

fn follow(
    search: Opening,
    fitting: &mut [WeightedLayout],
    shots: &[Shot],
    stage_before: Option<usize>,
    counts: &mut [Counts],
) {
    let layouts = search.layouts;
    let heads = heads_found(shots);
    if fitting.is_empty() || heads == layouts.board.planes() {
        return;
    }
    let stage = progress::stage(layouts, fitting, heads);
    let weight: f32 = fitting.iter().map(|it| f32::from(it.weight)).sum();
    counts[shots.len()].hunting[stage] += weight;
    if let Some(before) = stage_before {
        counts[shots.len() - 1].to[stage][before] += weight;
    }
    let spot =
        layouts.certain_head(fitting, shots).or_else(|| search.best_shot(fitting)).expect("a head is left");
    for (answer, left) in Answer::ALL.into_iter().zip(layouts.split(fitting, spot)) {
        follow(
            search,
            left,
            &[shots, &[Shot { cell: layouts.cell(spot), answer }]].concat(),
            Some(stage),
            counts,
        );
    }
}
