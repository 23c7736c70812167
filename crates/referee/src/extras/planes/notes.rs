//! What the pages are told of a game of planes.

use referee_games::planes::{Battle, Board, Cell, Heading, Layout, Plane, Shot};
use referee_games::{Game, Side};
use referee_record::Move;

use crate::extras::page_data::{FiredShot, MoveNotes, PlacedPlane, PlaneBoard};

pub fn board(board: Board) -> PlaneBoard {
    let shape = |heading: Heading| {
        let cells = Plane { head: Cell { x: 0, y: 0 }, heading }.cells();
        (heading.letter().into(), cells.map(|Cell { x, y }| [x, y]).into())
    };
    PlaneBoard { size: board.size(), planes: board.planes(), shapes: Heading::ALL.map(shape).into() }
}

pub fn planes(layout: Option<&Layout>) -> Vec<PlacedPlane> {
    let placed =
        |plane: &Plane| PlacedPlane { x: plane.head.x, y: plane.head.y, heading: plane.heading.letter() };
    layout.into_iter().flat_map(Layout::planes).map(placed).collect()
}

pub fn shots(shots: &[Shot]) -> Vec<FiredShot> {
    shots.iter().map(|shot| FiredShot { x: shot.cell.x, y: shot.cell.y, answer: shot.answer as u8 }).collect()
}

pub fn of_moves(board: Board, moves: &[Move]) -> MoveNotes {
    let mut battle = Battle::new(board);
    let mut answers = String::new();
    for (played, side) in moves.iter().zip(Side::BOTH.into_iter().cycle()) {
        if battle.play(&played.text, ["", ""]).is_err() {
            break;
        }
        answers.extend(battle.shots(side).last().map(|shot| char::from(b'0' + shot.answer as u8)));
    }
    MoveNotes::Planes(answers)
}
