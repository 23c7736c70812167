//! The best response to the ace from one hiding place and one seat, of an opponent who knows the ace's table and sees its shots.
//!
//! A *value* is the opponent's chance to win from a state of the ace's hunt and a node of its own. It is summed over
//! the node's placements, each by the chance that the ace hides there.

use std::collections::BTreeMap;

use referee_bots::planes::ace::table::LAYOUTS;
use referee_bots::planes::race::endgame::{Set, members};

use super::graph::HuntGraph;
use super::lines::{Lines, State, Turn};
use super::placements::KINDS;

/// Rarer events are left out of a [`Play`]. They do count in the chance to win.
const NEGLIGIBLE: f32 = 1e-6;

/// The ace's chances, and the hunts that the opponent has.
pub struct Race<'a> {
    graph: &'a HuntGraph,
    /// For each placement of each kind.
    hiding: [f32; KINDS],
    /// For each position, of each of its shots.
    shots: &'a [Vec<f32>],
    /// For each edge, that its shot finds the head.
    finds: Vec<f32>,
}

pub struct Response<'a> {
    race: &'a Race<'a>,
    lines: &'a Lines,
    /// When the opponent is to shoot: by the ace's shots fired, its state, and then as [`HuntGraph::reached`].
    values: Vec<Vec<Vec<Vec<f32>>>>,
    /// The first node of each substage.
    firsts: Vec<usize>,
}

/// What happens in the games of a response.
pub struct Play {
    /// The opponent's chance to win, summed over the placements of each kind.
    pub wins_by_kind: [f32; KINDS],
    /// What each shot of each position adds to the opponent's chance to win, if it is always fired there.
    pub costs: Vec<Vec<f32>>,
    /// The chance that each position comes.
    pub visits: Vec<f32>,
    /// The nodes and edges of the opponent's shots.
    pub edges: Vec<(usize, usize)>,
}

/// For each state and node, the chance that the ace's choices lead there.
type Reach = BTreeMap<(usize, usize), f32>;

impl<'a> Race<'a> {
    pub fn new(graph: &'a HuntGraph, hiding: [f32; KINDS], shots: &'a [Vec<f32>]) -> Self {
        let finds = graph.edges.iter().map(|edge| chance_of(&hiding, edge.heads)).collect();
        Race { graph, hiding, shots, finds }
    }

    /// The value of an edge, from those of the nodes when the ace is to shoot.
    fn value_of(&self, edge: usize, value: impl Fn(usize) -> f32) -> f32 {
        let [one, other] = self.graph.edges[edge].next;
        self.finds[edge] + value(one as usize) + value(other as usize)
    }

    /// Each state that a turn can lead to, with its chance.
    fn outcomes(&self, turn: &'a Turn) -> impl Iterator<Item = (usize, f32)> {
        turn.failures.iter().map(|it| (it.state, self.shots[turn.position][it.shot] / turn.symmetries))
    }
}

impl<'a> Response<'a> {
    pub fn new(race: &'a Race, lines: &'a Lines) -> Self {
        let substages = lines.states[0][0].turns.len();
        let firsts = (0..substages).map(|substage| race.graph.reached(substage, 0).start).collect();
        let mut response = Response { race, lines, values: vec![Vec::new(); lines.states.len() + 1], firsts };
        let mut buffer = vec![0.0; race.graph.nodes.len()];
        for (fired, states) in lines.states.iter().enumerate().rev() {
            let reached =
                |fired| Vec::from_iter((0..substages).map(|substage| race.graph.reached(substage, fired)));
            let [now, after_reply] = [fired, fired + 1].map(reached);
            let values = |state: &State| {
                for ((substage, turn), nodes) in state.turns.iter().enumerate().zip(&after_reply) {
                    let sums = &mut buffer[nodes.clone()];
                    sums.fill(0.0);
                    for (next, chance) in race.outcomes(turn) {
                        let values = &response.values[fired + 1][next][substage];
                        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += chance * value);
                    }
                }
                // The opponent may also fire a shot that tells it nothing, and so stay in its node.
                let best = |node: usize| {
                    let edges = race.graph.nodes[node].edges.clone();
                    let values = edges.map(|edge| race.value_of(edge, |next| buffer[next]));
                    values.fold(buffer[node], |best, value| if value > best { value } else { best })
                };
                now[..state.turns.len()].iter().map(|nodes| nodes.clone().map(best).collect()).collect()
            };
            response.values[fired] = states.iter().map(values).collect();
        }
        response
    }

    /// The opponent's chance to win.
    pub fn chance(&self) -> f32 {
        let start = self.race.graph.start;
        if self.lines.is_second {
            self.value_before_opponent(0, 0, start)
        } else {
            self.value_before_ace(0, 0, start)
        }
    }

    pub fn play(&self) -> Play {
        let race = self.race;
        let mut play = Play {
            wins_by_kind: [0.0; KINDS],
            costs: race.shots.iter().map(|shots| vec![0.0; shots.len()]).collect(),
            visits: vec![0.0; race.shots.len()],
            edges: Vec::new(),
        };
        let start = Reach::from([((0, race.graph.start), 1.0)]);
        let mut before_ace =
            if self.lines.is_second { self.opponent_shoots(0, start, &mut play) } else { start };
        for fired in 0..self.lines.states.len() {
            let before_opponent = self.ace_shoots(fired, before_ace, &mut play);
            before_ace = self.opponent_shoots(fired + 1, before_opponent, &mut play);
        }
        play
    }

    fn ace_shoots(&self, fired: usize, before: Reach, play: &mut Play) -> Reach {
        let mut after = Reach::new();
        for ((state, node), reach) in before {
            let turn = self.turn(fired, state, node);
            play.visits[turn.position] +=
                reach * chance_of(&self.race.hiding, self.race.graph.nodes[node].set);
            for (failure, (next, chance)) in turn.failures.iter().zip(self.race.outcomes(turn)) {
                let value = self.value_before_opponent(fired + 1, next, node);
                play.costs[turn.position][failure.shot] += reach * value / turn.symmetries;
                *after.entry((next, node)).or_default() += reach * chance;
            }
        }
        after
    }

    fn opponent_shoots(&self, fired: usize, before: Reach, play: &mut Play) -> Reach {
        let graph = self.race.graph;
        let mut after = Reach::new();
        for ((state, node), reach) in before.into_iter().filter(|&(_, reach)| reach > NEGLIGIBLE) {
            let best = self.value_before_opponent(fired, state, node);
            let value_of = |edge| self.race.value_of(edge, |next| self.value_before_ace(fired, state, next));
            let Some(edge) = graph.nodes[node].edges.clone().find(|&edge| value_of(edge) >= best) else {
                *after.entry((state, node)).or_default() += reach;
                continue;
            };
            play.edges.push((node, edge));
            members(graph.edges[edge].heads).for_each(|found| play.wins_by_kind[kind_of(found)] += reach);
            for next in graph.edges[edge].next.into_iter().filter(|&next| next != 0) {
                *after.entry((state, next as usize)).or_default() += reach;
            }
        }
        after
    }

    fn turn(&self, fired: usize, state: usize, node: usize) -> &'a Turn {
        &self.lines.states[fired][state].turns[self.race.graph.nodes[node].substage]
    }

    fn value_before_ace(&self, fired: usize, state: usize, node: usize) -> f32 {
        let outcomes = self.race.outcomes(self.turn(fired, state, node));
        outcomes.map(|(next, chance)| chance * self.value_before_opponent(fired + 1, next, node)).sum()
    }

    fn value_before_opponent(&self, fired: usize, state: usize, node: usize) -> f32 {
        let substage = self.race.graph.nodes[node].substage;
        self.values[fired][state][substage][node - self.firsts[substage]]
    }
}

fn kind_of(placement: usize) -> usize {
    LAYOUTS.all[placement].kind.into()
}

fn chance_of(hiding: &[f32; KINDS], set: Set) -> f32 {
    members(set).map(|placement| hiding[kind_of(placement)]).sum()
}
