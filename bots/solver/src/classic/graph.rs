//! The opponent's hunts on 7x1: a graph of the sets of placements that its shots can leave, up to symmetry.

use std::collections::HashMap;
use std::ops::Range;

use referee_bots::planes::ace::table::{candidates, substage};
use referee_bots::planes::race::endgame::Set;

use super::placements::{ALL, Effect};

pub struct HuntGraph {
    /// In the order of their substages, and then of the shots that reach them. The first is the empty set.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The node of all placements.
    pub start: usize,
}

pub struct Node {
    pub substage: usize,
    /// The fewest shots that leave it.
    depth: usize,
    pub set: Set,
    pub edges: Range<usize>,
}

pub struct Edge {
    pub heads: Set,
    /// The nodes after the two other answers.
    pub next: [u32; 2],
}

impl HuntGraph {
    /// `shots` gives the effects of the shots that may be fired at a set.
    pub fn new(shots: impl Fn(Set) -> Vec<Effect>) -> HuntGraph {
        let mut depths = HashMap::from([(0, 0), (ALL, 0)]);
        let mut found = vec![0, ALL];
        let mut effects = HashMap::new();
        while let Some(&set) = found.get(effects.len()) {
            let depth = depths[&set] + 1;
            let of_set = shots(set);
            for left in of_set.iter().flat_map(|it| it.left) {
                depths.entry(left).or_insert_with(|| {
                    found.push(left);
                    depth
                });
            }
            effects.insert(set, of_set);
        }

        let node = |set| Node { substage: substage(&candidates(set)), depth: depths[&set], set, edges: 0..0 };
        let mut nodes = Vec::from_iter(found.into_iter().map(node));
        nodes.sort_by_key(|node| (node.substage, node.depth));
        let numbers: HashMap<Set, u32> = nodes.iter().map(|node| node.set).zip(0..).collect();
        let mut edges = Vec::new();
        for node in &mut nodes {
            let edge = |it: &Effect| Edge { heads: it.heads, next: it.left.map(|set| numbers[&set]) };
            let first = edges.len();
            edges.extend(effects[&node.set].iter().map(edge));
            node.edges = first..edges.len();
        }
        HuntGraph { nodes, edges, start: numbers[&ALL] as usize }
    }

    /// The nodes of a substage that so many shots can leave.
    pub fn reached(&self, substage: usize, fired: usize) -> Range<usize> {
        let first = self.nodes.partition_point(|node| node.substage < substage);
        first..self.nodes.partition_point(|node| (node.substage, node.depth) <= (substage, fired))
    }

    pub fn effect(&self, edge: usize) -> Effect {
        let Edge { heads, next } = self.edges[edge];
        Effect { heads, left: next.map(|node| self.nodes[node as usize].set) }
    }
}
