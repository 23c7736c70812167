//! The chance that `plane-ace` beats the bot, from the bot's hunts and the ace's hunts for the bot's placements.

use std::collections::{BTreeMap, HashMap};

use rand::Rng;
use rayon::prelude::*;
use referee_bots::planes::ace;
use referee_common::{Result, Z_95};
use referee_games::planes::{Layout, Plane};

use super::hunts::Hunts;
use crate::extras::examiner::Examiner;

/// The ace hunts so many planes in all, or every placement of the bot's if those are fewer.
const MOST_PLANES: usize = 192;
const FEWEST_PLACEMENTS: usize = 20;

/// Of one game, averaged over who starts.
pub struct AceChance {
    pub chance: f64,
    /// With 95% confidence, for the placements, layouts and seeds that were drawn. One seed of many gives none.
    pub interval: Option<[f64; 2]>,
}

/// `None` if the bot has forfeited, or if there is too little to go by.
pub fn estimate(
    hunts: &Hunts,
    placed: &[Layout],
    uses_its_seed: bool,
    examiner: &mut Examiner,
) -> Result<Option<AceChance>> {
    let board = hunts.board;
    let placed = &placed[..placed.len().min(MOST_PLANES / board.planes())];
    let placed = &placed[..if hunts.sampled { placed.len().min(hunts.layouts()) } else { placed.len() }];
    if !examiner.failures.is_empty() || placed.len() < FEWEST_PLACEMENTS {
        return Ok(None);
    }
    let first_seed: u64 = examiner.rng.random();
    let cancel = examiner.cancel;
    let hunt = |(number, layout): (usize, &Layout)| {
        cancel.check()?;
        let seed = first_seed.wrapping_add(number as u64);
        Ok(ace::hunt_lengths(board, layout, seed))
    };
    let by_placement: Vec<[BTreeMap<usize, f64>; 2]> =
        placed.par_iter().enumerate().map(hunt).collect::<Result<_>>()?;

    let mut weights: HashMap<Plane, f64> = HashMap::new();
    for placement in ace::placements(board) {
        *weights.entry(placement.choice).or_default() += f64::from(placement.weight);
    }
    let liking = |layout: &Layout| layout.planes().iter().map(|plane| weights[plane]).product::<f64>();
    let total: f64 = hunts.targets.iter().map(|target| liking(&target.layout)).sum();
    // Each of the bot's placements meets each of its hunts.
    let seeds = hunts.targets[0].shots.len();
    let mut of_placements = vec![0.0; placed.len()];
    let mut of_seeds = vec![0.0; seeds];
    let mut of_targets = Vec::new();
    for target in &hunts.targets {
        let share = liking(&target.layout) / total;
        let mut mean = 0.0;
        for (of_placement, by_seat) in of_placements.iter_mut().zip(&by_placement) {
            for (of_seed, &length) in of_seeds.iter_mut().zip(&target.shots) {
                let chance = wins(by_seat, length);
                *of_placement += share * chance / seeds as f64;
                *of_seed += share * chance / placed.len() as f64;
                mean += chance / (seeds * placed.len()) as f64;
            }
        }
        of_targets.push((share, mean));
    }

    let chance = of_seeds.iter().sum::<f64>() / seeds as f64;
    let variance_of_mean = |draws: &[f64]| {
        draws.iter().map(|it| (it - chance).powi(2)).sum::<f64>()
            / (draws.len() * (draws.len() - 1)).max(1) as f64
    };
    let mut variance = variance_of_mean(&of_placements) + variance_of_mean(&of_seeds);
    if hunts.sampled {
        variance += of_targets.iter().map(|(share, mean)| (share * (mean - chance)).powi(2)).sum::<f64>();
    }
    let margin = Z_95 * variance.sqrt();
    let interval = [(chance - margin).max(0.0), (chance + margin).min(1.0)];
    Ok(Some(AceChance { chance, interval: (seeds > 1 || !uses_its_seed).then_some(interval) }))
}

/// The first mover wins if it needs no more shots than the second.
fn wins([as_first, as_second]: &[BTreeMap<usize, f64>; 2], bot_length: usize) -> f64 {
    as_first.range(..=bot_length).chain(as_second.range(..bot_length)).map(|(_, chance)| chance / 2.0).sum()
}
