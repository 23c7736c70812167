//! All that a job needs to play games: the built bots, the rules, an executor and the worker threads.

pub mod platform;
mod runners;
mod setup;
mod trials;
pub mod version;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use referee_common::{Context, Error, Result, text};
use referee_engine::{Bot, GameDriver, Runner};
use referee_exec::{CallerThread, Executor, Program};
use referee_record::{
    Contestant, GameKey, GameRecord, LaunchProfile, LayoutKind, Manifest, MessageForm, PythonStart, Results,
    Role, Skipped, Terms,
};
use referee_toolchain::{BotSpec, Build, Cache, Languages, Submission, Submissions, Trust, withhold_reads};

pub use runners::Runners;
pub use setup::ArenaSetup;
use setup::take_submissions;
pub use trials::EarlierTrials;

use crate::config::Settings;

pub struct Arena {
    pub terms: Terms,
    pub executor: Arc<dyn Executor>,
    /// Sorted by name.
    pub contestants: Vec<BuiltBot>,
    pub judge: Option<BuiltBot>,
    /// The entries of the contest folder that are not contestants.
    pub skipped: Vec<Skipped>,
    /// The entries that this machine cannot build, under `--watch`. They are not among the contestants.
    pub held_out: Vec<Skipped>,
    pub layout: LayoutKind,
    pub driver: GameDriver,
    /// The workers: `--jobs` threads.
    pub pool: rayon::ThreadPool,
    pub context: Context,
    /// A builtin bot, for runners to try when they suspect the machine.
    known_good: Arc<Program>,
    /// The paths that a results folder asks for its programs to read, and that they may not.
    withheld: Vec<PathBuf>,
}

/// What the user allows the programs of a results folder.
#[derive(Clone, Copy)]
pub struct FolderPermissions {
    /// Its tools and readable paths are used as a tournament file's would be.
    pub trust: bool,
    /// They run under the limits alone. This includes `trust`.
    pub no_sandbox: bool,
}

/// How the contestants of a results folder are built, where not as they were.
#[derive(Clone, Copy, Default)]
pub struct RebuildOptions<'a> {
    /// Python is started as it was in this game, and without one as in the last run.
    pub game: Option<&'a GameRecord>,
    /// The user's own bot, which takes the place and the settings of the only one.
    pub replacement: Option<&'a BotSpec>,
    pub debug: bool,
}

/// A contestant or the judge: how its build went, and the bot that came of it.
pub struct BuiltBot {
    pub build: Build,
    pub bot: Arc<Bot>,
    /// See [`Contestant::trial_hash`].
    trial_hash: Option<String>,
}

impl BuiltBot {
    pub fn name(&self) -> &str {
        &self.bot.name
    }

    fn set_profile(&mut self, profile: LaunchProfile) {
        self.build.submission.profile = profile;
        self.bot = self.bot.with_profile(profile);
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
        let submissions = take_submissions(settings, out, &cache, context)?;
        ArenaSetup::new(settings, submissions, cache, context)?
            .build(settings, out, context)?
            .after_trials(settings, None)
    }

    /// Gives each program the profile that its trial shows.
    pub fn after_trials(mut self, settings: &Settings, earlier: Option<EarlierTrials>) -> Result<Arena> {
        if !self.executor.isolation().is_sealed() {
            for built in self.contestants.iter_mut().chain(&mut self.judge) {
                built.build.submission.remember_files()?;
            }
        }
        trials::find_profiles(&mut self, settings, earlier)?;
        Ok(self)
    }

    /// Builds these contestants and the judge again, from the copies that a results folder keeps.
    /// What a folder records never switches the sandbox off or widens it: only `permissions` do.
    pub fn from_results(
        results: &Results,
        names: &[&str],
        permissions: FolderPermissions,
        context: &Context,
    ) -> Result<Arena> {
        Arena::from_results_with(results, names, permissions, RebuildOptions::default(), context)
    }

    pub fn from_results_with(
        results: &Results,
        names: &[&str],
        permissions: FolderPermissions,
        options: RebuildOptions,
        context: &Context,
    ) -> Result<Arena> {
        let mut manifest = results.manifest.clone();
        let cache = Cache::open(&context.cancel)?;
        manifest.contestants.retain(|who| names.contains(&who.name.as_str()));
        let trust = if permissions.trust || permissions.no_sandbox { Trust::Full } else { Trust::Limited };
        let withheld = if trust == Trust::Limited { withhold_reads(&mut manifest) } else { Vec::new() };
        let mut settings = Settings {
            languages: Languages::with(&manifest.languages)?,
            debug: options.debug,
            ..Settings::default()
        };
        settings.set_build(manifest.build);
        settings.config.cold = was_cold(&manifest, options.game);
        settings.config.build.cargo_cache |= options.replacement.is_some() && trust == Trust::Full;
        let kept = |who: &Contestant, role| match options.replacement.filter(|_| role == Role::Contestant) {
            None => Submission::from_results(who, role, &results.folder, &cache),
            Some(spec) => {
                let mut own = settings.clone();
                own.bots = vec![BotSpec { io: who.io, settings: who.settings.clone(), ..spec.clone() }];
                let mut submission = take_submissions(&own, None, &cache, context)?.contestants.remove(0);
                if who.profile.form.is_simple() {
                    submission.profile.form = MessageForm::Simple;
                }
                Ok(submission)
            }
        };
        let submissions = Submissions {
            contestants: manifest
                .contestants
                .iter()
                .map(|who| kept(who, Role::Contestant))
                .collect::<Result<_>>()?,
            judge: manifest.judge.as_ref().map(|judge| kept(judge, Role::Judge)).transpose()?,
            ..Submissions::default()
        };
        let withheld = if submissions.are_all_builtin() { Vec::new() } else { withheld };
        let is_trusted = options.replacement.is_some() && submissions.judge.is_none();
        let allowed = platform::AllowUnsandboxed { no_sandbox: permissions.no_sandbox, is_trusted };
        let executor = platform::executor(&submissions, allowed, context)?;
        let terms = Terms { sandbox: executor.isolation().is_sealed(), ..manifest.terms.clone() };
        let setup = ArenaSetup { submissions, cache, executor, terms, trust, ignore_cache: Vec::new() };
        match setup.build(&settings, Some(&results.folder), context) {
            Ok(arena) if options.replacement.is_some() => {
                Arena { withheld, ..arena }.after_trials(&settings, None)
            }
            Ok(arena) => Ok(Arena { withheld, ..arena }),
            Err(error) => Err(explain_withheld(error, &withheld)),
        }
    }

    /// A failure or a difference proves nothing while paths are withheld, so this turns it into a refusal.
    pub fn refuse_if_withheld(&self, difference: &str) -> Result<()> {
        if self.withheld.is_empty() {
            Ok(())
        } else {
            Err(self.explain_withheld(Error::Input(difference.into())))
        }
    }

    pub fn explain_withheld(&self, error: Error) -> Error {
        explain_withheld(error, &self.withheld)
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

fn explain_withheld(error: Error, withheld: &[PathBuf]) -> Error {
    if withheld.is_empty() || matches!(error, Error::Interrupted) {
        return error;
    }
    let paths = text::list(withheld.iter().map(|path| path.display()));
    Error::Input(format!(
        "{error}\nThat may be because the folder asks for programs to read {paths}, which was not allowed; \
         if you trust the folder, add --trust"
    ))
}

/// A game says how its players were started, but not its judge.
fn was_cold(manifest: &Manifest, game: Option<&GameRecord>) -> bool {
    match game.filter(|_| manifest.contestants.iter().any(|who| who.language == "python")) {
        Some(game) => game.warm.is_empty(),
        None => {
            manifest.contestants.iter().chain(&manifest.judge).all(|who| who.start != Some(PythonStart::Warm))
        }
    }
}
