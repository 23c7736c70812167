//! What the pages and replays are told of a game of pick-15.

use std::cmp::Ordering;

use referee_bots::pick15::value;
use referee_games::Side;
use referee_games::pick15::{MAGIC_SQUARE, Number, Position};
use referee_record::Move;

use crate::extras::Remark;
use crate::extras::page_data::{MoveNotes, Pick15Mistake};

pub fn square() -> Vec<u8> {
    MAGIC_SQUARE.concat()
}

/// The three numbers that have won, or none.
pub fn triple(position: Position) -> Vec<u8> {
    let triple = Side::BOTH.into_iter().find_map(|side| position.hand(side).winning_triple());
    triple.into_iter().flatten().map(Number::get).collect()
}

pub fn of_moves(moves: &[Move]) -> MoveNotes {
    let Analysis { end, mistakes } = analyse(moves);
    MoveNotes::Pick15(triple(end), mistakes)
}

pub fn last_mistake(moves: &[Move]) -> Option<Remark> {
    let Pick15Mistake(index, loses, better) = analyse(moves).mistakes.pop()?;
    let harm = if loses { "loses against best play" } else { "misses a win" };
    let better = Vec::from_iter(better.iter().map(u8::to_string)).join(", ");
    Some(Remark { index, text: format!("{harm}. Better: {better}") })
}

struct Analysis {
    end: Position,
    mistakes: Vec<Pick15Mistake>,
}

fn analyse(moves: &[Move]) -> Analysis {
    let value_to_last_mover = |position| value(position).reverse();
    let mut position = Position::default();
    let mut mistakes = Vec::new();
    for (index, played) in moves.iter().enumerate() {
        let Some(after) = Number::parse(&played.text).ok().and_then(|number| position.take(number)) else {
            break;
        };
        let reached = value_to_last_mover(after);
        if reached < value(position) {
            let better = position.moves().filter(|&(_, other)| value_to_last_mover(other) > reached);
            let better = better.map(|(number, _)| number.get()).collect();
            mistakes.push(Pick15Mistake(index, reached == Ordering::Less, better));
        }
        position = after;
    }
    Analysis { end: position, mistakes }
}
