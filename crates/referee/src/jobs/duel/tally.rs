//! The pairs of a duel so far, and when to stop.

use std::collections::{BTreeMap, BTreeSet};

use referee_record::duel::{GameCounts, PairFormat, PairScores, Sprt, SprtVerdict, score_of, side_of};
use referee_record::{ForfeitKind, GameRecord, StatMeans, Terms};

use super::book_passes::BookPasses;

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
    format: PairFormat,
    book: BookPasses,
    pub scores: PairScores,
    pub games: GameCounts,
    pub too_long: bool,
    pub forfeits: [Forfeits; 2],
    pub forfeits_of_field: Forfeits,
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
    pub fn new(options: DuelOptions, terms: &Terms, same_program: bool) -> Duel {
        let format = PairFormat::of(terms);
        Duel {
            options,
            same_program,
            format,
            book: BookPasses::of(terms),
            scores: format.no_scores(),
            games: GameCounts::default(),
            too_long: false,
            forfeits: Default::default(),
            forfeits_of_field: Forfeits::default(),
            stats: Default::default(),
            repeated: None,
            own_luck: None,
        }
    }

    pub fn pairs(&self) -> u32 {
        self.scores.pairs()
    }

    /// The scores that the statistics rest on.
    pub fn evidence(&self) -> &PairScores {
        self.book.only_evidence().unwrap_or(&self.scores)
    }

    /// Whether the book has started again, and every pair since then has repeated an earlier one.
    pub fn has_used_up_its_book(&self) -> bool {
        self.certainty().is_none() && self.book.only_evidence().is_some()
    }

    /// Counts the games of the next pair.
    pub(super) fn add(&mut self, games: &[GameRecord]) {
        let mut played = blake3::Hasher::new();
        for game in games {
            let moves = Vec::from_iter(game.moves.iter().map(|played| &played.text));
            played.update(format!("{moves:?} {:?}", game.places()).as_bytes());
            self.too_long |= game.endless;
            // The field has several seats, and a game counts once for each kind.
            let mut counted = BTreeSet::new();
            for forfeit in &game.forfeits {
                let side = side_of(&forfeit.by);
                let forfeits = side.map_or(&mut self.forfeits_of_field, |side| &mut self.forfeits[side]);
                forfeits.first.get_or_insert_with(|| forfeit.reason().to_string());
                *forfeits.by_kind.entry(forfeit.kind).or_default() +=
                    u32::from(counted.insert((side, forfeit.kind)));
            }
            for (side, stats) in game.names().into_iter().map(side_of).zip(&game.stats) {
                if let Some(side) = side {
                    self.stats[side].add(stats);
                }
            }
        }
        let score = self.format.score(games);
        let GameCounts { wins, draws, losses } = score.games;
        let hash = played.update(format!("{wins} {draws} {losses}").as_bytes()).finalize();
        self.repeated = Some(hash).filter(|&hash| self.pairs() == 0 || self.repeated == Some(hash));
        self.scores.add(&score);
        self.book.add(hash, &self.scores);
        self.games.wins += wins;
        self.games.draws += draws;
        self.games.losses += losses;
    }

    /// How many more pairs it is expected to play. `None` while a test gives no hint of that.
    pub(super) fn pairs_left(&self) -> Option<f64> {
        let most = f64::from(self.options.most_pairs - self.pairs());
        match self.options.gate {
            None => Some(most),
            Some(_) if self.same_program => Some(f64::from(REPEATS.saturating_sub(self.pairs())).min(most)),
            Some(gate) => Some(gate.pairs_left(&self.scores)?.min(most)),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        let decided = |gate: Sprt| {
            if self.new_forfeited() && !self.options.allow_forfeits {
                true
            } else if self.same_program || self.scores.has_one_sided_field() {
                self.pairs() >= REPEATS
            } else if self.repeated.is_some() {
                let decided = self.pairs() >= REPEATS && gate.verdict(&self.scores) != SprtVerdict::Undecided;
                decided || self.pairs() >= MOST_REPEATS
            } else if self.has_used_up_its_book() {
                self.pairs() - self.evidence().pairs() >= REPEATS
            } else {
                self.pairs() > 0 && gate.verdict(&self.scores) != SprtVerdict::Undecided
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

    /// Whether a gate or many pairs have met only with a field that cannot tell the two apart.
    pub(super) fn has_unfit_field(&self) -> bool {
        let is_tested = self.options.gate.is_some() || self.pairs() >= REPEATS;
        is_tested && self.scores.has_one_sided_field() && !self.same_program && !self.new_forfeited()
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
        if self.same_program { 0.5 } else { self.evidence().score() }
    }

    pub fn verdict(&self, gate: Sprt) -> SprtVerdict {
        match self.certainty() {
            _ if self.scores.has_one_sided_field() && !self.same_program => SprtVerdict::Undecided,
            None if self.clock_seeded().is_some() => SprtVerdict::Undecided,
            None => gate.verdict(self.evidence()),
            Some(_) if self.score() >= score_of(gate.elo1) => SprtVerdict::H1,
            Some(_) => SprtVerdict::H0,
        }
    }
}
