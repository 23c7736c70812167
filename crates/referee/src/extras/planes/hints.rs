//! A person's hints during a game, and the hunter's shots to compare with after it.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use referee_games::planes::{Board, Cell, Heading, Layout, Plane, Shot, View, heads_found};

use crate::extras::Level;

/// At this level the computer's plane points up, and the person is told so.
pub const UPWARD_LEVEL: Level = Level::Easy;

/// Each cell that may be a head, with its chance. It follows from the shots alone, so it gives nothing away.
pub fn head_chances(board: Board, shots: &[Shot], points_up: bool) -> Vec<(Cell, f64)> {
    if points_up {
        let fits = |layout: &Layout| shots.iter().all(|shot| layout.answer(shot.cell) == shot.answer);
        let heads: Vec<Cell> =
            upward_layouts(board).filter(fits).map(|layout| layout.planes()[0].head).collect();
        return heads.iter().map(|&head| (head, 1.0 / heads.len() as f64)).collect();
    }
    let chances = referee_bots::planes::head_chances(board, shots, 0);
    board.cells().zip(chances).filter(|&(_, chance)| chance > 0.0).collect()
}

/// The computer's layout at that level.
pub fn upward_layout(board: Board, seed: u64) -> Option<Layout> {
    upward_layouts(board).choose(&mut ChaCha8Rng::seed_from_u64(seed))
}

fn upward_layouts(board: Board) -> impl Iterator<Item = Layout> {
    board.layouts().filter(|layout| layout.planes().iter().all(|plane: &Plane| plane.heading == Heading::Up))
}

/// The shots with which `plane-hunter` downs every plane of `layout`.
pub fn hunter_shots(board: Board, layout: &Layout) -> Option<Vec<Shot>> {
    let hunter = referee_bots::find("plane-hunter")?;
    let mut view = View { board, shooting: true, mine: Vec::new(), theirs: Vec::new() };
    while heads_found(&view.mine) < board.planes() {
        let reply = hunter.reply(board.game(), &view.to_string(), 0).ok()?;
        let cell = view.aim(&reply).ok()?;
        view.mine.push(Shot { cell, answer: layout.answer(cell) });
    }
    Some(view.mine)
}
