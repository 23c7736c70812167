//! One hunt of a repertoire against every layout, as the ace would play it.

use std::array::from_fn;
use std::collections::BTreeMap;

use rayon::prelude::*;
use referee_bots::planes::ace::repertoire::{
    self, BOOK_ABOVE, END, ENDGAME_UP_TO, HuntPlan, OPENING_WIDTHS, RepertoirePlayer, STYLE,
};
use referee_bots::planes::race::endgame::{Endgame, members};
use referee_bots::planes::race::layouts::{self, Layouts, Spot, WeightedLayout};
use referee_bots::planes::race::opening::Opening;
use referee_bots::planes::race::progress::{ByStage, STAGES};
use referee_games::planes::{Answer, Shot, heads_found};

use crate::timing::Timing;

pub struct Round<'a> {
    pub layouts: &'a Layouts,
    pub timing: &'a Timing,
    /// The hunt whose book is followed. Without one, the book is made.
    pub book: Option<&'a HuntPlan<'a>>,
}

pub struct Outcome {
    pub book: Vec<Spot>,
    /// By kind, the chance to win against an opponent who hides in it.
    pub chances: Vec<f64>,
}

/// An [`Outcome`] for the layouts that fit some shots.
struct Branch {
    book: Vec<Spot>,
    wins: Vec<Win>,
}

/// A part of the chance to win against a layout of this kind.
struct Win {
    kind: u16,
    chance: f32,
}

/// By the ace's seat, the chance that a game comes to a point with the opponent in each stage.
type Reach = [ByStage; 2];

/// By kind of layout, the ace's chance to win against the opponent that it expects, if that hides there.
pub fn chances_by_kind(ace: &RepertoirePlayer) -> Vec<f64> {
    let layouts = ace.layouts();
    let mut timing = Timing::against(layouts, ace.repertoire.hiding);
    timing.opponent = ace.repertoire.opponent.clone();
    let mut means = vec![0.0; layouts.kinds()];
    for hunt in &ace.repertoire.hunts {
        let chances = Round { layouts, timing: &timing, book: Some(hunt) }.play(hunt.expected).chances;
        means.iter_mut().zip(chances).for_each(|(mean, it)| *mean += it / ace.repertoire.hunts.len() as f64);
    }
    means
}

impl Round<'_> {
    pub fn play(&self, expected: &[u8]) -> Outcome {
        let Branch { book, wins } =
            self.branch(&mut self.layouts.weighted(&repertoire::weights(expected)), &[]);
        let mut chances = vec![0.0; self.layouts.kinds()];
        wins.iter().for_each(|win| chances[usize::from(win.kind)] += f64::from(win.chance));
        let by_kind = self.layouts.all.chunk_by(|one, other| one.kind == other.kind);
        chances.iter_mut().zip(by_kind).for_each(|(chance, of_kind)| *chance /= of_kind.len() as f64);
        Outcome { book, chances }
    }

    fn branch(&self, fitting: &mut [WeightedLayout], shots: &[Shot]) -> Branch {
        let layouts = self.layouts;
        let certain = layouts.certain_head(fitting, shots);
        if fitting.len() <= ENDGAME_UP_TO && certain.is_none() {
            return Branch { book: vec![END], wins: self.endgame(fitting, shots.len()) };
        }
        let wasted = shots.len() - heads_found(shots);
        let search =
            Opening { layouts, chances: &self.timing.opponent.chances[wasted..], widths: OPENING_WIDTHS };
        let from_book = self.book.and_then(|hunt| hunt.look_up(layouts.board, shots));
        let spot = from_book.map(|cell| layouts::spot(layouts.board, cell)).or(certain);
        let spot = spot.or_else(|| search.best_shot(fitting)).expect("a head is left");
        let is_in_book = fitting.len() > BOOK_ABOVE;
        let go_on = |(answer, left)| {
            self.branch(left, &[shots, &[Shot { cell: layouts.cell(spot), answer }]].concat())
        };
        let branches: Vec<Branch> =
            Answer::ALL.into_par_iter().zip(layouts.split(fitting, spot)).map(go_on).collect();
        let books = branches.iter().flat_map(|it| &it.book).copied();
        let book = if is_in_book { [spot].into_iter().chain(books).collect() } else { vec![END] };
        Branch { book, wins: branches.into_iter().flat_map(|it| it.wins).collect() }
    }

    /// Follows every choice of the endgame after so many shots.
    fn endgame(&self, fitting: &[WeightedLayout], fired: usize) -> Vec<Win> {
        let Timing { opponent, hunting, paces } = self.timing;
        let mut wins = Vec::from_iter(fitting.iter().map(|it| Win { kind: it.kind, chance: 0.0 }));
        let chance = |reach: Reach| reach.as_flattened().iter().sum::<f32>() / 2.0;
        if self.layouts.certain_heads(fitting).count_ones() as usize == self.layouts.board.planes() {
            wins.iter_mut().for_each(|win| win.chance = chance([hunting[fired - 1], hunting[fired]]));
            return wins;
        }
        let mut endgame = Endgame::new(self.layouts, fitting, &opponent.pace, STYLE);
        // By the set and the shots fired. A set is a greater number than each of its parts, so it is taken first.
        let mut pending = BTreeMap::from([((endgame.all(), fired), [hunting[fired], hunting[fired + 1]])]);
        while let Some(((set, fired), reach)) = pending.pop_last() {
            let choices = endgame.choices(set, STYLE);
            for choice in choices.into_iter().filter(|choice| choice.share != [0.0; STAGES]) {
                let chosen: Reach = reach.map(|reach| from_fn(|stage| reach[stage] * choice.share[stage]));
                for outcome in choice.outcomes.into_iter().filter(|outcome| outcome.left != 0) {
                    let later = fired + outcome.replies as usize;
                    let reply = |reach: Reach, fired: usize| {
                        from_fn(|seat| paces[fired + seat].after_shot(&reach[seat]))
                    };
                    let reach = (fired..later).fold(chosen, reply);
                    if outcome.is_solved {
                        members(outcome.left).for_each(|number| wins[number].chance += chance(reach));
                    } else {
                        let sums = pending.entry((outcome.left, later)).or_default().as_flattened_mut();
                        sums.iter_mut().zip(reach.as_flattened()).for_each(|(sum, reach)| *sum += reach);
                    }
                }
            }
        }
        wins
    }
}
