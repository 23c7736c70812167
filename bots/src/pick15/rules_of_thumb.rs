//! The strategies that do not search. Centre and corners are those of the magic square.

use rand::seq::IteratorRandom;
use referee_games::pick15::{Hand, Number, Position};

use crate::rng;

pub fn largest_number(position: Position, _seed: u64) -> Option<Number> {
    free(position).next_back()
}

pub fn random(position: Position, seed: u64) -> Option<Number> {
    let (mine, _) = hands(position);
    free(position).choose(&mut rng::for_move(seed, mine.count() as usize))
}

pub fn win_block(position: Position, seed: u64) -> Option<Number> {
    win_or_block(position).or_else(|| random(position, seed))
}

pub fn case_analysis(position: Position, _seed: u64) -> Option<Number> {
    let (mine, _) = hands(position);
    win_or_block(position)
        .or_else(|| forks(position, mine).next())
        .or_else(|| parry_fork(position))
        .or_else(|| best_square(position.moves()))
}

/// The centre, or else a corner, or else an edge.
fn best_square(moves: impl Iterator<Item = (Number, Position)>) -> Option<Number> {
    moves.map(|(number, _)| number).min_by_key(|number| (number.get() != 5, number.get() % 2))
}

fn win_or_block(position: Position) -> Option<Number> {
    let (mine, theirs) = hands(position);
    threats(position, mine).chain(threats(position, theirs)).next()
}

/// Takes a fork of the opponent's, if that leaves no other. Or else makes a threat whose forced answer
/// is not a fork.
fn parry_fork(position: Position) -> Option<Number> {
    let (mine, theirs) = hands(position);
    let dangers: Vec<Number> = forks(position, theirs).collect();
    let prevents = |&(number, next): &(Number, Position)| {
        dangers.contains(&number) && forks(next, theirs).next().is_none()
    };
    let diverts = |&(number, next): &(Number, Position)| {
        !dangers.is_empty()
            && threats(next, mine.with(number)).any(|reply| forks(next, theirs).all(|fork| fork != reply))
    };
    best_square(position.moves().filter(prevents)).or_else(|| best_square(position.moves().filter(diverts)))
}

/// The free numbers that would win for `hand`.
fn threats(position: Position, hand: Hand) -> impl Iterator<Item = Number> {
    free(position).filter(move |&number| hand.with(number).wins())
}

/// The free numbers that would give `hand` two threats at once.
fn forks(position: Position, hand: Hand) -> impl Iterator<Item = Number> {
    free(position).filter(move |&number| threats(position, hand.with(number)).count() >= 2)
}

fn free(position: Position) -> impl DoubleEndedIterator<Item = Number> {
    position.moves().map(|(number, _)| number)
}

/// The mover's hand, then the opponent's.
fn hands(position: Position) -> (Hand, Hand) {
    (position.hand(position.mover()), position.hand(position.mover().other()))
}
