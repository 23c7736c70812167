//! The chance that `plane-ace` beats the bot, from the bot's hunts and the ace's hunts for the bot's placements.

use std::collections::{BTreeMap, HashMap};

use rand::Rng;
use rayon::prelude::*;
use referee_bots::planes::ace;
use referee_common::{Result, Z_95};
use referee_games::planes::{Layout, Plane};

use super::hunts::Hunts;
use crate::builtin::examiner::Examiner;

/// The ace hunts so many planes in all, or every placement of the bot's if those are fewer.
const MOST_PLANES: usize = 192;

/// Of one game, averaged over who starts.
pub struct AceChance {
    pub chance: f64,
    /// With 95% confidence, for the placements and layouts that were drawn.
    pub interval: [f64; 2],
}

/// `None` if a hunt was forfeited, or if there is too little to go by.
pub fn estimate(hunts: &Hunts, placed: &[Layout], examiner: &mut Examiner) -> Result<Option<AceChance>> {
    let board = hunts.board;
    let placed = &placed[..placed.len().min(MOST_PLANES / board.planes())];
    let placed = &placed[..if hunts.sampled { placed.len().min(hunts.layouts()) } else { placed.len() }];
    if hunts.forfeited > 0 || placed.len() < 2 {
        return Ok(None);
    }
    let (first_seed, cancel): (u64, _) = (examiner.rng.random(), examiner.cancel);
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
    // Each of the bot's placements meets each layout that it has hunted.
    let (mut of_placements, mut of_targets) = (vec![0.0; placed.len()], Vec::new());
    for target in &hunts.targets {
        let (share, mut mean) = (liking(&target.layout) / total, 0.0);
        for (sum, by_seat) in of_placements.iter_mut().zip(&by_placement) {
            let chance = wins(by_seat, &target.shots);
            *sum += share * chance;
            mean += chance / placed.len() as f64;
        }
        of_targets.push((share, mean));
    }

    let count = placed.len() as f64;
    let chance = of_placements.iter().sum::<f64>() / count;
    let mut variance =
        of_placements.iter().map(|it| (it - chance).powi(2)).sum::<f64>() / (count * (count - 1.0));
    if hunts.sampled {
        variance += of_targets.iter().map(|(share, mean)| (share * (mean - chance)).powi(2)).sum::<f64>();
    }
    let margin = Z_95 * variance.sqrt();
    Ok(Some(AceChance { chance, interval: [(chance - margin).max(0.0), (chance + margin).min(1.0)] }))
}

/// The first mover wins if it needs no more shots than the second.
fn wins([as_first, as_second]: &[BTreeMap<usize, f64>; 2], bot_lengths: &[usize]) -> f64 {
    let against = |&length: &usize| {
        as_first.range(..=length).chain(as_second.range(..length)).map(|(_, it)| it).sum::<f64>()
    };
    bot_lengths.iter().map(against).sum::<f64>() / (2 * bot_lengths.len()) as f64
}
