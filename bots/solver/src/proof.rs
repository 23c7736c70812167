//! The exact best response to a table: every hiding place, and every hunt, of an opponent who knows the table.
//!
//! Mixing cannot do better than the best single choice. The table is read through the functions that the bot draws from.

use std::collections::BTreeMap;

use referee_games::Side;
use referee_games::planes::{Answer, Layout, Shot};

use crate::hunts::{Gains, HuntGraph, ShotGains, Values};
use crate::placements::{AllPlacements, BOARD, COUNT};
use referee_bots::planes::ace::table::{MixedStrategy, Weighted};

#[derive(Clone, Copy, PartialEq)]
pub enum OpponentKind {
    /// It goes by the answers to its own shots alone.
    Blind,
    /// It also sees the shots at its plane, and so knows when it must gamble.
    Watching,
}

/// The best opponent's chance to win a game, averaged over who starts.
pub struct BestResponse {
    pub chance: f64,
    /// If it were told its seat before it hides, which no bot is.
    pub chance_if_told_its_seat: f64,
}

pub fn best_response(table: &MixedStrategy, opponent: OpponentKind) -> BestResponse {
    let placements = AllPlacements::new();
    let mut hiding = [0.0; COUNT];
    for (plane, chance) in chances(table.placements()) {
        hiding[placements.planes.iter().position(|&it| it == plane).expect("it is on the board")] = chance;
    }
    let graph = HuntGraph::new(&placements);
    let by_seat = |&kind: &u64| {
        let layout = Layout::new(BOARD, vec![placements.one_of(kind)]).expect("it is on the board");
        Side::BOTH.map(|seat| Race { table, seat, layout: &layout, hiding, graph: &graph, opponent }.chance())
    };
    let by_kind = Vec::from_iter(placements.kinds.iter().map(by_seat));
    let best = |chance: fn(&[f64; 2]) -> f64| by_kind.iter().map(chance).fold(0.0, f64::max);
    BestResponse {
        chance: best(|[first, second]| (first + second) / 2.0),
        chance_if_told_its_seat: (best(|[first, _]| *first) + best(|[_, second]| *second)) / 2.0,
    }
}

/// The table in one seat, against an opponent who hides in one place.
struct Race<'a> {
    table: &'a MixedStrategy,
    seat: Side,
    layout: &'a Layout,
    /// The chance that the table hides in each placement.
    hiding: Gains,
    graph: &'a HuntGraph<'a>,
    opponent: OpponentKind,
}

/// Shots of the table that have not found the head, and the chance that it fires them.
struct ShotLine {
    shots: Vec<Shot>,
    chance: f64,
}

impl Race<'_> {
    fn chance(&self) -> f64 {
        let start = [ShotLine { shots: Vec::new(), chance: 1.0 }];
        HuntGraph::value_at_start(&match self.seat {
            Side::First => self.round(&start, 0),
            Side::Second => {
                let gains = ShotGains { lucky: self.hiding, certain: self.hiding, last: [0.0; COUNT] };
                self.graph.step_back(0, &gains, &self.round(&start, 1), true)
            }
        })
    }

    /// The table shoots, and then the opponent, who has fired so many shots and cannot tell these lines apart.
    fn round(&self, lines: &[ShotLine], fired: usize) -> Values {
        let alive = |lines: &[ShotLine]| {
            let alive: f64 = lines.iter().map(|line| line.chance).sum();
            self.hiding.map(|chance| chance * alive)
        };
        // An opponent who is certain of the head has drawn the table's last shot, and wins if that fails.
        let mut gains =
            ShotGains { lucky: [0.0; COUNT], certain: alive(&self.longer(lines, true)), last: [0.0; COUNT] };
        let mut values = self.graph.step_back(fired, &gains, &self.graph.all_worth(fired + 1, 0.0), true);
        gains.certain = [0.0; COUNT];
        let alike = if self.opponent == OpponentKind::Watching { 1 } else { usize::MAX };
        for lines in self.longer(lines, false).chunks(alike) {
            gains.lucky = alive(lines);
            let of_these = self.graph.step_back(fired, &gains, &self.round(lines, fired + 1), true);
            values.iter_mut().zip(of_these).for_each(|(sum, value)| *sum += value);
        }
        values
    }

    /// The lines after one more shot.
    fn longer(&self, lines: &[ShotLine], is_last: bool) -> Vec<ShotLine> {
        let mut longer = Vec::new();
        for ShotLine { shots, chance } in lines {
            let next = chances(self.table.next_shots(self.seat, shots, is_last));
            assert!(!next.is_empty(), "the table has no shot after {shots:?}");
            for (cell, share) in next {
                let shot = Shot { cell, answer: self.layout.answer(cell) };
                if shot.answer != Answer::Head {
                    longer.push(ShotLine { shots: [shots, &[shot][..]].concat(), chance: chance * share });
                }
            }
        }
        longer
    }
}

fn chances<T: Ord>(choices: Vec<Weighted<T>>) -> BTreeMap<T, f64> {
    let total: u32 = choices.iter().map(|it| it.weight).sum();
    let mut chances = BTreeMap::new();
    for Weighted { weight, choice } in choices {
        *chances.entry(choice).or_default() += f64::from(weight) / f64::from(total);
    }
    chances
}
