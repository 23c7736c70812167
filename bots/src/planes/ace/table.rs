//! The ace's strategy on 7x1: chances for every placement, and for each shot by the ace's seat, the placements that
//! still fit, and how far the opponent's hunt has come.
//!
//! It never looks where its own plane is, and forgets the order of its shots. So the opponent can learn nothing
//! from its past, and the best opponent can be computed.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rand::seq::IndexedRandom;
use referee_games::planes::{Board, Cell, Shot, View};
use serde::{Deserialize, Serialize};

use crate::planes::race::endgame::{Endgame, Set, Style, members};
use crate::planes::race::layouts::{Layouts, Spot, WeightedLayout};
use crate::planes::race::progress::{self, HuntPace};
use crate::planes::symmetry::Symmetry;
use crate::rng;

const BOARD: Board = Board::CLASSIC;
/// Of the [`Fallback`].
pub const STYLE: Style = Style { width: 3, slack: 0.0 };

/// A substage begins where the opponent's likeliest head has so many percent of the mean chance of a head.
const SUBSTAGE_STARTS: [usize; 4] = [0, 105, 130, 160];
/// Of each stage.
pub const SUBSTAGES: usize = SUBSTAGE_STARTS.len();

/// The placements, in the order of their bits in a [`Set`].
pub static LAYOUTS: LazyLock<Layouts> = LazyLock::new(|| Layouts::of(BOARD));

/// It is kept as `postcard` writes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    /// The weight of each placement of each kind.
    pub hiding: Vec<u16>,
    pub search: Fallback,
    /// For the positions that come often, in ascending order.
    pub entries: Vec<TableEntry>,
}

/// It finds the shot in a position that the table leaves out.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fallback {
    /// Of the opponent that it expects.
    pace: HuntPace,
    /// Its answers so far, by the fitting placements and the opponent's stage.
    #[serde(skip)]
    known: Arc<Mutex<HashMap<(Set, usize), Spot>>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TableEntry {
    pub position: RacePosition,
    pub shots: Vec<WeightedShot>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RacePosition {
    /// The placements that fit the ace's shots, as [`Canonical`] gives them.
    pub fitting: Set,
    /// Of the opponent's hunt, as [`substage`] gives it.
    pub substage: usize,
    pub is_second: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct WeightedShot {
    pub spot: Spot,
    pub weight: u8,
}

/// The placements that fit some shots, with the board turned so that their set is the least number.
pub struct Canonical {
    pub fitting: Set,
    /// Every symmetry that turns the board so.
    pub symmetries: Vec<Symmetry>,
}

impl Table {
    pub fn shipped() -> &'static Table {
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            let file = include_bytes!("../../../books/ace-7x1.bin");
            postcard::from_bytes(file).expect("the file is as `to_bytes` wrote it")
        });
        &TABLE
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("every part can be written")
    }

    /// `None` if no placement fits the answers.
    pub fn aim(&self, view: &View, seed: u64) -> Option<Cell> {
        let Canonical { fitting, symmetries } = Canonical::after(&view.mine);
        let substage = substage(&LAYOUTS.fitting(&LAYOUTS.all, &view.theirs));
        let shots =
            self.shots(RacePosition { fitting, substage, is_second: view.theirs.len() > view.mine.len() });
        let mut rng = rng::for_move(seed, view.mine.len());
        let shot = shots.choose_weighted(&mut rng, |it| u32::from(it.weight)).ok()?;
        Some(symmetries.choose(&mut rng)?.undo(BOARD, LAYOUTS.cell(shot.spot)))
    }

    pub fn shots(&self, position: RacePosition) -> Vec<WeightedShot> {
        match self.entries.binary_search_by_key(&position, |entry| entry.position) {
            Ok(number) => self.entries[number].shots.clone(),
            Err(_) => {
                Vec::from_iter(self.search.shot(position).map(|spot| WeightedShot { spot, weight: u8::MAX }))
            }
        }
    }
}

impl Fallback {
    pub fn new(pace: HuntPace) -> Fallback {
        Fallback { pace, known: Arc::default() }
    }

    pub fn pace(&self) -> &HuntPace {
        &self.pace
    }

    pub fn shot(&self, position: RacePosition) -> Option<Spot> {
        let stage = position.substage / SUBSTAGES;
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&spot) = known().get(&(position.fitting, stage)) {
            return Some(spot);
        }
        let fitting = candidates(position.fitting);
        let search = || Endgame::new(&LAYOUTS, &fitting, &self.pace, STYLE).best_shot(stage);
        let spot = LAYOUTS.certain_head(&fitting, &[]).or_else(search)?;
        known().insert((position.fitting, stage), spot);
        Some(spot)
    }
}

impl Canonical {
    pub fn after(shots: &[Shot]) -> Canonical {
        let fitting = |symmetry: Symmetry| -> Set {
            let fitting = LAYOUTS.fitting(&LAYOUTS.all, &symmetry.apply(BOARD, shots));
            LAYOUTS.all.iter().enumerate().map(|(number, it)| Set::from(fitting.contains(it)) << number).sum()
        };
        let images = Vec::from_iter(Symmetry::all().map(|symmetry| (symmetry, fitting(symmetry))));
        let least = images.iter().map(|&(_, set)| set).fold(Set::MAX, Set::min);
        let symmetries = images.into_iter().filter(|&(_, set)| set == least).map(|(symmetry, _)| symmetry);
        Canonical { fitting: least, symmetries: symmetries.collect() }
    }
}

pub fn candidates(set: Set) -> Vec<WeightedLayout> {
    members(set).map(|number| LAYOUTS.all[number]).collect()
}

/// The stage of a hunt that has left these placements. Each stage is subdivided by how good a guess at the head would be.
/// Substages are numbered through all stages.
pub fn substage(fitting: &[WeightedLayout]) -> usize {
    let by_head =
        Vec::from_iter(LAYOUTS.tally(fitting).heads.into_iter().filter(|&placements| placements > 0));
    let likeliest = by_head.iter().max().map_or(0, |&placements| placements as usize);
    let percent = 100 * likeliest * by_head.len() / fitting.len().max(1);
    let within = SUBSTAGE_STARTS.iter().rposition(|&start| start <= percent).unwrap_or(0);
    progress::stage(&LAYOUTS, fitting, 0) * SUBSTAGES + within
}
