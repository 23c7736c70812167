//! The pairs of a duel so far, and when to stop.

use std::collections::BTreeMap;

use rayon::prelude::*;
use referee_common::Result;
use referee_record::{ForfeitKind, GameRecord, StatMeans};

use super::SIDES;
use super::pair::{GameCounts, PairResult, PlayedGame};
use super::sprt::{Sprt, SprtVerdict};
use super::statistics::{self, Pentanomial};

/// Under a gate, a duel whose pairs are all the very same games plays at least this many.
const REPEATS: u32 = 40;
/// It goes on until the SPRT also reaches a decision, or up to this many pairs, since a bot may blunder on one seed in a hundred.
const MOST_REPEATS: u32 = 250;

#[derive(Clone, Copy)]
pub struct DuelOptions {
    pub most_pairs: u32,
    pub gate: Option<Sprt>,
    pub allow_forfeits: bool,
}

/// The pairs so far.
pub struct Duel {
    pub options: DuelOptions,
    /// Whether the two bots were handed in with the same content.
    same_program: bool,
    pub pentanomial: Pentanomial,
    pub games: GameCounts,
    pub too_long: bool,
    pub forfeits: [Forfeits; 2],
    pub stats: [StatMeans; 2],
    /// The hash of the first pair's games, for as long as every pair has repeated them.
    repeated: Option<blake3::Hash>,
    /// It is found out after the last pair.
    pub own_luck: Option<OwnLuck>,
}

/// Luck of a program that does not follow from the duel's seed.
#[derive(PartialEq)]
pub enum OwnLuck {
    /// It is new in each game.
    Independent,
    /// It is the same in all the games of one second, so the pairs are no evidence.
    FromTheClock { who: String },
}

/// The games that one side has forfeited.
#[derive(Default)]
pub struct Forfeits {
    pub by_kind: BTreeMap<ForfeitKind, u32>,
    pub first: Option<String>,
}

impl Forfeits {
    pub fn total(&self) -> u32 {
        self.by_kind.values().sum()
    }
}

/// Why a result is exact rather than an estimate.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Certainty {
    SameProgram,
    Deterministic,
}

impl Duel {
    pub fn new(options: DuelOptions, same_program: bool) -> Duel {
        let (pentanomial, games, forfeits) = Default::default();
        Duel {
            options,
            same_program,
            too_long: false,
            pentanomial,
            games,
            forfeits,
            stats: Default::default(),
            repeated: None,
            own_luck: None,
        }
    }

    /// Plays on the current thread pool. Pairs are counted in their order, and those played past the
    /// deciding one are dropped, so the result does not depend on the number of threads. `keep` gets the games of each pair that counts.
    pub fn play(
        &mut self,
        play: impl Fn(u32) -> Result<PairResult> + Sync,
        mut keep: impl FnMut(Vec<PlayedGame>) -> Result<()>,
        watch: impl Fn(&Duel),
    ) -> Result<()> {
        let threads = rayon::current_num_threads() as u32;
        while !self.is_over() {
            let done = self.pairs();
            let batch = done..self.options.most_pairs.min(done + done.clamp(threads, 4 * threads));
            for pair in batch.into_par_iter().with_max_len(1).map(&play).collect::<Vec<_>>() {
                if !self.is_over() {
                    let mut pair = pair?;
                    pair.played.iter().for_each(|game| self.add_stats(&game.record));
                    keep(std::mem::take(&mut pair.played))?;
                    self.add(pair);
                }
            }
            watch(self);
        }
        Ok(())
    }

    pub fn pairs(&self) -> u32 {
        self.pentanomial.pairs()
    }

    fn add(&mut self, pair: PairResult) {
        self.repeated = Some(pair.moves).filter(|&moves| self.pairs() == 0 || self.repeated == Some(moves));
        self.pentanomial.0[pair.half_points] += 1;
        self.games.wins += pair.games.wins;
        self.games.draws += pair.games.draws;
        self.games.losses += pair.games.losses;
        self.too_long |= pair.too_long;
        for forfeit in pair.forfeits {
            let forfeits = &mut self.forfeits[usize::from(forfeit.by == SIDES[1])];
            forfeits.first.get_or_insert_with(|| forfeit.reason().to_string());
            *forfeits.by_kind.entry(forfeit.kind).or_default() += 1;
        }
    }

    fn add_stats(&mut self, game: &GameRecord) {
        for (name, stats) in game.names().into_iter().zip(&game.stats) {
            self.stats[usize::from(name == SIDES[1])].add(stats);
        }
    }

    fn is_over(&self) -> bool {
        let decided = |gate: Sprt| {
            if self.new_forfeited() && !self.options.allow_forfeits {
                true
            } else if self.same_program {
                self.pairs() >= REPEATS
            } else if self.repeated.is_some() {
                let decided =
                    self.pairs() >= REPEATS && gate.verdict(self.pentanomial) != SprtVerdict::Undecided;
                decided || self.pairs() >= MOST_REPEATS
            } else {
                self.pairs() > 0 && gate.verdict(self.pentanomial) != SprtVerdict::Undecided
            }
        };
        self.pairs() >= self.options.most_pairs || self.options.gate.is_some_and(decided)
    }

    pub fn new_forfeited(&self) -> bool {
        self.forfeits[0].total() > 0
    }

    /// The old bot's first forfeit, if it forfeited every game and so measures nothing.
    pub fn broken_baseline(&self) -> Option<&str> {
        let old = &self.forfeits[1];
        old.first.as_deref().filter(|_| old.total() == self.games.wins + self.games.draws + self.games.losses)
    }

    pub fn certainty(&self) -> Option<Certainty> {
        if self.same_program {
            return Some(Certainty::SameProgram);
        }
        (self.repeated.is_some() && self.pairs() > 1 && self.own_luck.is_none())
            .then_some(Certainty::Deterministic)
    }

    /// The program whose games depend on the clock, if there is one.
    pub fn clock_seeded(&self) -> Option<&str> {
        match &self.own_luck {
            Some(OwnLuck::FromTheClock { who }) => Some(who),
            _ => None,
        }
    }

    /// The new bot's share of the points. Against itself that is a half, whatever luck gave.
    pub fn score(&self) -> f64 {
        if self.same_program { 0.5 } else { self.pentanomial.score() }
    }

    pub fn verdict(&self, gate: Sprt) -> SprtVerdict {
        match self.certainty() {
            None if self.clock_seeded().is_some() => SprtVerdict::Undecided,
            None => gate.verdict(self.pentanomial),
            Some(_) if self.score() >= statistics::score_of(gate.elo1) => SprtVerdict::H1,
            Some(_) => SprtVerdict::H0,
        }
    }
}
