//! Building an arena, and the refusals that come before its first game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use referee_bots::SampleBot;
use referee_common::{Context, Error, Result, files, refuse, text};
use referee_engine::{Bot, BotFiles, GameDriver};
use referee_exec::{Executor, ProgramKind};
use referee_record::{BuildSettings, Recipe, Role, Terms};
use referee_toolchain::{
    Build, BuildOptions, Builder, Cache, Intake, IntakeOptions, Languages, Submission, Submissions, Trust,
    builtin_program,
};

use super::{Arena, BuiltBot, platform};
use crate::config::Settings;

/// How the programs of an arena are built and started.
#[derive(Clone)]
pub struct ProgramOptions {
    pub languages: Languages,
    pub build: BuildSettings,
    /// Whether Python is started anew for each move.
    pub cold: bool,
    /// Whether the bots are built to be debugged.
    pub debug: bool,
}

impl ProgramOptions {
    pub fn of(settings: &Settings) -> ProgramOptions {
        ProgramOptions {
            languages: settings.languages.clone(),
            build: settings.build(),
            cold: settings.config.cold,
            debug: settings.debug,
        }
    }

    /// Takes in the bots of a job that continues no run. `out` is the results folder, if there is one.
    pub(super) fn take_submissions(
        &self,
        intake: &Intake,
        out: Option<&Path>,
        cache: &Cache,
        context: &Context,
    ) -> Result<Submissions> {
        let languages = &self.languages;
        let encoding = self.build.encoding;
        Submissions::take(&IntakeOptions { intake, languages, encoding, out, earlier: None, cache, context })
    }
}

/// An arena before its builds, which may take long.
pub struct ArenaSetup {
    pub submissions: Submissions,
    pub cache: Cache,
    pub executor: Arc<dyn Executor>,
    pub terms: Terms,
    pub options: ProgramOptions,
    /// How many games are played at once.
    pub jobs: usize,
    pub trust: Trust,
    /// The hashes of the submissions whose cached builds are not used.
    pub ignore_cache: Vec<String>,
}

impl ArenaSetup {
    pub fn new(
        settings: &Settings,
        submissions: Submissions,
        cache: Cache,
        context: &Context,
    ) -> Result<ArenaSetup> {
        let allowed = platform::AllowUnsandboxed {
            no_sandbox: settings.config.no_sandbox,
            is_trusted: settings.is_trusted,
        };
        let executor = platform::executor(&submissions, allowed, context)?;
        let terms = settings.terms(executor.isolation().is_sandboxed())?;
        Ok(ArenaSetup {
            submissions,
            cache,
            executor,
            terms,
            options: ProgramOptions::of(settings),
            jobs: settings.jobs(),
            trust: Trust::Full,
            ignore_cache: Vec::new(),
        })
    }

    /// `out` is the results folder, which no bot may be able to read.
    pub fn build(self, out: Option<&Path>, context: &Context) -> Result<Arena> {
        self.refuse_unfit_builtins()?;
        // Under a judge, each program of a game may stay alive in a launcher of its own.
        let launchers = self.terms.game.judge().map_or(1, |judge| judge.players + 2);
        platform::make_room_for(self.jobs * launchers)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build();
        let pool =
            pool.map_err(|error| Error::Machine(format!("cannot start the workers: {error}; lower --jobs")))?;
        let options = BuildOptions {
            languages: &self.options.languages,
            terms: &self.terms,
            settings: self.options.build,
            trust: self.trust,
            ignore_cache: &self.ignore_cache,
            debug: self.options.debug,
        };
        let builder = Builder::new(options, &self.cache, &*self.executor, context);
        let builds = pool.install(|| builder.build_all(&self.submissions))?;
        if self.terms.sandbox && !self.submissions.are_all_builtin() {
            self.refuse_readable_secrets(&builds.built, out)?;
        }
        let mut contestants: Vec<BuiltBot> =
            builds.built.into_iter().map(|build| self.built(build)).collect::<Result<_>>()?;
        let stubs = builds.stubs.into_iter().map(|build| self.built(build)).collect::<Result<_>>()?;
        self.warn_of_low_limits(&contestants, context);
        let judge = if self.submissions.judge.is_some() { contestants.pop() } else { None };
        if let Some(BuiltBot { build, .. }) = &judge
            && let Some(why) = build.failure()
        {
            refuse!("the judge does not build: {why}\n{}", build.log.trim_end());
        }
        let mut known_good = builtin_program("random", &*self.executor);
        known_good.read = self.executor.readable(ProgramKind::Bot, known_good.read);
        Ok(Arena {
            driver: GameDriver::new(self.terms.clone(), judge.as_ref().map(|judge| judge.bot.clone())),
            terms: self.terms,
            options: self.options,
            executor: self.executor,
            held_out: builds.held_out,
            contestants,
            judge,
            framework: self.submissions.framework,
            stubs,
            layout: self.submissions.layout,
            layout_pattern: self.submissions.layout_pattern,
            skipped: self.submissions.skipped,
            pool,
            context: context.clone(),
            withheld: Vec::new(),
            known_good: Arc::new(known_good),
        })
    }

    fn built(&self, build: Build) -> Result<BuiltBot> {
        let submission = &build.submission;
        let files = BotFiles {
            program: build.program.clone(),
            known_good: build.known_good.clone(),
            causes: build.causes.clone(),
            // Without the sandbox, a bot can write to its own files.
            stamps: if self.terms.sandbox { build.stamps.clone() } else { build.stamps.allowing_changes() },
            folder: submission.folder(),
        };
        let who = build.contestant(&self.options.languages, 0);
        let mut bot = Bot::new(&who, submission.role, files, &self.terms, &*self.executor);
        bot.has_room_to_debug = self.options.debug && submission.role == Role::Contestant;
        if let Some(imports) = build.python_imports.as_ref().filter(|_| !self.options.cold) {
            bot.warm_up(imports, &*self.executor)?;
        }
        let bot = bot.without_data_files(&submission.leftovers);
        Ok(BuiltBot { bot: bot.with_profile(submission.profile), build, trial_hash: None })
    }

    fn warn_of_low_limits(&self, bots: &[BuiltBot], context: &Context) {
        let limits = bots.iter().map(|built| built.bot.run_limits(built.bot.limits.time_ms));
        let low: BTreeSet<String> =
            limits.flat_map(|limits| self.executor.shortfalls(ProgramKind::Bot, limits)).collect();
        if !low.is_empty() {
            context.warn(format!(
                "this machine cannot give the promised limits: {}. If a bot may have failed for that, the run stops",
                Vec::from_iter(low).join("; ")
            ));
        }
    }

    fn refuse_unfit_builtins(&self) -> Result<()> {
        let is_program =
            |it: &&Submission| matches!(it.recipe, Recipe::Builtin { .. }) && !it.recipe.is_random();
        if let Some(builtin) =
            self.submissions.contestants.iter().find(is_program).filter(|_| self.terms.protocol().starts_once)
        {
            refuse!(
                "{} is a builtin bot, and those do not stay alive, as the bots of this game must; enter builtin:random or a program of your own",
                builtin.name
            );
        }
        let Some(game) = self.terms.game.builtin() else { return Ok(()) };
        let plays = |bot: &&SampleBot| bot.plays(game) || bot.name == "random";
        for submission in &self.submissions.contestants {
            if let Recipe::Builtin { name } = &submission.recipe
                && !referee_bots::find(name).is_some_and(|bot| plays(&bot))
            {
                let fit = referee_bots::ALL.iter().filter(plays).map(|bot| bot.name);
                refuse!(
                    "builtin:{name} does not play {game}; change the game, or use one of {}",
                    text::list(fit)
                );
            }
        }
        Ok(())
    }

    /// Landlock can only allow, so a private folder under a readable one would be open to every bot.
    fn refuse_readable_secrets(&self, builds: &[Build], out: Option<&Path>) -> Result<()> {
        let grants: BTreeSet<PathBuf> = builds.iter().flat_map(|build| build.grants.clone()).collect();
        let readable = self.executor.readable(ProgramKind::Bot, grants.into_iter().collect());
        let origins = self.submissions.all().filter_map(|submission| submission.origin.as_deref());
        for private in origins.chain(out).chain([self.cache.root()]) {
            let real = files::resolve(private);
            if let Some(grant) = readable.iter().find(|grant| real.starts_with(grant)) {
                let private = private.display();
                let grant = grant.display();
                refuse!("{private} lies under {grant}, which bots or compilers may read; move it elsewhere");
            }
        }
        Ok(())
    }
}
