//! How quickly `plane-hunter` finds each kind of layout.

use referee_bots::planes::race::layouts::{self, Layouts, WeightedLayout};
use referee_games::planes::{Answer, Shot, View, heads_found};

pub fn mean_shots_by_kind(layouts: &Layouts) -> Vec<f64> {
    let mut lengths = vec![Vec::new(); layouts.kinds()];
    follow(layouts, &mut layouts.all.clone(), &[], &mut lengths);
    lengths.iter().map(|it| it.iter().sum::<usize>() as f64 / it.len() as f64).collect()
}

/// One seed is enough: any other only turns the board.
fn follow(layouts: &Layouts, fitting: &mut [WeightedLayout], shots: &[Shot], lengths: &mut [Vec<usize>]) {
    let board = layouts.board;
    let heads = heads_found(shots);
    if fitting.is_empty() || heads == board.planes() {
        fitting.iter().for_each(|it| lengths[usize::from(it.kind)].push(shots.len()));
        return;
    }
    let view = View { board, shooting: true, mine: shots.to_vec(), theirs: Vec::new() };
    let reply =
        referee_bots::find("plane-hunter").and_then(|bot| bot.reply(board.game(), &view.to_string(), 0).ok());
    let cell = reply.and_then(|reply| view.aim(&reply).ok()).expect("the hunter has a legal shot");
    for (answer, left) in Answer::ALL.into_iter().zip(layouts.split(fitting, layouts::spot(board, cell))) {
        follow(layouts, left, &[shots, &[Shot { cell, answer }]].concat(), lengths);
    }
}
