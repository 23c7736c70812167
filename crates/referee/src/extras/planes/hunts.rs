//! The bot hunts every layout, or a sample of them, while its opponent shoots to miss.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use referee_common::{Result, Z_95};
use referee_games::planes::{Answer, Battle, Board, Layout, Shot};
use referee_games::{Game, Side, Status};

use crate::extras::examiner::{AskBot, Question};

const SLOWEST_SHOWN: usize = 5;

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
    /// The length of each finished hunt for it.
    pub shots: Vec<usize>,
}

impl Target {
    pub fn mean_shots(&self) -> f64 {
        self.shots.iter().sum::<usize>() as f64 / self.shots.len() as f64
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
        let targets = layouts.into_iter().map(|layout| Target { layout, shots: Vec::new() }).collect();
        Hunts { board, targets, sampled, histogram: BTreeMap::new(), worst: None, forfeited: 0 }
    }

    /// Adds a hunt for each layout under one seed, with the bot moving first and its planes at `own`.
    pub fn walk(&mut self, seed: u64, own: &Layout, ask: AskBot) -> Result<()> {
        let battles = self.targets.iter().map(|target| start(self.board, [own, &target.layout])).collect();
        for (target, battle) in self.targets.iter_mut().zip(play_out(battles, Side::First, seed, ask)?) {
            if battle.status() != Status::Won(Side::First) {
                self.forfeited += 1;
                continue;
            }
            let shots = battle.shots(Side::First);
            target.shots.push(shots.len());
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
        let battles = few.map(|target| start(self.board, [&target.layout, own])).collect();
        play_out(battles, Side::Second, seed, ask).map(drop)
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
    pub fn slowest(&self) -> Vec<&Target> {
        let mut hunted = Vec::from_iter(self.hunted());
        hunted.sort_by(|one, other| other.mean_shots().total_cmp(&one.mean_shots()));
        hunted.truncate(SLOWEST_SHOWN);
        hunted
    }

    fn hunted(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| !target.shots.is_empty())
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

fn start(board: Board, layouts: [&Layout; 2]) -> Battle {
    let mut battle = Battle::new(board);
    for layout in layouts {
        advance(&mut battle, &layout.to_string());
    }
    battle
}

fn advance(battle: &mut Battle, legal_move: &str) {
    battle.play(legal_move, ["", ""]).expect("the move is known to be legal");
}

/// Steps all the battles together, so that those which still look alike to the bot share its runs.
fn play_out(mut battles: Vec<Battle>, side: Side, seed: u64, ask: AskBot) -> Result<Vec<Battle>> {
    let mut live: Vec<&mut Battle> = battles.iter_mut().collect();
    while !live.is_empty() {
        for battle in &mut live {
            shoot_to_miss(battle, side);
        }
        live.retain(|battle| battle.status() == Status::ToMove(side));
        let questions: Vec<Question> =
            live.iter().map(|battle| Question::new(battle.view(side), seed)).collect();
        let mut shots = ask(&questions)?.into_iter();
        live.retain_mut(|battle| shots.next().flatten().inspect(|shot| advance(battle, shot)).is_some());
    }
    Ok(battles)
}

/// The opponent's move, if it has one. It goes row by row and leaves the heads until no other cell is left.
fn shoot_to_miss(battle: &mut Battle, bot: Side) {
    let (Some(own), true) = (battle.layout(bot), battle.status() == Status::ToMove(bot.other())) else {
        return;
    };
    let heads = own.planes().iter().map(|plane| plane.head);
    let others = battle.view(bot).board.cells().filter(|&cell| own.answer(cell) != Answer::Head);
    if let Some(cell) = others.chain(heads).nth(battle.shots(bot.other()).len()) {
        advance(battle, &format!("{} {}", cell.x, cell.y));
    }
}
