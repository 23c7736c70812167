//! What examining a bot found out about its play.

use serde_json::Value;

use crate::gates::Gate;

pub trait GameFindings: Send {
    fn coverage(&self) -> Coverage;

    /// A gate for each of the requirements that concern this game.
    fn gates(&self, requirements: Requirements) -> Vec<Gate>;

    /// An object with this game's fields of `check --json`.
    fn json(&self) -> Value;

    /// `repeat_mistake` is the command that runs the move of [`GameFindings::mistake`] again.
    fn paragraphs(&self, repeat_mistake: Option<&str>) -> Vec<String>;

    /// A legal move that lost a game.
    fn mistake(&self) -> Option<Mistake> {
        None
    }

    fn warning(&self) -> Option<String> {
        None
    }
}

/// The `game.in` and the `REFEREE_SEED` of a move that lost a game.
pub struct Mistake {
    pub input: String,
    pub seed: u64,
}

/// What a bot must do besides never forfeiting.
#[derive(Clone, Copy, Default)]
pub struct Requirements {
    pub never_loses: bool,
    pub max_mean_shots: Option<f64>,
    pub max_shots: Option<usize>,
}

impl Requirements {
    pub fn is_empty(self) -> bool {
        !self.never_loses && self.max_mean_shots.is_none() && self.max_shots.is_none()
    }
}

/// How much the runs that were made prove.
#[derive(Clone, Copy)]
pub struct Coverage {
    /// How many seeds were tried in every position.
    pub seeds: usize,
    /// Whether another seed changed an answer.
    pub seeded: bool,
    /// Whether the same input and seed always gave the same answer.
    pub repeatable: bool,
    /// Whether only some of the opponent's choices were tried.
    pub sampled: bool,
}

impl Coverage {
    pub fn is_exhaustive(self) -> bool {
        self.repeatable && !self.sampled
    }

    /// Words to follow a gate's figure.
    pub fn caveat(self) -> &'static str {
        if self.is_exhaustive() { "" } else { ", in a sample" }
    }

    /// Such as " under 4 seeds", or nothing for one.
    pub fn under_seeds(self) -> String {
        if self.seeds == 1 { String::new() } else { format!(" under {} seeds", self.seeds) }
    }
}

/// To six decimals.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6
}
