use std::collections::BTreeMap;

use crate::hunts::{self, aim, board, bot, hunt, play_game, shots_at, strange_histories};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use referee_ace_solver::proof::{OpponentKind, best_response};
use referee_bots::planes::ace;
use referee_bots::planes::ace::habits::{self, Habits};
use referee_bots::planes::ace::table::MixedStrategy;
use referee_games::Side;
use referee_games::planes::{Board, Cell, Layout, View};

fn reply(view: &View, seed: u64) -> String {
    bot("plane-ace").reply(view.board.game(), &view.to_string(), seed).unwrap()
}

fn place(board: Board, seed: u64) -> Layout {
    Layout::parse(board, &reply(&View { board, shooting: false, mine: vec![], theirs: vec![] }, seed))
        .unwrap()
}

/// Pearson's test, at four standard deviations.
#[track_caller]
fn assert_drawn_as<T: Ord>(weights: &BTreeMap<T, f64>, draws: u64, draw: impl Fn(u64) -> T) {
    let mut counts: BTreeMap<&T, f64> = weights.keys().map(|key| (key, 0.0)).collect();
    (0..draws).for_each(|seed| *counts.get_mut(&draw(seed)).expect("it has a weight") += 1.0);
    let scale = draws as f64 / weights.values().sum::<f64>();
    let chi_squared: f64 =
        weights.iter().map(|(key, it)| (counts[key] - it * scale).powi(2) / (it * scale)).sum();
    let freedom = (weights.len() - 1) as f64;
    assert!(chi_squared <= freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} for {freedom} degrees");
}

#[test]
fn on_7x1_its_plane_and_its_first_shot_follow_the_table_and_not_each_other() {
    let board = Board::CLASSIC;
    let table = MixedStrategy::shipped();
    let mut weights = BTreeMap::new();
    for plane in table.placements() {
        for cell in table.next_shots(Side::First, &[], false) {
            let key = (plane.choice.head, cell.choice);
            *weights.entry(key).or_default() += f64::from(plane.weight) * f64::from(cell.weight);
        }
    }
    let draw = |seed| (place(board, seed).planes()[0].head, aim(bot("plane-ace"), board, &[], seed));
    assert_drawn_as(&weights, 5000, draw);
}

#[test]
fn on_7x1_its_hunts_from_either_seat_take_as_long_as_the_table_says() {
    let board = Board::CLASSIC;
    let layout = Layout::parse(board, "3 7 U").unwrap();
    for (seat, lengths) in ace::hunt_lengths(board, &layout, 0).iter().enumerate() {
        let next = |shots: &[_], seed| {
            // A shot in a corner tells nothing.
            let theirs = shots_at(&layout, vec![Cell { x: 1, y: 1 }; shots.len() + seat]);
            let view = View { board, shooting: true, mine: shots.to_vec(), theirs };
            view.aim(&reply(&view, seed)).unwrap()
        };
        assert_drawn_as(lengths, 600, |seed| hunt(&layout, |shots| next(shots, seed)).len());
    }
}

#[test]
fn once_its_head_is_known_it_fires_the_tables_last_shot() {
    let board = Board::CLASSIC;
    let theirs =
        shots_at(&Layout::parse(board, "3 7 U").unwrap(), [Cell { x: 1, y: 6 }, Cell { x: 5, y: 6 }]);
    let view = View { board, shooting: true, mine: Vec::new(), theirs };
    let mut weights = BTreeMap::new();
    for cell in MixedStrategy::shipped().next_shots(Side::Second, &[], true) {
        *weights.entry(cell.choice).or_default() += f64::from(cell.weight);
    }
    assert_drawn_as(&weights, 300, |seed| view.aim(&reply(&view, seed)).unwrap());
}

#[test]
fn the_proof_finds_out_a_table_that_always_hides_in_the_centre() {
    let mut table = MixedStrategy::shipped();
    table.hiding.retain(|it| it.choice.head == Cell { x: 4, y: 4 });
    // The opponent wins with its first shot, unless the table starts and is lucky. No first shot of it is on the edge.
    assert!((best_response(&table, OpponentKind::Blind).chance - 1.0).abs() < 1e-9);
}

#[test]
fn on_another_board_a_layout_is_as_likely_as_its_planes_weights_say() {
    let board = board(8, 2);
    let hiding = Habits::on(board).hiding;
    let kinds = |layout: &Layout| layout.planes().iter().map(|&it| habits::kind(board, it)).sum::<usize>();
    let mut weights = BTreeMap::new();
    for layout in board.layouts() {
        let weight: u32 = layout.planes().iter().map(|&plane| hiding.of(board, plane)).product();
        *weights.entry(kinds(&layout)).or_default() += f64::from(weight);
    }
    assert_drawn_as(&weights, 2000, |seed| kinds(&place(board, seed)));
}

#[test]
fn every_kind_of_placement_has_a_weight_on_every_board() {
    for board in hunts::allowed_boards() {
        let Habits { hiding, expected } = Habits::on(board);
        let last = board.placements().into_iter().map(|plane| habits::kind(board, plane)).max().unwrap();
        assert!(expected.iter().chain([&hiding]).all(|it| it.0.len() == last + 1 && !it.0.contains(&0)));
    }
}

#[test]
fn it_goes_on_from_histories_that_it_did_not_make() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for board in [board(5, 1), Board::CLASSIC, board(11, 2), board(10, 3), board(16, 8)] {
        for shots in strange_histories(board, &mut rng) {
            aim(bot("plane-ace"), board, &shots, 3);
        }
    }
}

#[test]
fn it_wins_most_whole_games_against_plane_cross() {
    let ace_wins = |&seed: &u64| {
        let seat = Side::BOTH[seed as usize % 2];
        let mut bots = [bot("plane-cross"); 2];
        bots[seat.index()] = bot("plane-ace");
        play_game(Board::CLASSIC, bots, [2 * seed, 2 * seed + 1]) == seat
    };
    let wins = (0..1000).filter(ace_wins).count();
    assert!(wins > 580, "{wins}");
}
