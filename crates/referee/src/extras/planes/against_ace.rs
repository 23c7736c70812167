//! The chance that `plane-ace` beats the bot. It hunts the bot's placements, in races against the bot's recorded hunts.

use std::collections::BTreeMap;

use rand::Rng;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use referee_bots::planes::ace;
use referee_common::{Result, Z_95, wilson_interval};
use referee_games::planes::{Board, Layout};

use super::hunts::Hunts;
use crate::extras::examiner::Examiner;

/// The ace hunts so many planes in all, or every placement of the bot's if those are fewer.
const MOST_PLANES: usize = 192;
const FEWEST_PLACEMENTS: usize = 20;
/// The recorded hunts that are drawn for each placement. A race is far quicker on 7x1.
const RACES: usize = 12;
const RACES_ON_7X1: usize = 40;

/// Of one game, averaged over who starts.
pub struct AceChance {
    pub chance: f64,
    /// With 95% confidence, for the placements, layouts and seeds that were drawn. One seed of many gives none.
    pub interval: Option<[f64; 2]>,
}

/// A placement of the bot's, with its hunt for one target under one seed. Each is a number in its list.
struct Race {
    placement: usize,
    target: usize,
    seed: usize,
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
    let likings = ace::likings(board, hunts.targets.iter().map(|target| &target.layout));
    let targets = WeightedIndex::new(likings).expect("the ace may hide anywhere");
    let seeds = hunts.targets[0].hunts.len();
    let each = if board == Board::CLASSIC { RACES_ON_7X1 } else { RACES };
    let draw = |number| Race {
        placement: number / each,
        target: examiner.rng.sample(&targets),
        seed: number % seeds,
    };
    let races = Vec::from_iter((0..placed.len() * each).map(draw));

    let first_seed: u64 = examiner.rng.random();
    let cancel = examiner.cancel;
    let run = |races: &[Race]| {
        cancel.check()?;
        let placement = races[0].placement;
        let rivals = Vec::from_iter(races.iter().map(|it| &hunts.targets[it.target].hunts[it.seed][..]));
        Ok(ace::wins(board, &placed[placement], &rivals, first_seed.wrapping_add(placement as u64)))
    };
    let wins = races.par_chunks(each).map(run).collect::<Result<Vec<_>>>()?.concat();

    let chance = wins.iter().sum::<f64>() / wins.len() as f64;
    // Races that share a placement, a seed or a target are not independent, so each such group is one observation.
    let variance_by = |group: fn(&Race) -> usize| {
        let mut errors: BTreeMap<usize, f64> = BTreeMap::new();
        for (race, won) in races.iter().zip(&wins) {
            *errors.entry(group(race)).or_default() += (won - chance) / wins.len() as f64;
        }
        let groups = errors.len() as f64;
        errors.values().map(|error| error * error).sum::<f64>() * groups / (groups - 1.0).max(1.0)
    };
    let mut variance = variance_by(|it| it.placement) + variance_by(|it| it.seed);
    if hunts.sampled {
        variance += variance_by(|it| it.target);
    }
    let margin = Z_95 * variance.sqrt();
    // Races that all end alike have no variance, but still leave some doubt.
    let [low, high] = wilson_interval(chance, 2.0 * wins.len() as f64);
    let interval = [low.min(chance - margin).max(0.0), high.max(chance + margin).min(1.0)];
    Ok(Some(AceChance { chance, interval: (seeds > 1 || !uses_its_seed).then_some(interval) }))
}
