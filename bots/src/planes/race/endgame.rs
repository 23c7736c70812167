//! The shots to fire once few layouts fit: a search for the best chance to win, for each stage of the opponent's hunt.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::HashMap;

use super::layouts::{Layouts, SPOTS, Spot, WeightedLayout};
use super::progress::{ByStage, HuntPace, STAGES};
use super::promise;

/// One bit for each candidate.
pub type Set = u64;

#[derive(Clone, Copy)]
pub struct Style {
    /// So many promising shots are searched, and also the likeliest heads.
    pub width: usize,
    /// A shot is sometimes fired if it is worse than the best by less than this part of a turn.
    /// That keeps an opponent from knowing when the hunt will end.
    pub slack: f32,
}

const LIKELIEST_HEADS: usize = 2;

pub struct Endgame<'a> {
    pace: &'a HuntPace,
    style: Style,
    planes: u32,
    weights: Vec<u32>,
    /// Of each candidate.
    heads: Vec<u128>,
    shots: Vec<Split>,
    /// For each set that was searched, the chance to win by weight, if the opponent shoots next.
    known: HashMap<Set, ByStage>,
}

/// The candidates that a shot hits, and those whose head it finds.
#[derive(Clone, Copy)]
struct Split {
    spot: Spot,
    hits: Set,
    heads: Set,
}

pub struct ShotChoice {
    pub spot: Spot,
    /// How often it is fired, by the opponent's stage.
    pub share: ByStage,
    pub outcomes: [Remainder; 3],
}

/// What is left after one answer to a shot. A head that becomes certain is shot at once.
#[derive(Clone, Copy)]
pub struct Remainder {
    pub left: Set,
    /// Whether all heads are certain.
    pub is_solved: bool,
    /// The shots that the opponent fires before our next choice, or before our last shot.
    pub replies: u32,
}

impl<'a> Endgame<'a> {
    pub fn new(layouts: &Layouts, candidates: &[WeightedLayout], pace: &'a HuntPace, style: Style) -> Self {
        assert!(candidates.len() <= Set::BITS as usize);
        let mut shots = Vec::from_iter((0..SPOTS as Spot).map(|spot| Split { spot, hits: 0, heads: 0 }));
        for (number, candidate) in candidates.iter().enumerate() {
            for [head, body @ ..] in layouts.shapes(candidate) {
                shots[usize::from(*head)].heads |= 1 << number;
                body.iter().for_each(|&spot| shots[usize::from(spot)].hits |= 1 << number);
            }
        }
        shots.retain(|shot| shot.hits | shot.heads != 0);
        Endgame {
            pace,
            style,
            planes: layouts.board.planes() as u32,
            weights: candidates.iter().map(|it| it.weight.into()).collect(),
            heads: candidates.iter().map(|it| layouts.heads(it)).collect(),
            shots,
            known: HashMap::new(),
        }
    }

    pub fn all(&self) -> Set {
        (0..self.weights.len()).map(|number| 1 << number).sum()
    }

    /// For all the candidates, if every certain head has been shot. `None` if no other is left.
    pub fn best_shot(&mut self, stage: usize) -> Option<Spot> {
        let choices = self.choices(self.all(), Style { slack: 0.0, ..self.style });
        choices.into_iter().find(|choice| choice.share[stage] > 0.0).map(|choice| choice.spot)
    }

    /// What to fire when these candidates are left, and every certain head has been shot.
    /// `style` is for this one shot.
    pub fn choices(&mut self, set: Set, style: Style) -> Vec<ShotChoice> {
        self.search(set, &self.shots.clone(), style).0
    }

    /// The choices, and the chance to win with them. `shots` holds all that split the set.
    fn search(&mut self, set: Set, shots: &[Split], style: Style) -> (Vec<ShotChoice>, ByStage) {
        let within = |shot: &Split| Split { spot: shot.spot, hits: shot.hits & set, heads: shot.heads & set };
        let splits = |shot: &Split| shot.hits | shot.heads != 0 && shot.hits != set && shot.heads != set;
        let shots = Vec::from_iter(shots.iter().map(within).filter(splits));
        let certain = self.certain_heads(set);
        let mut choices = Vec::new();
        let mut chances = Vec::new();
        for shot in self.shortlist(set, &shots, style.width) {
            let misses = set & !shot.hits & !shot.heads;
            let outcomes = [(misses, certain), (shot.hits, certain), (shot.heads, certain + 1)]
                .map(|(left, heads_shot)| self.outcome(left, heads_shot));
            let [miss, hit, head] = outcomes.map(|outcome| self.chance_after(outcome, &shots));
            chances.push(from_fn(|stage| miss[stage] + hit[stage] + head[stage]));
            choices.push(ShotChoice { spot: shot.spot, share: [0.0; STAGES], outcomes });
        }
        let chance = self.share_out(&mut choices, &chances, style.slack);
        (choices, chance)
    }

    /// Sets the shares from the chance to win with each choice, and gives the chance to win with that mixture.
    fn share_out(&self, choices: &mut [ShotChoice], chances: &[ByStage], slack: f32) -> ByStage {
        let best: ByStage = chances.iter().fold([0.0; STAGES], |best, it| from_fn(|at| best[at].max(it[at])));
        let a_turn_later = self.pace.before_shot(&best);
        let slack: ByStage = from_fn(|at| (slack * (best[at] - a_turn_later[at])).max(1e-20));
        let mut total = [0.0; STAGES];
        for (choice, chance) in choices.iter_mut().zip(chances) {
            choice.share = from_fn(|at| (1.0 - (best[at] - chance[at]) / slack[at]).max(0.0));
            total = from_fn(|at| total[at] + choice.share[at]);
        }
        let mut mixed = [0.0; STAGES];
        for (choice, chance) in choices.iter_mut().zip(chances) {
            choice.share = from_fn(|at| choice.share[at] / total[at]);
            mixed = from_fn(|at| mixed[at] + choice.share[at] * chance[at]);
        }
        mixed
    }

    fn outcome(&self, left: Set, heads_shot: u32) -> Remainder {
        let certain = self.certain_heads(left);
        let is_solved = certain == self.planes;
        Remainder { left, is_solved, replies: certain.saturating_sub(heads_shot) + u32::from(!is_solved) }
    }

    fn chance_after(
        &mut self,
        Remainder { left, is_solved, replies }: Remainder,
        shots: &[Split],
    ) -> ByStage {
        if left == 0 {
            return [0.0; STAGES];
        }
        let (chance, counted) = match self.known.get(&left) {
            _ if is_solved => ([self.weight(left); STAGES], 0),
            Some(&chance) => (chance, 1),
            None => {
                let chance = self.pace.before_shot(&self.search(left, shots, self.style).1);
                self.known.insert(left, chance);
                (chance, 1)
            }
        };
        (counted..replies).fold(chance, |chance, _| self.pace.before_shot(&chance))
    }

    /// The shots to search. No two have the same effect.
    fn shortlist(&self, set: Set, shots: &[Split], width: usize) -> Vec<Split> {
        let all = self.weight(set);
        let rate = |&shot: &Split| {
            let heads = self.weight(shot.heads);
            (shot, promise(all, self.weight(shot.hits), heads), heads)
        };
        let mut rated = Vec::from_iter(shots.iter().map(rate));
        let mut shortlist: Vec<Split> = Vec::new();
        let mut add_first = |rated: &[(Split, f32, f32)], count: usize| {
            let alike = |one: &Split, other: &Split| {
                one.heads == other.heads
                    && (one.hits == other.hits || one.hits ^ other.hits ^ one.heads == set)
            };
            let mut first: Vec<Split> = Vec::new();
            for (shot, ..) in rated {
                if first.len() < count && !first.iter().any(|known| alike(known, shot)) {
                    first.push(*shot);
                }
            }
            first.retain(|shot| !shortlist.iter().any(|known| alike(known, shot)));
            shortlist.extend(first);
        };
        rated.sort_by_key(|&(_, promise, _)| Reverse(promise.to_bits()));
        add_first(&rated, width);
        rated.sort_by_key(|&(_, _, heads)| Reverse(heads.to_bits()));
        add_first(&rated, LIKELIEST_HEADS);
        shortlist
    }

    /// All of them for the empty set.
    fn certain_heads(&self, set: Set) -> u32 {
        let common = members(set).map(|number| self.heads[number]).reduce(|one, other| one & other);
        common.map_or(self.planes, u128::count_ones)
    }

    fn weight(&self, set: Set) -> f32 {
        members(set).map(|number| self.weights[number]).sum::<u32>() as f32
    }
}

pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
