//! 7x1: the table of `plane-ace`, and the exact chance of the best opponent against it.

mod graph;
mod lines;
mod mixture;
mod placements;
mod response;
mod rounds;
mod tuning;

use std::array::from_fn;

use rayon::prelude::*;
use referee_bots::planes::ace::table::{LAYOUTS, Table, WeightedShot};

use graph::HuntGraph;
use lines::{Lines, Positions};
use placements::{KINDS, Placements};
use response::{Play, Race, Response};
pub use rounds::solve;

/// The chance to win of the best opponent that there is, averaged over who starts. It knows the table, sees the ace's
/// shots, and tries every hiding place and every hunt. Mixing cannot do better than its best single choice.
pub fn best_response(table: &Table) -> f64 {
    let placements = Placements::new();
    let graph = HuntGraph::new(|set| placements.effects(set));
    let mut positions = Positions::new(table);
    let lines = lines_by_kind(&placements, &mut positions);
    let shots = shot_chances(&positions);
    let race = Race::new(&graph, hiding_chances(table), &shots);
    let best = respond(&race, &lines).iter().map(|it| it.chance).fold(0.0, f64::max);
    assert!(best >= 0.5, "an opponent who plays as the table does wins half, so {best} is wrong");
    best
}

/// The best responses from one hiding place. The opponent hides before it knows its seat.
struct Responses {
    /// To win, averaged over who starts.
    chance: f64,
    by_seat: [Play; 2],
}

fn respond(race: &Race, lines: &[[Lines; 2]]) -> Vec<Responses> {
    let respond = |by_seat: &[Lines; 2]| {
        let [(first, as_first), (second, as_second)] = by_seat.each_ref().map(|lines| {
            let response = Response::new(race, lines);
            (response.chance(), response.play())
        });
        Responses { chance: f64::from(first + second) / 2.0, by_seat: [as_first, as_second] }
    };
    lines.par_iter().with_max_len(1).map(respond).collect()
}

/// For both seats. The ace treats all placements of a kind alike, so one of each is enough.
fn lines_by_kind(placements: &Placements, positions: &mut Positions) -> [[Lines; 2]; KINDS] {
    placements.kinds.map(|kind| {
        let target = LAYOUTS.all[kind.trailing_zeros() as usize];
        [false, true].map(|is_second| Lines::against(target, is_second, positions))
    })
}

/// For each placement of each kind.
fn hiding_chances(table: &Table) -> [f32; KINDS] {
    let total: f32 = LAYOUTS.weighted(&table.hiding).iter().map(|it| f32::from(it.weight)).sum();
    from_fn(|kind| f32::from(table.hiding[kind]) / total)
}

fn shot_chances(positions: &Positions) -> Vec<Vec<f32>> {
    let chances = |shots: &[WeightedShot]| {
        let total: f32 = shots.iter().map(|it| f32::from(it.weight)).sum();
        shots.iter().map(|it| f32::from(it.weight) / total).collect()
    };
    positions.all.iter().map(|(_, shots)| chances(shots)).collect()
}

#[cfg(test)]
mod tests;
