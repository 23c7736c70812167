use std::collections::HashSet;

use crate::hunts::{self, aim, board, bot, hunt, hunt_all, shots_at, strange_histories, total_and_worst};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_bots::planes::{best_known_mean, book, head_chances};
use referee_games::planes::{Answer, Board, Cell, Layout, Shot};

fn hunter(board: Board, shots: &[Shot], seed: u64) -> Cell {
    aim(bot("plane-hunter"), board, shots, seed)
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

#[test]
fn on_7x1_it_needs_the_least_possible_214_shots_under_all_eight_symmetries() {
    let board = Board::CLASSIC;
    let plans: HashSet<_> = (0..40).map(|seed| hunt_all(board, |shots| hunter(board, shots, seed))).collect();
    assert_eq!(plans.len(), 8);
    for hunts in &plans {
        assert_eq!(total_and_worst(hunts), (214, 7));
    }
    assert_eq!(best_known_mean(board), Some(214.0 / 48.0));
}

#[test]
fn on_11x2_its_mean_is_the_stated_one_and_under_11_55() {
    let board = board(11, 2);
    let hunts = hunt_all(board, |shots| hunter(board, shots, 5));
    let mean = total_and_worst(&hunts).0 as f64 / hunts.len() as f64;
    assert!(mean < 11.55, "{mean}");
    assert_eq!(best_known_mean(board), Some(mean));
}

#[test]
fn a_fresh_seed_for_each_move_costs_it_little() {
    let mut rng = rng();
    for (board, rounds) in [(Board::CLASSIC, 10), (board(11, 2), 1)] {
        let mut round = || hunt_all(board, |shots| hunter(board, shots, rng.random()));
        let hunts = (0..rounds).flat_map(|_| round()).collect();
        let mean = total_and_worst(&hunts).0 as f64 / hunts.len() as f64;
        assert!(mean < best_known_mean(board).unwrap() + 0.05, "{mean} on {board:?}");
    }
}

#[test]
fn it_samples_its_way_through_large_boards_in_under_half_the_cells() {
    for board in [board(12, 4), board(16, 8), board(26, 2)] {
        let shots = hunt(&Layout::random(board, &mut rng()), |shots| hunter(board, shots, 3));
        assert!(shots.len() < board.cells().count() / 2, "{} shots on {board:?}", shots.len());
    }
}

#[test]
fn a_sampled_move_repeats_with_its_seed() {
    let board = board(14, 5);
    let shots = &shots_at(&Layout::random(board, &mut rng()), board.cells().step_by(40));
    assert_eq!(hunter(board, shots, 9), hunter(board, shots, 9));
    assert_eq!(head_chances(board, shots, 9), head_chances(board, shots, 9));
    assert_ne!(head_chances(board, shots, 9), head_chances(board, shots, 10));
}

#[test]
fn it_accounts_for_every_plane_after_histories_that_it_did_not_make() {
    let mut rng = rng();
    for board in [board(5, 1), board(10, 3), board(11, 2), board(16, 8), board(26, 1), board(26, 8)] {
        for shots in strange_histories(board, &mut rng) {
            let flying = (board.planes() - hunts::heads(&shots)) as f64;
            assert!((head_chances(board, &shots, 0).iter().sum::<f64>() - flying).abs() < 1e-9, "{shots:?}");
            let next = hunter(board, &shots, 0);
            assert!(shots.iter().all(|shot| shot.cell != next));
        }
    }
}

#[test]
fn answers_that_fit_no_layout_still_get_a_legal_shot() {
    let board = board(16, 8);
    for count in [1, 200] {
        let shots: Vec<_> =
            board.cells().take(count).map(|cell| Shot { cell, answer: Answer::Hit }).collect();
        assert_eq!(head_chances(board, &shots, 0), [0.0; 256]);
        let next = hunter(board, &shots, 0);
        assert!(shots.iter().all(|shot| shot.cell != next));
    }
}

#[test]
fn head_chances_are_exact_where_the_layouts_can_be_listed() {
    let board = board(10, 3);
    let layouts: Vec<Layout> = board.layouts().collect();
    for count in [0, 4, 12] {
        let shots = shots_at(&layouts[40_000], board.cells().skip(23).step_by(5).take(count));
        let fits = |layout: &&Layout| shots.iter().all(|shot| layout.answer(shot.cell) == shot.answer);
        let fitting: Vec<&Layout> = layouts.iter().filter(fits).collect();
        for (cell, chance) in board.cells().zip(head_chances(board, &shots, 0)) {
            let heads =
                fitting.iter().filter(|layout| layout.planes().iter().any(|plane| plane.head == cell));
            let open = shots.iter().all(|shot| shot.cell != cell);
            assert_eq!(chance, if open { heads.count() as f64 / fitting.len() as f64 } else { 0.0 });
        }
    }
}

/// The history that a line of a book answers.
fn history(board: Board, line: &str) -> Vec<Shot> {
    let mut shots = Vec::new();
    for digit in line.bytes().take_while(u8::is_ascii_digit) {
        let cell = book::shot(board, &shots).expect("the book leads to each of its lines");
        shots.push(Shot { cell, answer: Answer::ALL[usize::from(digit - b'0')] });
    }
    shots
}

#[test]
fn every_line_of_a_book_is_reached_and_shoots_a_new_cell() {
    for book in book::ALL {
        assert!(book.text.starts_with(": "));
        for line in book.text.lines() {
            let shots = history(book.board(), line);
            let cell = hunts::legal_shot(book.board(), &shots, line.split_once(": ").unwrap().1);
            assert_eq!(book::shot(book.board(), &shots), Some(cell));
        }
    }
}

#[test]
fn the_deepest_lines_of_a_book_are_what_the_search_computes() {
    for book in book::ALL {
        let mut lines: Vec<&str> = book.text.lines().collect();
        lines.sort_by_key(|line| line.find(':'));
        for line in &lines[lines.len() - 8..] {
            let computed = book::compose(book.board(), &history(book.board(), line));
            assert_eq!(computed.lines().next(), Some(*line));
        }
    }
}
