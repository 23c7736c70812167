//! All that a job needs to play games: the built bots, the rules, an executor and the worker threads.

mod framework;
mod leftovers;
pub mod platform;
mod rebuild;
mod runners;
mod setup;
mod trials;
pub mod version;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use referee_common::{Context, Result, text};
use referee_engine::{Bot, GameDriver, Runner};
use referee_exec::{CallerThread, Executor, Program};
use referee_record::{
    GameKey, GameRecord, LaunchProfile, LayoutKind, Manifest, PythonStart, Role, Skipped, Terms,
};
use referee_toolchain::{Build, Cache, Framework};

pub use rebuild::{FolderPermissions, RebuildOptions};
pub use runners::Runners;
pub use setup::{ArenaSetup, ProgramOptions};
pub use trials::EarlierTrials;

use crate::config::Settings;

pub struct Arena {
    pub terms: Terms,
    pub options: ProgramOptions,
    pub executor: Arc<dyn Executor>,
    /// Sorted by name.
    pub contestants: Vec<BuiltBot>,
    pub judge: Option<BuiltBot>,
    pub framework: Option<Arc<Framework>>,
    /// The framework with each stub whose place a contestant takes.
    stubs: Vec<BuiltBot>,
    /// The entries of the contest folder that are not contestants.
    pub skipped: Vec<Skipped>,
    /// The entries that this machine cannot build, under `--watch`. They are not among the contestants.
    pub held_out: Vec<Skipped>,
    pub layout: LayoutKind,
    /// See [`Manifest::layout_pattern`].
    pub layout_pattern: Option<String>,
    pub driver: GameDriver,
    /// The workers: `--jobs` threads.
    pub pool: rayon::ThreadPool,
    pub context: Context,
    /// A builtin bot, for runners to try when they suspect the machine.
    known_good: Arc<Program>,
    /// The paths that a results folder asks for its programs to read, and that they may not.
    withheld: Vec<PathBuf>,
}

/// A contestant or the judge: how its build went, and the bot that came of it.
pub struct BuiltBot {
    pub build: Build,
    pub bot: Arc<Bot>,
    /// See [`referee_record::Contestant::trial_hash`].
    trial_hash: Option<String>,
}

impl BuiltBot {
    pub fn name(&self) -> &str {
        &self.bot.name
    }

    pub fn is_judge(&self) -> bool {
        self.build.submission.role == Role::Judge
    }

    fn set_profile(&mut self, profile: LaunchProfile) {
        self.build.submission.profile = profile;
        self.bot = self.bot.with_profile(profile);
    }

    fn set_leftovers(&mut self, leftovers: Vec<String>) {
        self.bot = Arc::new(self.bot.without_data_files(&leftovers));
        self.build.submission.leftovers = leftovers;
    }

    /// Why it has no program, with the compiler's log.
    pub fn describe_build_failure(&self) -> Option<String> {
        let name = text::plain(self.name());
        let why = self.build.failure()?;
        Some(format!("{name} does not build: {why}\n{}", text::indent(&self.build.log, 2)))
    }
}

impl Arena {
    /// Takes in and builds the bots of `settings`. `out` is the results folder, if there is one.
    pub fn open(settings: &Settings, out: Option<&Path>, context: &Context) -> Result<Arena> {
        let cache = Cache::open(&context.cancel)?;
        let submissions =
            ProgramOptions::of(settings).take_submissions(&settings.intake(), out, &cache, context)?;
        ArenaSetup::new(settings, submissions, cache, context)?.build(out, context)?.after_trials(None)
    }

    /// Gives each program the profile that its trial shows.
    pub fn after_trials(mut self, earlier: Option<EarlierTrials>) -> Result<Arena> {
        if !self.executor.isolation().is_sandboxed() {
            for built in self.contestants.iter_mut().chain(&mut self.judge) {
                built.build.submission.remember_files()?;
            }
        }
        trials::find_profiles(&mut self, earlier)?;
        Ok(self)
    }

    /// The contestants, and then the judge.
    pub fn programs(&self) -> impl Iterator<Item = &BuiltBot> + Clone {
        self.contestants.iter().chain(&self.judge)
    }

    pub fn contestant(&self, name: &str) -> Option<&BuiltBot> {
        let index = self.contestants.binary_search_by(|built| built.name().cmp(name)).ok()?;
        Some(&self.contestants[index])
    }

    /// `None` unless it is a Python program. One that stays alive is started once for a game, and cold.
    pub fn start_of(&self, BuiltBot { build, bot, .. }: &BuiltBot) -> Option<PythonStart> {
        let starts_once = self.terms.protocol().starts_once && build.submission.role == Role::Contestant;
        let is_warm = bot.warm_start_charge().is_some() && !bot.profile.stays_alive && !starts_once;
        (build.language == "python").then_some(if is_warm { PythonStart::Warm } else { PythonStart::Cold })
    }

    pub fn runner(&self, caller: CallerThread) -> Runner {
        Runner::new(self.executor.clone(), caller, self.known_good.clone())
    }

    /// Plays one game of a tournament, and gives it as the journal is to hold it.
    pub fn play_game(
        &self,
        manifest: &Manifest,
        key: GameKey,
        salt: String,
        runner: &mut Runner,
    ) -> Result<GameRecord> {
        let table =
            key.table.into_iter().map(|name| &self.contestant(name).expect("the arena has every player").bot);
        let mut game = self.driver.play(&Vec::from_iter(table), key, &manifest.seed.salted(&salt), runner)?;
        game.salt = salt;
        let is_warm = |name: &&str| {
            self.contestant(name).is_some_and(|built| self.start_of(built) == Some(PythonStart::Warm))
        };
        game.warm = key.seats().into_iter().filter(is_warm).map(String::from).collect();
        self.context.cancel.check()?;
        manifest.set_versions(&mut game);
        game.host = manifest.shard.map(|_| platform::THIS_HOST.clone());
        Ok(game)
    }
}
