//! Gradient steps on a table's chances, against the best of the opponent's hunts in a graph.

use std::array::from_fn;

use referee_bots::planes::ace::table::{RacePosition, Table, TableEntry, WeightedShot};
use referee_bots::planes::race::layouts::MOST_WEIGHT;

use super::graph::HuntGraph;
use super::lines::Positions;
use super::mixture::Mixture;
use super::placements::{KINDS, Placements};
use super::response::{Play, Race};
use super::{Responses, lines_by_kind, respond};

/// The hiding takes shorter steps than the shots, since every choice of the opponent depends on it.
const HIDING_STEP: f64 = 0.2;
/// A rarer shot is left out of the table.
const LEAST_CHANCE: f64 = 0.01;

/// Each pair is for the first step and the last.
pub struct Schedule {
    pub steps: usize,
    pub length: [f64; 2],
    /// The opponent's hiding places count while they are within about this much of its best.
    pub softness: [f64; 2],
}

pub fn tune(table: &Table, placements: &Placements, graph: &HuntGraph, schedule: &Schedule) -> Table {
    let mut positions = Positions::new(table);
    let lines = lines_by_kind(placements, &mut positions);
    let sizes = placements.kinds.map(|kind| f64::from(kind.count_ones()));
    let by_placement = |hiding: &Mixture| from_fn(|kind| (hiding.chances()[kind] / sizes[kind]) as f32);
    let mut hiding =
        Mixture::of(table.hiding.iter().zip(sizes).map(|(&weight, size)| f64::from(weight) * size));
    let mixture = |shots: &[WeightedShot]| Mixture::of(shots.iter().map(|it| it.weight.into()));
    let mut shooting = Vec::from_iter(positions.all.iter().map(|(_, shots)| mixture(shots)));

    for step in 0..schedule.steps {
        let between =
            |[first, last]: [f64; 2]| first * (last / first).powf(step as f64 / schedule.steps as f64);
        let length = between(schedule.length);
        let chances = |mixture: &Mixture| mixture.chances().into_iter().map(|it| it as f32).collect();
        let shots: Vec<Vec<f32>> = shooting.iter().map(chances).collect();
        let responses = respond(&Race::new(graph, by_placement(&hiding), &shots), &lines);
        let shares = soft_best(&responses, between(schedule.softness));
        let gain = |loss: &dyn Fn(&Play) -> f32| -> f64 {
            let losses = responses.iter().map(|it| f64::from(it.by_seat.iter().map(loss).sum::<f32>()));
            losses.zip(&shares).map(|(loss, share)| -loss * share).sum()
        };
        let gains: [f64; KINDS] = from_fn(|kind| gain(&|play| play.wins_by_kind[kind]) / sizes[kind]);
        hiding.improve(&gains, HIDING_STEP * length);
        for (position, mixture) in shooting.iter_mut().enumerate().filter(|&(it, _)| shots[it].len() > 1) {
            let gains = (0..shots[position].len()).map(|shot| gain(&|play| play.costs[position][shot]));
            mixture.improve(&Vec::from_iter(gains), length);
        }
    }

    let tuned =
        positions.all.iter().zip(&shooting).map(|((position, shots), it)| entry(*position, shots, it));
    let differs_from_search =
        |it: &TableEntry| it.shots.len() > 1 || Some(it.shots[0].spot) != table.search.shot(it.position);
    let mut entries = Vec::from_iter(tuned.filter(differs_from_search));
    entries.sort_by_key(|it| it.position);
    let hiding = by_placement(&hiding).map(|chance: f32| (chance * f32::from(MOST_WEIGHT)).ceil() as u16);
    Table { hiding: hiding.into(), search: table.search.clone(), entries }
}

fn entry(position: RacePosition, shots: &[WeightedShot], mixture: &Mixture) -> TableEntry {
    let likely = shots.iter().zip(mixture.chances()).filter(|&(_, chance)| chance >= LEAST_CHANCE);
    let weight = |chance: f64| (chance * f64::from(u8::MAX)).round() as u8;
    let shots = likely.map(|(shot, chance)| WeightedShot { spot: shot.spot, weight: weight(chance) });
    TableEntry { position, shots: shots.collect() }
}

/// The share that each hiding place has in a smooth maximum of their chances.
fn soft_best(responses: &[Responses], softness: f64) -> Vec<f64> {
    let best = responses.iter().map(|it| it.chance).fold(0.0, f64::max);
    let weights = Vec::from_iter(responses.iter().map(|it| ((it.chance - best) / softness).exp()));
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
