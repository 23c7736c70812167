use referee_bots::planes::ace::table::candidates;
use referee_bots::planes::race::endgame::{Set, members};
use referee_bots::planes::race::layouts::Spot;
use referee_games::planes::{Answer, Cell, Layout, Shot, View};

use super::placements::{ALL, BOARD};
use super::*;

#[test]
fn the_proof_finds_out_a_table_that_always_hides_in_the_centre() {
    let is_central = |kind: Set| LAYOUTS.layout(candidates(kind)[0]).planes()[0].head == Cell { x: 4, y: 4 };
    let hiding = Placements::new().kinds.map(|kind| u16::from(is_central(kind))).into();
    let table = Table { hiding, entries: Vec::new(), ..Table::shipped().clone() };
    // The opponent wins with its first shot. It hides with its head on the edge, where the table never fires its own first shot.
    assert!((best_response(&table) - 1.0).abs() < 1e-6);
}

#[test]
fn the_opponents_graph_holds_the_best_hunts_that_are_known() {
    let placements = Placements::new();
    let graph = HuntGraph::new(|set| placements.effects(set));
    let mut smallest_first = Vec::from_iter(1..graph.nodes.len());
    smallest_first.sort_by_key(|&node| graph.nodes[node].set.count_ones());
    let mut total = vec![0; graph.nodes.len()];
    let mut worst = vec![0; graph.nodes.len()];
    for node in smallest_first {
        let after = |shots: &[u32], both: fn(u32, u32) -> u32| {
            let edges = graph.edges[graph.nodes[node].edges.clone()].iter();
            edges.map(|edge| both(shots[edge.next[0] as usize], shots[edge.next[1] as usize])).min().unwrap()
        };
        total[node] = graph.nodes[node].set.count_ones() + after(&total, |one, other| one + other);
        worst[node] = 1 + after(&worst, u32::max);
    }
    assert_eq!([total[graph.start], worst[graph.start]], [214, 6]);
}

/// With one shot to choose from in each set, the best response is a fixed hunt that real games can be played with.
#[test]
fn the_proof_counts_the_games_that_the_bot_plays() {
    let table = Table::shipped();
    let placements = Placements::new();
    let shot_at = |least_image: Set| {
        let effects = placements.effects(least_image).into_iter();
        effects.min_by_key(|it| it.left.map(Set::count_ones).into_iter().max())
    };
    let graph = HuntGraph::new(|set| shot_at(set).into_iter().collect());
    let mut positions = Positions::new(table);
    let lines = lines_by_kind(&placements, &mut positions);
    let shots = shot_chances(&positions);
    let responses = respond(&Race::new(&graph, hiding_chances(table), &shots), &lines);

    let hunt = |layout: &Layout| {
        let mut shots: Vec<Shot> = Vec::new();
        while shots.last().is_none_or(|shot| shot.answer != Answer::Head) {
            let fitting = LAYOUTS.fitting(&LAYOUTS.all, &shots);
            let set: Set =
                members(ALL).filter(|&it| fitting.contains(&LAYOUTS.all[it])).map(|it| 1 << it).sum();
            let wanted = shot_at(placements.least_image(set)).unwrap();
            let is_wanted = |&spot: &Spot| {
                let effect = placements.effect(set, spot);
                effect.left == wanted.left
                    && placements.least_image(effect.heads) == placements.least_image(wanted.heads)
            };
            let cell = LAYOUTS.cell((0..49).find(is_wanted).unwrap());
            shots.push(Shot { cell, answer: layout.answer(cell) });
        }
        shots
    };
    let hunts = Vec::from_iter(LAYOUTS.all.iter().map(|&it| hunt(&LAYOUTS.layout(it))));
    let hiding = hiding_chances(table);
    for (kind, response) in placements.kinds.into_iter().zip(responses) {
        let own = LAYOUTS.layout(candidates(kind)[0]);
        let loses_to = |hunt: &[Shot], seed: u64| {
            let mut view = View { board: BOARD, shooting: true, mine: Vec::new(), theirs: Vec::new() };
            (seed as usize % 2..hunt.len()).any(|fired| {
                view.theirs = hunt[..fired].to_vec();
                let cell = table.aim(&view, seed).unwrap();
                view.mine.push(Shot { cell, answer: own.answer(cell) });
                own.answer(cell) == Answer::Head
            })
        };
        let wins = (0..).zip(&LAYOUTS.all).zip(&hunts).map(|((number, placement), hunt)| {
            let wins = (200 * number..200 * (number + 1)).filter(|&seed| !loses_to(hunt, seed)).count();
            f64::from(hiding[usize::from(placement.kind)]) * wins as f64 / 200.0
        });
        let played: f64 = wins.sum();
        assert!((played - response.chance).abs() < 0.015, "{own}: {played} against {}", response.chance);
    }
}
