//! The settings of a tournament: its file, overridden by the flags.

mod bots;
mod file;
mod folder_game;
mod openings;
mod own;
mod reader;
mod schedule;
mod terms;
mod title;

use std::collections::BTreeMap;
use std::path::PathBuf;

use referee_games::BuiltinGame;
use referee_record::{
    BuildLimits, BuildSettings, IoMode, JudgeTerms, Scoring, ScoringBasis, Shard, Tiebreak,
};
use referee_toolchain::{BotSpec, Intake, Languages};

use crate::sheet::SheetColumns;

pub use file::problem;
pub use folder_game::{GAME_FILE, remembered_game};
pub use openings::read_openings;
pub use own::OwnSettings;
pub use schedule::{ScheduleSettings, SeedingSource};

/// Everything that can be set. What is `None` takes its default in [`Settings::terms`].
#[derive(Clone, Default)]
pub struct Settings {
    pub name: Option<String>,
    pub game: Option<BuiltinGame>,
    /// What a judge's game is called.
    pub title: Option<String>,
    pub intake: Intake,
    /// They apply only if `intake` names a judge.
    pub judge_terms: JudgeTerms,
    pub schedule: ScheduleSettings,
    pub rounds: Option<u32>,
    pub best_of: Option<u32>,
    pub io: Option<IoMode>,
    pub seed: Option<String>,
    pub limits: LimitSettings,
    pub language_limits: BTreeMap<String, LimitSettings>,
    pub build_limits: BuildLimits,
    pub build: BuildSettings,
    pub roster: Option<PathBuf>,
    pub roster_columns: SheetColumns,
    pub scoring: Scoring,
    pub scoring_basis: Option<ScoringBasis>,
    pub tiebreaks: Vec<Tiebreak>,
    pub ratings: bool,
    pub languages: Languages,
    pub jobs: Option<usize>,
    pub no_sandbox: bool,
    /// Whether the user has named each program to try it, as for `check`, `duel` and `play`.
    pub are_users_own: bool,
    /// Whether Python is started anew for each move.
    pub cold: bool,
    /// Whether the bots are built to be debugged.
    pub debug: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Default)]
pub struct LimitSettings {
    pub time_ms: Option<u64>,
    pub first_turn_ms: Option<u64>,
    pub bank_ms: Option<u64>,
    pub memory_mib: Option<u64>,
}

impl Settings {
    /// These bots, and nothing else set.
    pub fn of_bots(bots: Vec<BotSpec>) -> Settings {
        Settings { intake: Intake { bots, ..Intake::default() }, ..Settings::default() }
    }

    /// The user's own bots, which may use the crates that the user has downloaded.
    pub fn of_own_bots(bots: Vec<BotSpec>) -> Settings {
        Settings {
            build: BuildSettings { cargo_cache: true, ..BuildSettings::default() },
            ..Settings::of_bots(bots)
        }
    }

    /// Puts a built-in game in place of any other, or of a judge.
    pub fn choose_game(&mut self, game: BuiltinGame) {
        (self.game, self.intake.judge, self.judge_terms) = (Some(game), None, JudgeTerms::default());
        self.intake.simple_bots.clear();
    }

    /// Of each game.
    pub fn players(&self) -> usize {
        if self.intake.judge.is_some() { self.judge_terms.players } else { 2 }
    }

    /// How many games are played at once. Slurm may give a job fewer cores than it can see.
    pub fn jobs(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let allotted = std::env::var("SLURM_CPUS_ON_NODE").ok().and_then(|count| count.parse::<usize>().ok());
        self.jobs.unwrap_or(allotted.map_or(cores, |count| count.clamp(1, cores)))
    }
}

pub const MAX_ROUNDS: i64 = referee_record::MAX_ROUNDS as i64;
pub const MAX_BEST_OF: i64 = 9999;
