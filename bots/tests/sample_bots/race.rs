use std::collections::{BTreeMap, BTreeSet};

use crate::hunts::{board, strange_histories};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use referee_bots::planes::race::endgame::{Endgame, Style};
use referee_bots::planes::race::layouts::{Layouts, Spot, WeightedLayout};
use referee_bots::planes::race::opening::Opening;
use referee_bots::planes::race::progress::{HuntPace, STAGES};
use referee_bots::planes::symmetry::Symmetry;
use referee_games::planes::{Answer, Board, Layout, Shot};

#[test]
fn the_listed_layouts_are_those_of_the_rules_and_a_kind_is_the_images_of_one() {
    for board in Board::all().filter(|&board| Layouts::can_list(board)) {
        let layouts = Layouts::of(board);
        let mut listed = Vec::from_iter(layouts.all.iter().map(|&it| layouts.layout(it)));
        listed.sort();
        assert!(listed.into_iter().eq(board.layouts()), "{}", board.game());
        for of_kind in layouts.all.chunk_by(|one, other| one.kind == other.kind).step_by(37) {
            let first = layouts.layout(of_kind[0]);
            let image = |it: Symmetry| first.planes().iter().map(|&plane| it.plane(board, plane)).collect();
            let images =
                BTreeSet::from_iter(Symmetry::all().map(|it| Layout::new(board, image(it)).unwrap()));
            assert_eq!(images, of_kind.iter().map(|&it| layouts.layout(it)).collect());
        }
    }
}

#[test]
fn a_layout_fits_if_it_gives_every_answer() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for board in [Board::CLASSIC, board(11, 2), board(10, 3)] {
        let layouts = Layouts::of(board);
        let all = Vec::from_iter(layouts.all.iter().map(|&it| layouts.layout(it)));
        for shots in strange_histories(board, &mut rng) {
            let fits = |layout: &&Layout| shots.iter().all(|shot| layout.answer(shot.cell) == shot.answer);
            let fitting = layouts.fitting(&layouts.all, &shots).into_iter().map(|it| layouts.layout(it));
            assert!(fitting.eq(all.iter().filter(fits).cloned()), "{shots:?}");
        }
    }
}

/// The most weight that a hunt downs within so many more shots, if it may choose among the spots that `allowed` gives.
fn downed(
    layouts: &Layouts,
    fitting: &mut [WeightedLayout],
    shots: &[Shot],
    left: usize,
    allowed: &impl Fn(&mut [WeightedLayout], &[Shot]) -> Vec<Spot>,
) -> u32 {
    if crate::hunts::heads(shots) == layouts.board.planes() {
        return fitting.iter().map(|it| u32::from(it.weight)).sum();
    }
    if left == 0 || fitting.is_empty() {
        return 0;
    }
    let spots =
        layouts.certain_head(fitting, shots).map_or_else(|| allowed(fitting, shots), |spot| vec![spot]);
    let after = |spot| {
        let parts = Answer::ALL.into_iter().zip(layouts.split(fitting, spot));
        let go_on = |(answer, part)| {
            let shots = [shots, &[Shot { cell: layouts.cell(spot), answer }]].concat();
            downed(layouts, part, &shots, left - 1, allowed)
        };
        parts.map(go_on).sum()
    };
    spots.into_iter().map(after).max().unwrap()
}

#[test]
fn a_wide_search_downs_as_much_before_a_deadline_as_any_hunt() {
    for board in [board(6, 1), board(8, 2)] {
        let layouts = Layouts::of(board);
        let mut some = layouts.all[..14].to_vec();
        // No two sets of them weigh the same.
        some.iter_mut().enumerate().for_each(|(number, it)| it.weight = 1 << (number * 5 % 14));
        let every_new_spot = |_: &mut [WeightedLayout], shots: &[Shot]| {
            let spots =
                (0..).zip(board.cells()).filter(|(_, cell)| shots.iter().all(|shot| shot.cell != *cell));
            spots.map(|(spot, _)| spot).collect()
        };
        let mut bests = BTreeMap::new();
        for deadline in board.planes()..=3 {
            // The opponent's stage is the number of its shots, and it wins with the one that follows our last.
            let mut pace = HuntPace { to: [[0.0; STAGES]; STAGES] };
            (1..deadline).for_each(|fired| pace.to[fired][fired - 1] = 1.0);
            let by_endgame = |fitting: &mut [WeightedLayout], shots: &[Shot]| {
                let style = Style { width: usize::MAX, slack: 0.0 };
                vec![Endgame::new(&layouts, fitting, &pace, style).best_shot(shots.len()).unwrap()]
            };
            let by_opening = |fitting: &mut [WeightedLayout], shots: &[Shot]| {
                let wasted = shots.len() - crate::hunts::heads(shots);
                let chances = vec![1.0; (deadline + 1 - board.planes()).saturating_sub(wasted)];
                vec![
                    Opening { layouts: &layouts, chances: &chances, widths: &[64; 3] }
                        .best_shot(fitting)
                        .unwrap(),
                ]
            };
            let best = downed(&layouts, &mut some, &[], deadline, &every_new_spot);
            assert_eq!(downed(&layouts, &mut some, &[], deadline, &by_endgame), best);
            assert_eq!(downed(&layouts, &mut some, &[], deadline, &by_opening), best);
            bests.insert(best, deadline);
        }
        assert!(bests.len() > 1 && !bests.contains_key(&0), "{bests:?}");
    }
}
