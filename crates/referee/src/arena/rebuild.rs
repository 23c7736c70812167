//! An arena from the submissions that a results folder keeps.

use std::path::PathBuf;

use referee_common::{Context, Error, Result, text};
use referee_record::{Contestant, GameRecord, Manifest, MessageForm, PythonStart, Results, Role, Terms};
use referee_toolchain::{
    BotSpec, Cache, Framework, Intake, Languages, Submission, Submissions, Trust, withhold_reads,
};

use super::{Arena, ArenaSetup, ProgramOptions, platform};
use crate::config::usual_jobs;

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

impl Arena {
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
        let mut programs = ProgramOptions {
            languages: Languages::of(&manifest)?,
            build: manifest.build,
            cold: was_cold(&manifest, options.game),
            debug: options.debug,
        };
        programs.build.cargo_cache |= options.replacement.is_some() && trust == Trust::Full;
        let is_needed = manifest.contestants.iter().any(|who| who.uses_framework);
        let framework = manifest.framework.as_ref().filter(|_| is_needed);
        let framework =
            framework.map(|terms| Framework::from_results(terms, &results.folder, &cache)).transpose()?;
        let own_files =
            |who: &Contestant, role| match options.replacement.filter(|_| role == Role::Contestant) {
                None => Submission::from_results(who, role, &results.folder, &cache),
                Some(spec) => {
                    let bots = vec![BotSpec { io: who.io, settings: who.settings.clone(), ..spec.clone() }];
                    let intake = Intake { bots, ..Intake::default() };
                    let mut submission =
                        programs.take_submissions(&intake, None, &cache, context)?.contestants.remove(0);
                    if who.profile.form.is_simple() {
                        submission.profile.form = MessageForm::Simple;
                    }
                    Ok(submission)
                }
            };
        let kept = |who: &Contestant, role| {
            let mut submission = own_files(who, role)?;
            if let Some(framework) = framework.as_ref().filter(|_| who.uses_framework) {
                framework.lay_over(&mut submission, &programs.languages, &cache)?;
            }
            Ok(submission)
        };
        let submissions = Submissions {
            contestants: manifest
                .contestants
                .iter()
                .map(|who| kept(who, Role::Contestant))
                .collect::<Result<_>>()?,
            judge: manifest.judge.as_ref().map(|judge| kept(judge, Role::Judge)).transpose()?,
            framework: framework.clone(),
            ..Submissions::default()
        };
        let withheld = if submissions.are_all_builtin() { Vec::new() } else { withheld };
        let is_trusted = options.replacement.is_some() && submissions.judge.is_none();
        let allowed = platform::AllowUnsandboxed { no_sandbox: permissions.no_sandbox, is_trusted };
        let executor = platform::executor(&submissions, allowed, context)?;
        let terms = Terms { sandbox: executor.isolation().is_sandboxed(), ..manifest.terms.clone() };
        let setup = ArenaSetup {
            submissions,
            cache,
            executor,
            terms,
            options: programs,
            jobs: usual_jobs(),
            trust,
            ignore_cache: Vec::new(),
        };
        match setup.build(Some(&results.folder), context) {
            Ok(arena) if options.replacement.is_some() => Arena { withheld, ..arena }.after_trials(None),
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
