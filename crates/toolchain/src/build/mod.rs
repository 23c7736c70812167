//! From a submission to a program that can be started. Enter at [`Builder::build_all`].

mod attempt;
mod botzone;
mod cargo;
mod class_file;
mod compile;
mod compiler;
mod compiler_log;
mod debug;
mod disk;
mod fingerprints;
mod framework;
mod from_executable;
mod from_files;
mod from_jar;
mod from_source;
mod includes;
mod java;
mod known_good;
mod manifest_entry;
mod outcome;
mod python;
mod python_imports;
mod run_command;
mod runtime_memory;
mod search;
mod seeded_build;
mod seeded_start;
mod warm;
mod warnings;
mod working_copy;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;
use referee_common::{Context, Error, Result, text};
use referee_exec::{Executor, Program};
use referee_record::{BuildSettings, Recipe, Role, Skipped, Terms};

use crate::cache::Cache;
use crate::languages::{Languages, Placeholders, how_to_install};
use crate::submission::{Submission, Submissions};
use crate::tool::{Tool, ToolError, ToolFinder};
use crate::trust::Trust;
pub use debug::can_debug;
use framework::SharedClasses;
pub use outcome::Build;
use outcome::Builds;

/// The argument with which the referee's executable runs as a builtin bot, whose name follows it.
pub const BUILTIN_ARG: &str = "__builtin";

#[derive(Clone, Copy)]
pub struct BuildOptions<'a> {
    pub languages: &'a Languages,
    pub terms: &'a Terms,
    pub settings: BuildSettings,
    pub trust: Trust,
    /// The hashes of the submissions whose cached builds are not used. Identical submissions share a build.
    pub ignore_cache: &'a [String],
    /// Whether contestants get symbols and sanitizers, where [`can_debug`] holds.
    pub debug: bool,
}

pub struct Builder<'a> {
    languages: &'a Languages,
    terms: &'a Terms,
    settings: BuildSettings,
    ignore_cache: &'a [String],
    debug: bool,
    /// The cache keys of the builds that have been made without the cache.
    rebuilt: Mutex<BTreeSet<String>>,
    /// The known-good programs that have been built, by language and role.
    known_good: Mutex<BTreeMap<(String, Role), Program>>,
    /// The memory that each language's runtime takes by itself, as far as it is known.
    runtime_mib: Mutex<BTreeMap<String, u64>>,
    /// By the path of the framework's stub. It is set once the stubs are built.
    shared_classes: OnceLock<BTreeMap<PathBuf, SharedClasses>>,
    cache: &'a Cache,
    executor: &'a dyn Executor,
    context: &'a Context,
    tools: ToolFinder<'a>,
}

/// Why a submission has no program.
enum BuildError {
    /// The contestant's fault: a `build` forfeit.
    Forfeit(String),
    /// The compiler failed on the submission, and on a known-good program too, under a language row that
    /// the organizer has changed. Such a row may refuse an ordinary program on purpose, so this is a
    /// forfeit if the row builds somebody else's.
    Unproven {
        forfeit: String,
        known_good_failure: String,
    },
    /// The machine lacks something, so nobody plays. An unattended run holds the entry out instead.
    Missing(String),
    Failed(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> BuildError {
        BuildError::Failed(error)
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        options: BuildOptions<'a>,
        cache: &'a Cache,
        executor: &'a dyn Executor,
        context: &'a Context,
    ) -> Builder<'a> {
        let BuildOptions { languages, terms, settings, trust, ignore_cache, debug } = options;
        let tools = ToolFinder::new(trust, executor, cache, &context.cancel);
        Builder {
            languages,
            terms,
            settings,
            ignore_cache,
            debug,
            known_good: Mutex::default(),
            runtime_mib: Mutex::default(),
            shared_classes: OnceLock::new(),
            rebuilt: Mutex::default(),
            cache,
            executor,
            context,
            tools,
        }
    }

    /// Builds the contestants and then the judge, in parallel on the current thread pool.
    pub fn build_all(&self, submissions: &Submissions) -> Result<Builds> {
        let submissions_are_unattended = submissions.are_unattended;
        let submissions = Vec::from_iter(submissions.all());
        let stubs = self.build_stubs(&submissions)?;
        let progress = self.context.progress(submissions.len() as u64, "built");
        let build_one = |&submission: &&Submission| {
            let mut build = Build::new(submission);
            let outcome = self.build(submission, &mut build);
            let outcome = outcome.and_then(|program| Ok(self.with_seeded_start(program, &mut build)?));
            if submission.is_entry {
                build.fingerprints = fingerprints::of(&build, outcome.as_ref().ok());
            }
            progress.advance();
            (build, outcome)
        };
        let outcomes: Vec<_> = submissions.par_iter().with_max_len(1).map(build_one).collect();
        self.context.cancel.check()?;
        let working: BTreeSet<String> = outcomes
            .iter()
            .filter(|(_, outcome)| outcome.is_ok())
            .map(|(build, _)| build.language.clone())
            .collect();
        let mut missing: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        let mut all = Vec::new();
        let mut held_out = Vec::new();
        for (build, outcome) in outcomes {
            build.stamps.check()?;
            match outcome {
                Ok(program) => all.push(Build { program: Ok(program), ..build }),
                Err(BuildError::Forfeit(why)) => all.push(Build { program: Err(why), ..build }),
                Err(BuildError::Unproven { forfeit, .. }) if working.contains(&build.language) => {
                    all.push(Build { program: Err(forfeit), ..build });
                }
                Err(BuildError::Missing(what) | BuildError::Unproven { known_good_failure: what, .. })
                    if submissions_are_unattended && build.submission.is_entry =>
                {
                    held_out.push(Skipped { name: build.submission.name, reason: what, warning: true });
                }
                Err(BuildError::Missing(what) | BuildError::Unproven { known_good_failure: what, .. }) => {
                    missing.entry(what).or_default().insert(build.submission.name);
                }
                Err(BuildError::Failed(error)) => {
                    return Err(error.during("the build", &build.submission.name));
                }
            }
        }
        let lacks: Vec<String> =
            missing.iter().map(|(what, who)| format!("cannot build {}: {what}", text::list(who))).collect();
        if !lacks.is_empty() {
            return Err(Error::Machine(lacks.join("\n")));
        }
        for warning in warnings::warnings(&all) {
            self.context.warn(warning);
        }
        Ok(Builds { built: all, stubs, held_out })
    }

    fn build(&self, submission: &Submission, build: &mut Build) -> Result<Program, BuildError> {
        self.context.cancel.check()?;
        let folder = submission.folder().unwrap_or(Path::new(""));
        match &submission.recipe {
            Recipe::Unusable { reason } => Err(BuildError::Forfeit(reason.clone())),
            Recipe::Builtin { name } => {
                build.language = "builtin".into();
                build.source = format!("builtin:{name}");
                Ok(builtin_program(name, self.executor))
            }
            Recipe::Command { words, read } => {
                build.language = "command".into();
                build.source = words.join(" ").replace("{bot}/", "");
                build.grants.extend(read.iter().cloned());
                let mut argv = Placeholders::default().with("bot", folder).expand(words);
                let program = match words[0].strip_prefix("{bot}/") {
                    Some(file) => self.executable(submission, folder, file.as_ref(), build)?,
                    None => self.start(&words[0], "", build)?,
                };
                argv.splice(..1, program.argv);
                Ok(Program { argv, read: [program.read, read.clone()].concat(), ..program })
            }
            Recipe::Files => self.files(submission, build),
        }
    }

    fn tool(&self, command: &str, package: &str, build: &mut Build) -> Result<Arc<Tool>, BuildError> {
        let command = &self.languages.in_environment(command);
        let tool = self.tools.find(command).map_err(|error| match error {
            ToolError::Untrusted => BuildError::Failed(Error::Input(format!(
                "the results folder names the tool {command}, which is not among the system's own or does not run \
                 in the sandbox; if you trust the folder, add --trust"
            ))),
            ToolError::NotInstalled if package.is_empty() => BuildError::Missing(format!("{command} is not installed")),
            ToolError::NotInstalled => BuildError::Missing(format!("{command} is not installed; {}", how_to_install(package))),
            ToolError::Broken(why) => BuildError::Missing(format!("{command} does not work: {why}")),
        })?;
        build.grants.extend(tool.read.iter().cloned());
        build.tools.push(tool.clone());
        Ok(tool)
    }

    /// A program that starts this tool, with none of a language's arguments yet.
    fn start(&self, command: &str, package: &str, build: &mut Build) -> Result<Program, BuildError> {
        let tool = self.tool(command, package, build)?;
        let env = tool.env.iter().map(OsString::from).collect();
        let arguments = tool.arguments.iter().map(OsString::from);
        Ok(Program {
            argv: [tool.path.clone().into()].into_iter().chain(arguments).collect(),
            env,
            read: tool.read.clone(),
            ..Program::default()
        })
    }
}

/// A builtin bot runs as the referee's own executable, so it is there wherever the referee is.
pub fn builtin_program(name: &str, executor: &dyn Executor) -> Program {
    let this = executor.this_executable();
    Program {
        argv: vec![this.clone().into(), BUILTIN_ARG.into(), name.into()],
        read: vec![this],
        ..Program::default()
    }
}
