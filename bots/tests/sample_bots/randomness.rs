use std::collections::HashMap;
use std::hash::Hash;

use crate::hunts::{self, aim, board, bot, hunt};
use referee_bots::SampleBot;
use referee_games::planes::{Board, Layout, View};

fn place(bot: &SampleBot, board: Board, seed: u64) -> Layout {
    let view = View { board, shooting: false, mine: Vec::new(), theirs: Vec::new() };
    Layout::parse(board, &bot.reply(board.game(), &view.to_string(), seed).unwrap()).unwrap()
}

/// Pearson's test, at four standard deviations, over a hundred seeds for each possible outcome.
#[track_caller]
fn assert_uniform<T: Hash + Eq>(outcomes: usize, draw: impl Fn(u64) -> T) {
    let mut counts: HashMap<T, f64> = HashMap::new();
    for seed in 0..100 * outcomes as u64 {
        *counts.entry(draw(seed)).or_default() += 1.0;
    }
    assert_eq!(counts.len(), outcomes);
    let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    let freedom = (outcomes - 1) as f64;
    assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} for {freedom} degrees");
}

#[test]
fn every_bot_but_the_ace_places_uniformly_over_all_layouts() {
    for board in [Board::CLASSIC, board(8, 2)] {
        for bot in referee_bots::ALL.iter().filter(|bot| bot.plays(board.game()) && bot.name != "plane-ace") {
            assert_uniform(board.layouts().count(), |seed| place(bot, board, seed));
        }
    }
}

#[test]
fn the_hunters_first_shot_tells_nothing_of_its_own_plane() {
    let hunter = bot("plane-hunter");
    let board = Board::CLASSIC;
    assert_uniform(4 * 4, |seed| {
        (place(hunter, board, seed).planes()[0].heading, aim(hunter, board, &[], seed))
    });
}

#[test]
fn random_finds_a_head_after_any_number_of_shots_equally_often() {
    let random = bot("random");
    let board = Board::CLASSIC;
    let layout = Layout::parse(board, "4 6 U").unwrap();
    assert_uniform(49, |seed| hunt(&layout, |shots| aim(random, board, shots, seed)).len());
}

#[test]
fn random_the_hunter_and_the_ace_place_on_every_allowed_board() {
    for board in hunts::allowed_boards() {
        for name in ["random", "plane-hunter", "plane-ace"] {
            assert_eq!(place(bot(name), board, 7).planes().len(), board.planes());
        }
    }
}
