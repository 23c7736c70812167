//! The table that the best opponent beats least often, by a double oracle.
//!
//! Each round finds the exact best responses, and adds their shots to those that the opponent may fire in tuning.
//! The positions that come often get more shots to choose from. Then all the ace's chances are tuned.

use std::collections::{BTreeMap, BTreeSet};

use referee_bots::planes::ace::table::{
    self, Fallback, LAYOUTS, RacePosition, SUBSTAGES, Table, TableEntry, WeightedShot,
};
use referee_bots::planes::race::endgame::{Endgame, Set, Style};

use super::graph::HuntGraph;
use super::lines::Positions;
use super::placements::{Effect, KINDS, Placements};
use super::response::Race;
use super::tuning::{Schedule, tune};
use super::{best_response, hiding_chances, lines_by_kind, respond, shot_chances};
use crate::timing::Timing;

const ROUNDS: usize = 20;
const SCHEDULE: Schedule = Schedule { steps: 150, length: [0.3, 0.01], softness: [0.005, 0.0005] };
/// The last rounds add no shot to the table, and tune it more finely.
const LAST_ROUNDS: usize = 3;
const LAST_SCHEDULE: Schedule = Schedule { steps: 400, length: [0.1, 0.002], softness: [0.001, 0.0001] };

/// A position that comes more rarely is left to the ace's search.
const LEAST_VISITS: f32 = 2e-5;
/// For each position, in each round.
const NEW_SHOTS: usize = 4;
/// Of a new shot, where all the others together have about 255.
const NEW_WEIGHT: u8 = 6;
/// The search that proposes shots tries all, and keeps those that lose less than this part of a turn.
const PROPOSING: Style = Style { width: usize::MAX, slack: 0.6 };

struct DoubleOracle {
    placements: Placements,
    every_hunt: HuntGraph,
    table: Table,
    /// The shots that the opponent may fire in tuning.
    opponent_shots: BTreeMap<Set, BTreeSet<Effect>>,
    /// How many proposed shots each position has been offered.
    offered: BTreeMap<RacePosition, usize>,
}

pub fn solve() -> Table {
    let placements = Placements::new();
    let search = Fallback::new(Timing::against(&LAYOUTS, &[0; KINDS]).opponent.pace);
    let mut solver = DoubleOracle {
        every_hunt: HuntGraph::new(|set| placements.effects(set)),
        placements,
        table: Table { hiding: vec![1; KINDS], search, entries: Vec::new() },
        opponent_shots: BTreeMap::new(),
        offered: BTreeMap::new(),
    };
    for _ in 0..ROUNDS {
        let visits = solver.add_best_responses();
        solver.add_shots(visits);
        solver.tune(&SCHEDULE);
    }
    let finished = (0..LAST_ROUNDS).map(|_| {
        solver.add_best_responses();
        solver.tune(&LAST_SCHEDULE);
        (best_response(&solver.table), solver.table.clone())
    });
    // A round can also open a gap that only the next one closes.
    finished.min_by(|(one, _), (other, _)| one.total_cmp(other)).expect("there are last rounds").1
}

impl DoubleOracle {
    /// Gives the chance that each position comes against them.
    fn add_best_responses(&mut self) -> BTreeMap<RacePosition, f32> {
        let mut positions = Positions::new(&self.table);
        let lines = lines_by_kind(&self.placements, &mut positions);
        let shots = shot_chances(&positions);
        let responses = respond(&Race::new(&self.every_hunt, hiding_chances(&self.table), &shots), &lines);
        let chance = responses.iter().map(|it| it.chance).fold(0.0, f64::max);
        eprintln!(
            "7x1: with {} entries, the best opponent wins {:.2}%",
            self.table.entries.len(),
            100.0 * chance
        );
        let mut visits = BTreeMap::new();
        for play in responses.into_iter().flat_map(|it| it.by_seat) {
            for (node, edge) in play.edges {
                let known = self.opponent_shots.entry(self.every_hunt.nodes[node].set).or_default();
                known.insert(self.every_hunt.effect(edge));
            }
            for ((position, _), chance) in positions.all.iter().zip(play.visits) {
                *visits.entry(*position).or_default() += chance / (2 * KINDS) as f32;
            }
        }
        visits
    }

    fn add_shots(&mut self, visits: BTreeMap<RacePosition, f32>) {
        let Table { hiding, search, entries } = &self.table;
        let mut search = Endgame::new(&LAYOUTS, &LAYOUTS.weighted(hiding), search.pace(), table::STYLE);
        let mut entries = BTreeMap::from_iter(entries.iter().map(|it| (it.position, it.shots.clone())));
        for (position, _) in visits.into_iter().filter(|&(_, visits)| visits > LEAST_VISITS) {
            let stage = position.substage / SUBSTAGES;
            let mut proposed = search.choices(position.fitting, PROPOSING);
            proposed.retain(|it| it.share[stage] > 0.0);
            proposed.sort_by(|one, other| other.share[stage].total_cmp(&one.share[stage]));
            let effect = |spot| {
                let effect = self.placements.effect(position.fitting, spot);
                Effect { heads: self.placements.least_image(effect.heads), ..effect }
            };
            let shots = entries.entry(position).or_insert_with(|| self.table.shots(position));
            let most = shots.len() + NEW_SHOTS;
            // Each round goes on in the list where the last has stopped.
            let offered = self.offered.entry(position).or_default();
            for choice in proposed.iter().cycle().skip(*offered).take(proposed.len()) {
                if shots.len() == most {
                    break;
                }
                *offered += 1;
                if shots.iter().all(|known| effect(known.spot) != effect(choice.spot)) {
                    shots.push(WeightedShot { spot: choice.spot, weight: NEW_WEIGHT });
                }
            }
        }
        self.table.entries =
            entries.into_iter().map(|(position, shots)| TableEntry { position, shots }).collect();
    }

    fn tune(&mut self, schedule: &Schedule) {
        let graph =
            HuntGraph::new(|set| self.opponent_shots.get(&set).into_iter().flatten().copied().collect());
        self.table = tune(&self.table, &self.placements, &graph, schedule);
    }
}
