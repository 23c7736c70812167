//! Ways to send a bot hunting, for the tests and the benchmark. They use only `game.in` and `game.out`.

#![allow(dead_code, reason = "the tests and each benchmark use a part")]

use rand::Rng;
use rand::seq::SliceRandom;
use referee_bots::SampleBot;
use referee_games::planes::{Answer, Board, Cell, Layout, Shot, View};
use referee_games::{Side, Status};

pub type Hunts = Vec<(Layout, Vec<Shot>)>;

pub fn bot(name: &str) -> &'static SampleBot {
    referee_bots::find(name).unwrap()
}

pub fn board(size: i32, planes: i32) -> Board {
    Board::new(size, planes).unwrap()
}

pub fn allowed_boards() -> impl Iterator<Item = Board> {
    (5..=26).flat_map(|size| (1..=8).filter_map(move |planes| Board::new(size, planes).ok()))
}

pub fn input(board: Board, shots: &[Shot]) -> String {
    View { board, shooting: true, mine: shots.to_vec(), theirs: Vec::new() }.to_string()
}

/// Reads a `game.out`, and panics unless it is a legal shot.
pub fn legal_shot(board: Board, shots: &[Shot], reply: &str) -> Cell {
    let (x, y) = reply.trim_end().split_once(' ').unwrap();
    let cell = Cell { x: x.parse().unwrap(), y: y.parse().unwrap() };
    assert!(board.contains(cell) && shots.iter().all(|shot| shot.cell != cell), "{cell} after {shots:?}");
    cell
}

pub fn aim(bot: &SampleBot, board: Board, shots: &[Shot], seed: u64) -> Cell {
    legal_shot(board, shots, &bot.reply(board.game(), &input(board, shots), seed).unwrap())
}

pub fn heads(shots: &[Shot]) -> usize {
    shots.iter().filter(|shot| shot.answer == Answer::Head).count()
}

/// The shots of one hunt, to the last head.
pub fn hunt(layout: &Layout, mut aim: impl FnMut(&[Shot]) -> Cell) -> Vec<Shot> {
    let mut shots = Vec::new();
    while heads(&shots) < layout.planes().len() {
        let cell = aim(&shots);
        shots.push(Shot { cell, answer: layout.answer(cell) });
    }
    shots
}

/// Whether `plane-ace` wins the game of this number against another sample bot. It starts the games with even numbers.
pub fn ace_beats(other: &str, board: Board, number: u64) -> bool {
    let seat = Side::BOTH[number as usize % 2];
    let reply = |side: Side, input: &str| {
        let name = if side == seat { "plane-ace" } else { other };
        bot(name).reply(board.game(), input, 2 * number + side.index() as u64).unwrap()
    };
    play_game(board, reply) == seat
}

/// Gives the winner. `reply` gives a side's `game.out` for its `game.in`.
pub fn play_game(board: Board, reply: impl Fn(Side, &str) -> String) -> Side {
    let mut game = board.game().start();
    loop {
        match game.status() {
            Status::ToMove(side) => {
                game.play(&reply(side, &game.input()), ["", ""]).unwrap();
            }
            Status::Won(side) => return side,
            _ => panic!("planes has no draw"),
        }
    }
}

/// Every layout with its hunt. Each distinct history is aimed from once.
pub fn hunt_all(board: Board, mut aim: impl FnMut(&[Shot]) -> Cell) -> Hunts {
    let mut hunts = Vec::new();
    let mut pending: Vec<(Vec<Shot>, Vec<Layout>)> = vec![(Vec::new(), board.layouts().collect())];
    while let Some((shots, mut layouts)) = pending.pop() {
        if heads(&shots) == board.planes() {
            hunts.extend(layouts.into_iter().map(|layout| (layout, shots.clone())));
            continue;
        }
        let cell = aim(&shots);
        for answer in Answer::ALL {
            let fitting: Vec<_> = layouts.extract_if(.., |layout| layout.answer(cell) == answer).collect();
            if !fitting.is_empty() {
                pending.push(([&shots[..], &[Shot { cell, answer }]].concat(), fitting));
            }
        }
    }
    hunts
}

/// The shots of all the hunts together, and of the longest.
pub fn total_and_worst(hunts: &Hunts) -> (usize, usize) {
    let lengths = hunts.iter().map(|(_, shots)| shots.len());
    (lengths.clone().sum(), lengths.max().unwrap())
}

pub fn shots_at(layout: &Layout, cells: impl IntoIterator<Item = Cell>) -> Vec<Shot> {
    cells.into_iter().map(|cell| Shot { cell, answer: layout.answer(cell) }).collect()
}

/// Unfinished histories that no good hunter would make: shots at random, and nothing but hits.
pub fn strange_histories(board: Board, rng: &mut impl Rng) -> Vec<Vec<Shot>> {
    let layout = Layout::random(board, rng);
    let mut scattered = shots_at(&layout, board.cells().filter(|&cell| cell != layout.planes()[0].head));
    scattered.shuffle(rng);
    let hits: Vec<Shot> = scattered.iter().copied().filter(|shot| shot.answer == Answer::Hit).collect();
    let beginnings =
        |shots: &[Shot]| [1, 2, 3, 4, 6, 8].map(|eighths| shots[..shots.len() * eighths / 8].to_vec());
    [beginnings(&scattered), beginnings(&hits)].concat()
}
