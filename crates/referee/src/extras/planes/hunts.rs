//! The bot hunts every layout, or a sample of them, while its opponent shoots to miss.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use referee_common::{Result, Z_95};
use referee_games::Side;
use referee_games::planes::{Board, Layout, Shot};

use super::bot_games::{BotGame, play_out, shoot_to_miss};
use crate::extras::examiner::AskBot;

/// The layouts to hunt, and how the hunts went over all the seeds that were walked.
pub struct Hunts {
    pub board: Board,
    pub targets: Vec<Target>,
    /// Whether the board has more layouts than these.
    pub sampled: bool,
    /// How many hunts took each number of shots.
    pub histogram: BTreeMap<usize, usize>,
    pub worst: Option<Hunt>,
    /// Hunts that ended in a forfeit, and count in no figure.
    pub forfeited: usize,
}

pub struct Target {
    pub layout: Layout,
    /// Each finished hunt for it.
    pub hunts: Vec<Vec<Shot>>,
}

impl Target {
    pub fn mean_shots(&self) -> f64 {
        self.hunts.iter().map(Vec::len).sum::<usize>() as f64 / self.hunts.len() as f64
    }
}

pub struct Hunt {
    pub layout: Layout,
    pub shots: Vec<Shot>,
}

impl Hunts {
    pub fn new(board: Board, samples: usize, rng: &mut impl Rng) -> Hunts {
        let mut layouts: BTreeSet<Layout> = board.layouts().take(samples + 1).collect();
        let sampled = layouts.len() > samples;
        if sampled {
            layouts.clear();
            while layouts.len() < samples {
                layouts.insert(Layout::random(board, rng));
            }
        }
        let targets = layouts.into_iter().map(|layout| Target { layout, hunts: Vec::new() }).collect();
        Hunts { board, targets, sampled, histogram: BTreeMap::new(), worst: None, forfeited: 0 }
    }

    /// Adds a hunt for each layout under one seed, with the bot moving first and its planes at `own`.
    pub fn walk(&mut self, seed: u64, own: &Layout, ask: AskBot) -> Result<()> {
        let game = |target: &Target| BotGame::new(self.board, Side::First, seed, own, &target.layout);
        let mut games = Vec::from_iter(self.targets.iter().map(game));
        play_out(&mut games, shoot_to_miss, ask)?;
        for (target, game) in self.targets.iter_mut().zip(games) {
            let Some(shots) = game.hunt() else {
                self.forfeited += 1;
                continue;
            };
            target.hunts.push(shots.to_vec());
            *self.histogram.entry(shots.len()).or_default() += 1;
            if self.worst.as_ref().is_none_or(|worst| shots.len() > worst.shots.len()) {
                self.worst = Some(Hunt { layout: target.layout.clone(), shots: shots.to_vec() });
            }
        }
        Ok(())
    }

    /// A few hunts from the second seat, whose inputs have one more opposing shot. Only forfeits count.
    pub fn try_second_seat(&self, seed: u64, own: &Layout, ask: AskBot) -> Result<()> {
        let few = self.targets.iter().step_by(self.targets.len().div_ceil(4));
        let games = few.map(|target| BotGame::new(self.board, Side::Second, seed, own, &target.layout));
        play_out(&mut Vec::from_iter(games), shoot_to_miss, ask)
    }

    pub fn layouts(&self) -> usize {
        self.targets.len()
    }

    pub fn max_shots(&self) -> Option<usize> {
        self.worst.as_ref().map(|worst| worst.shots.len())
    }

    pub fn mean_shots(&self) -> Option<f64> {
        let hunts: usize = self.histogram.values().sum();
        let shots: usize = self.histogram.iter().map(|(shots, hunts)| shots * hunts).sum();
        (hunts > 0).then(|| shots as f64 / hunts as f64)
    }

    /// The layouts with the highest means over the seeds, the slowest first.
    pub fn slowest(&self, count: usize) -> Vec<&Target> {
        let mut hunted = Vec::from_iter(self.hunted());
        hunted.sort_by(|one, other| other.mean_shots().total_cmp(&one.mean_shots()));
        hunted.truncate(count);
        hunted
    }

    fn hunted(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| !target.hunts.is_empty())
    }

    /// Where a sample puts the mean over all layouts, with 95% confidence.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let mean = self.mean_shots().filter(|_| self.sampled)?;
        // Hunts for one layout are not independent, so each layout is one observation.
        let means: Vec<f64> = self.hunted().map(Target::mean_shots).collect();
        let n = means.len() as f64;
        let variance = means.iter().map(|each| (each - mean).powi(2)).sum::<f64>() / (n - 1.0);
        let margin = Z_95 * (variance / n).sqrt();
        margin.is_finite().then_some([mean - margin, mean + margin])
    }
}
