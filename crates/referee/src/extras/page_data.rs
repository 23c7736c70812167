//! What the pages are told of a game, so that they can draw it without knowing its rules.

use std::collections::BTreeMap;

use referee_record::{ForfeitKind, Outcome};
use serde::Serialize;

use crate::picture::Picture;

/// Which script draws the replays of a report, and what that script needs for all of them.
/// It fills in the game's form of `game.in`, since the input of every move would make a report several times as large.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum ReplayDrawing {
    Scenes,
    Pick15 { square: Vec<u8>, input_form: &'static str },
    Planes { board: PlaneBoard, input_form: &'static str, shot_form: &'static str },
}

/// What the rules say of the moves of one replay. A report may hold a million of these, so they are short.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum MoveNotes {
    /// The three numbers that won, if any did, and the mistakes.
    Pick15(Vec<u8>, Vec<Pick15Mistake>),
    /// A digit for the answer to each shot.
    Planes(String),
}

/// The number of moves before it, whether it loses against best play, and the numbers that were better.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pick15Mistake(pub usize, pub bool, pub Vec<u8>);

/// A person's game as it stands. `game` says which script draws it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum PlayTable {
    Scenes(SceneTable),
    Pick15(Pick15Table),
    Planes(PlanesTable),
}

/// Until the game is over, this holds only what the rules gave the person's seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneTable {
    /// By seat.
    pub names: Vec<String>,
    pub picture: Option<Picture>,
    pub request: Option<String>,
    pub choices: Vec<ListedChoice>,
    /// In a reply.
    pub lines: usize,
    /// These two are by seat, and empty until the game is over.
    pub scores: Vec<String>,
    pub forfeits: Vec<Option<ForfeitKind>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedChoice {
    pub text: String,
    pub label: Option<String>,
    pub cells: Vec<[usize; 2]>,
    /// The cell that is picked before one of those.
    pub from: Option<[usize; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pick15Table {
    /// In the order of the moves.
    pub taken: Vec<u8>,
    /// The numbers that the rules allow now.
    pub free: Vec<u8>,
    /// The three numbers that have won, or none.
    pub triple: Vec<u8>,
    /// The magic square, row by row.
    pub square: Vec<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanesTable {
    pub board: PlaneBoard,
    /// Whether the computer's plane is known to point up.
    pub points_up: bool,
    pub my_planes: Vec<PlacedPlane>,
    /// Empty until the game is over.
    pub their_planes: Vec<PlacedPlane>,
    pub my_shots: Vec<FiredShot>,
    pub their_shots: Vec<FiredShot>,
    /// The x and y of each cell that the rules allow a shot at.
    pub targets: Vec<[i32; 2]>,
    /// What plane-hunter fires at their planes. Empty until the game is over.
    pub hunter_shots: Vec<FiredShot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlaneBoard {
    pub size: i32,
    pub planes: usize,
    /// For each heading, the x and y of a plane's cells when its head is at 0, 0.
    pub shapes: BTreeMap<String, Vec<[i32; 2]>>,
}

/// `x` and `y` are its head's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlacedPlane {
    pub x: i32,
    pub y: i32,
    pub heading: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FiredShot {
    pub x: i32,
    pub y: i32,
    /// 0 for a miss, 1 for a hit, 2 for a head.
    pub answer: u8,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    /// In pick-15, where each free number leads under best play.
    pub values: BTreeMap<u8, Outcome>,
    /// In planes.
    pub chances: Vec<HeadChance>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeadChance {
    pub x: i32,
    pub y: i32,
    pub chance: f64,
}
