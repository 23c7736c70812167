use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use referee_bots::pick15::{best_win_rate, value};
use referee_games::pick15::{Number, Position};
use referee_games::{Game, Side, Status};

fn reply(name: &str, input: &str, seed: u64) -> Number {
    Number::parse(&referee_bots::find(name).unwrap().reply(referee_games::pick15::GAME, input, seed).unwrap())
        .unwrap()
}

fn after_move(name: &str, position: Position, seed: u64) -> Position {
    position.take(reply(name, &position.input(), seed)).expect("the move is legal")
}

fn after(numbers: &[i32]) -> Position {
    numbers.iter().fold(Position::default(), |position, &n| position.take(Number::new(n).unwrap()).unwrap())
}

fn open_positions() -> HashSet<Position> {
    let mut seen = HashSet::new();
    let mut pending = vec![Position::default()];
    while let Some(position) = pending.pop() {
        if matches!(position.status(), Status::ToMove(_)) && seen.insert(position) {
            pending.extend(position.moves().map(|(_, next)| next));
        }
    }
    assert_eq!(seen.len(), 4520);
    seen
}

/// The chance of `result` when the bot holds `seat` against a random mover, who tries every line.
fn chance(name: &str, seat: Side, position: Position, result: Status) -> f64 {
    match position.status() {
        Status::ToMove(mover) if mover == seat => chance(name, seat, after_move(name, position, 0), result),
        Status::ToMove(_) => {
            let sum: f64 = position.moves().map(|(_, next)| chance(name, seat, next, result)).sum();
            sum / position.moves().count() as f64
        }
        end => f64::from(end == result),
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[test]
fn minimax_and_case_analysis_lose_no_line_and_largest_number_does() {
    for seat in Side::BOTH {
        let losing = |name| chance(name, seat, Position::default(), Status::Won(seat.other()));
        assert_eq!([losing("minimax"), losing("case-analysis")], [0.0; 2]);
        assert!(losing("largest-number") > 0.0);
    }
}

#[test]
fn minimax_keeps_the_value_of_every_position_whatever_the_seed() {
    for (seed, position) in (1..).zip(open_positions()) {
        let next = after_move("minimax", position, 0);
        assert_eq!(value(next).reverse(), value(position), "{}", position.input());
        assert_eq!(after_move("minimax", position, seed), next);
    }
}

#[test]
fn case_analysis_throws_away_no_position_that_can_be_held() {
    for position in open_positions().into_iter().filter(|&position| value(position).is_ge()) {
        assert!(value(after_move("case-analysis", position, 0)).is_le(), "{}", position.input());
    }
}

#[test]
fn minimax_beats_a_random_mover_as_often_as_is_possible() {
    for (seat, best) in [(Side::First, 191.0 / 192.0), (Side::Second, 866.0 / 945.0)] {
        assert_close(best_win_rate(seat), best);
        assert_close(chance("minimax", seat, Position::default(), Status::Won(seat)), best);
    }
}

#[test]
fn each_opening_has_its_known_safe_replies_and_win_rate() {
    let openings: [(i32, &[u8], f64); 3] =
        [(8, &[5], 191.0 / 192.0), (5, &[2, 4, 6, 8], 95.0 / 96.0), (1, &[5, 6, 8, 9], 379.0 / 384.0)];
    for (opening, replies, rate) in openings {
        let position = after(&[opening]);
        let safe = position.moves().filter(|&(_, next)| value(next).is_le());
        assert_eq!(safe.map(|(number, _)| number.get()).collect::<Vec<_>>(), replies);
        assert_close(chance("minimax", Side::First, position, Status::Won(Side::First)), rate);
    }
}

#[test]
fn value_is_for_the_mover_also_when_the_game_is_over() {
    assert_eq!(value(Position::default()), Ordering::Equal);
    assert_eq!(value(after(&[8, 1])), Ordering::Greater);
    assert_eq!(value(after(&[1, 2, 6, 3, 8])), Ordering::Less);
    assert_eq!(value(after(&[5, 8, 2, 4, 3, 7, 9, 1, 6])), Ordering::Equal);
}

#[test]
fn largest_number_takes_the_largest_free_number() {
    assert_eq!(reply("largest-number", "\n\n", 0).get(), 9);
    assert_eq!(reply("largest-number", "9\n6 8\n", 0).get(), 7);
}

#[test]
fn win_block_wins_first_and_blocks_second() {
    for seed in 0..20 {
        assert_eq!(reply("win-block", "1 6\n2 9\n", seed).get(), 8);
        assert_eq!(reply("win-block", "1\n2 9\n", seed).get(), 4);
    }
}

#[test]
fn random_choices_reach_every_free_number() {
    for name in ["random", "win-block"] {
        let taken: BTreeSet<u8> = (0..200).map(|seed| reply(name, "5\n1\n", seed).get()).collect();
        assert_eq!(Vec::from_iter(taken), [2, 3, 4, 6, 7, 8, 9]);
    }
}

#[test]
fn every_bot_moves_legally_in_every_position() {
    for (seed, position) in (0..).zip(open_positions()) {
        for bot in referee_bots::ALL.iter().filter(|bot| bot.plays(referee_games::pick15::GAME)) {
            assert_eq!(position.holder(reply(bot.name, &position.input(), seed)), None, "{}", bot.name);
        }
    }
}
