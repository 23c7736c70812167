//! Every way in which the ace's hunt for one placement can go.

use std::collections::HashMap;

use referee_bots::planes::ace::table::{
    Canonical, LAYOUTS, RacePosition, SUBSTAGES, Table, WeightedShot, candidates,
};
use referee_bots::planes::race::layouts::WeightedLayout;
use referee_bots::planes::race::progress;
use referee_games::planes::{Answer, Shot};

use super::placements::BOARD;

/// The positions that were met, with the table's shots there.
pub struct Positions<'a> {
    table: &'a Table,
    numbers: HashMap<RacePosition, usize>,
    pub all: Vec<(RacePosition, Vec<WeightedShot>)>,
}

pub struct Lines {
    pub is_second: bool,
    /// By the shots fired. Shots that leave the same placements lead to the same state.
    pub states: Vec<Vec<State>>,
}

pub struct State {
    /// For each substage that the opponent can be in by now.
    pub turns: Vec<Turn>,
}

/// The ace's choice in one state, against one substage.
pub struct Turn {
    /// Its number in [`Positions`].
    pub position: usize,
    /// How many ways to turn the board are equally likely.
    pub symmetries: f32,
    /// The shots that do not find the head.
    pub failures: Vec<Failure>,
}

pub struct Failure {
    /// Its number among the position's shots.
    pub shot: usize,
    /// Among the states after one more shot.
    pub state: usize,
}

/// A state whose turns are still to be listed.
struct Reached {
    shots: Vec<Shot>,
    highest_stage: usize,
}

impl<'a> Positions<'a> {
    pub fn new(table: &'a Table) -> Self {
        Positions { table, numbers: HashMap::new(), all: Vec::new() }
    }

    fn number(&mut self, position: RacePosition) -> usize {
        *self.numbers.entry(position).or_insert_with(|| {
            let shots = self.table.shots(position);
            assert!(shots.iter().any(|shot| shot.weight > 0), "the table has no shot in a position");
            if let Some(head) = LAYOUTS.certain_head(&candidates(position.fitting), &[]) {
                assert!(shots.iter().all(|shot| shot.spot == head), "the table passes over a certain head");
            }
            self.all.push((position, shots));
            self.all.len() - 1
        })
    }
}

impl Lines {
    pub fn against(target: WeightedLayout, is_second: bool, positions: &mut Positions) -> Lines {
        let layout = LAYOUTS.layout(target);
        let mut layers = Vec::new();
        let mut reached =
            vec![Reached { shots: Vec::new(), highest_stage: progress::stage_after(&LAYOUTS, &[]) }];
        while !reached.is_empty() {
            let mut next = NextLayer::default();
            let state = |Reached { shots, highest_stage }| {
                let Canonical { fitting, symmetries } = Canonical::after(&shots);
                let turn = |substage| {
                    let position = positions.number(RacePosition { fitting, substage, is_second });
                    let mut failures = Vec::new();
                    for (shot, choice) in positions.all[position].1.iter().enumerate() {
                        for symmetry in &symmetries {
                            let cell = symmetry.undo(BOARD, LAYOUTS.cell(choice.spot));
                            let answer = layout.answer(cell);
                            if answer != Answer::Head {
                                let shots = [&shots[..], &[Shot { cell, answer }]].concat();
                                failures.push(Failure {
                                    shot,
                                    state: next.state(shots, substage / SUBSTAGES, target),
                                });
                            }
                        }
                    }
                    Turn { position, symmetries: symmetries.len() as f32, failures }
                };
                State { turns: (0..(highest_stage + 1) * SUBSTAGES).map(turn).collect() }
            };
            layers.push(reached.into_iter().map(state).collect());
            reached = next.reached;
        }
        Lines { is_second, states: layers }
    }
}

#[derive(Default)]
struct NextLayer {
    reached: Vec<Reached>,
    /// By the placements that fit.
    numbers: HashMap<Vec<WeightedLayout>, usize>,
}

impl NextLayer {
    fn state(&mut self, mut shots: Vec<Shot>, stage: usize, target: WeightedLayout) -> usize {
        // All states in which the ace knows the head are alike. So are all in which the opponent, who is to shoot, does.
        if stage == 0 || LAYOUTS.certain_heads(&LAYOUTS.fitting(&LAYOUTS.all, &shots)) != 0 {
            let body = &LAYOUTS.layout(target).planes()[0].cells()[1..];
            shots = body.iter().map(|&cell| Shot { cell, answer: Answer::Hit }).collect();
        }
        let number = *self.numbers.entry(LAYOUTS.fitting(&LAYOUTS.all, &shots)).or_insert_with(|| {
            self.reached.push(Reached { shots, highest_stage: stage });
            self.reached.len() - 1
        });
        // An opponent's stage never rises.
        self.reached[number].highest_stage = self.reached[number].highest_stage.max(stage);
        number
    }
}
