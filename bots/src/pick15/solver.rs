//! The game solved twice over: against best play, and against a random mover.

use std::cmp::Ordering;
use std::sync::LazyLock;

use referee_games::pick15::{Number, Position};
use referee_games::{Game, Side, Status};

/// The result under best play for `position.mover()`: `Greater` is a win. The game may be over.
pub fn value(position: Position) -> Ordering {
    static SOLVED: LazyLock<Solver> = LazyLock::new(|| {
        let mut solver = Solver::new(Side::First);
        solver.worth(Position::default());
        solver
    });
    let result = SOLVED.known[index(position)].expect("every position arises in some game").result;
    if position.mover() == SOLVED.side { result } else { result.reverse() }
}

/// How often a bot that never loses can beat a uniformly random mover, at most.
pub fn best_win_rate(side: Side) -> f64 {
    let mut solver = Solver::new(side);
    f64::from(solver.worth(Position::default()).chance) / f64::from(solver.certainty())
}

/// Of the moves with the best result, the one that a random opponent most often goes wrong against.
pub fn minimax(position: Position, _seed: u64) -> Option<Number> {
    let side = position.mover();
    let mut solver = Solver::new(side);
    let best = position.moves().max_by_key(|&(_, next)| (solver.worth(next), next.hand(side).wins()));
    best.map(|(number, _)| number)
}

/// What a position is worth to one side. The result counts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    /// With best play on both sides.
    result: Ordering,
    /// That `minimax` beats a random mover from here, out of [`Solver::certainty`].
    chance: u16,
}

/// Values positions for one side.
struct Solver {
    side: Side,
    known: Vec<Option<Worth>>,
}

impl Solver {
    fn new(side: Side) -> Solver {
        Solver { side, known: vec![None; 3usize.pow(9)] }
    }

    /// The product of the opponent's numbers of choices. Out of this, every chance is a whole number.
    fn certainty(&self) -> u16 {
        match self.side {
            Side::First => 8 * 6 * 4 * 2,
            Side::Second => 9 * 7 * 5 * 3,
        }
    }

    fn worth(&mut self, position: Position) -> Worth {
        let index = index(position);
        let worth = self.known[index].unwrap_or_else(|| self.solve(position));
        *self.known[index].insert(worth)
    }

    fn solve(&mut self, position: Position) -> Worth {
        let lost = Worth { result: Ordering::Less, chance: 0 };
        let won = Worth { result: Ordering::Greater, chance: self.certainty() };
        match position.status() {
            Status::Won(winner) if winner == self.side => won,
            Status::Won(_) => lost,
            Status::Drawn => Worth { result: Ordering::Equal, chance: 0 },
            Status::ToMove(mover) if mover == self.side => {
                position.moves().map(|(_, next)| self.worth(next)).fold(lost, Worth::max)
            }
            Status::ToMove(_) => {
                let mut result = won.result;
                let mut sum = 0;
                let mut count = 0;
                for option in position.moves().map(|(_, next)| self.worth(next)) {
                    result = result.min(option.result);
                    sum += option.chance;
                    count += 1;
                }
                Worth { result, chance: sum / count }
            }
        }
    }
}

/// The position as nine ternary digits.
fn index(position: Position) -> usize {
    let digit = |number| position.holder(number).map_or(0, |holder| 1 + holder.index());
    Number::all().fold(0, |index, number| 3 * index + digit(number))
}
