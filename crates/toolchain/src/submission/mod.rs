//! Who plays: the entries of a contest folder and the bots that were named, each copied into the cache.

mod archive;
mod command;
mod contest;
pub mod kept;
mod snapshot;
mod spec;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{Context, Result, files, refuse, text};
use referee_record::{Contestant, IoMode, Recipe, Role, Skipped};

pub use spec::{BotSource, BotSpec, Intake};

use crate::cache::{Cache, CachedFolder};
use crate::languages::Languages;
use crate::trust;
use snapshot::{IntakeError, Snapshot};

/// One contestant or the judge, before building.
#[derive(Clone, Debug)]
pub struct Submission {
    pub name: String,
    pub role: Role,
    pub recipe: Recipe,
    /// The hash of the files' names and contents.
    pub hash: String,
    /// The cache's copy of the files.
    pub(crate) copy: Option<CachedFolder>,
    /// Where it was handed in, which no bot may read.
    pub origin: Option<PathBuf>,
    pub io: Option<IoMode>,
    /// Whether it uses Botzone's simple form.
    pub simple: bool,
    /// Which files were left out, and why.
    pub notes: Vec<String>,
}

impl Submission {
    fn take(
        name: String,
        role: Role,
        spec: &BotSpec,
        languages: &Languages,
        cache: &Cache,
    ) -> Result<Submission> {
        let mut origin = None;
        let (recipe, snapshot) = match &spec.source {
            BotSource::Builtin(bot) => (Recipe::Builtin { name: bot.name.into() }, None),
            BotSource::Link => {
                (Recipe::Unusable { reason: "it is a link, and links are not followed".into() }, None)
            }
            BotSource::Command { base, words, read } => {
                let (recipe, snapshot) = command::take(&name, base, words, read)?;
                (recipe, Some(snapshot))
            }
            BotSource::Path(path) => {
                origin = Some(files::resolve(path));
                match Snapshot::of_path(path).and_then(|snapshot| archive::unzip(snapshot, languages)) {
                    Ok(snapshot) => (Recipe::Files, Some(snapshot.unwrapped())),
                    Err(IntakeError::Unusable(reason)) => (Recipe::Unusable { reason }, None),
                    Err(IntakeError::Failed(error)) => return Err(error),
                }
            }
        };
        let hash = snapshot.as_ref().unwrap_or(&Snapshot::default()).hash();
        let copy = snapshot.as_ref().map(|snapshot| copy_to_cache(snapshot, &hash, cache)).transpose()?;
        let notes = snapshot.map(|snapshot| snapshot.notes).unwrap_or_default();
        Ok(Submission { name, role, recipe, hash, copy, origin, io: spec.io, simple: false, notes })
    }

    /// A submission of one file, which is our own.
    pub(crate) fn of_file(name: &Path, content: &str, role: Role, cache: &Cache) -> Result<Submission> {
        let snapshot = Snapshot::of_files([(name.into(), content.into())]);
        let hash = snapshot.hash();
        Ok(Submission {
            name: text::file_name(name),
            role,
            recipe: Recipe::Files,
            copy: Some(copy_to_cache(&snapshot, &hash, cache)?),
            hash,
            origin: None,
            io: None,
            simple: false,
            notes: Vec::new(),
        })
    }

    /// The cache's copy of its files, if it has any.
    pub fn folder(&self) -> Option<&Path> {
        self.copy.as_ref().map(|copy| copy.path.as_path())
    }

    /// Fails if that copy has been deleted or changed.
    pub(crate) fn check_files(&self) -> Result<()> {
        self.copy.as_ref().map_or(Ok(()), |copy| copy.stamps.check())
    }

    /// The submission again, from the copy that a results folder keeps.
    pub fn from_results(who: &Contestant, role: Role, results: &Path, cache: &Cache) -> Result<Submission> {
        trust::check_recipe(&who.name, &who.recipe)?;
        let snapshot = kept::read(who, results)?;
        Ok(Submission {
            name: who.name.clone(),
            role,
            recipe: who.recipe.clone(),
            hash: who.hash.clone(),
            copy: snapshot.map(|snapshot| copy_to_cache(&snapshot, &who.hash, cache)).transpose()?,
            origin: None,
            io: who.io,
            simple: who.simple,
            notes: Vec::new(),
        })
    }
}

fn copy_to_cache(snapshot: &Snapshot, hash: &str, cache: &Cache) -> Result<CachedFolder> {
    cache.folder("submissions", hash, |folder| snapshot.write(folder))
}

/// All that one tournament has taken in.
pub struct Submissions {
    /// Sorted by name.
    pub contestants: Vec<Submission>,
    pub judge: Option<Submission>,
    pub skipped: Vec<Skipped>,
}

impl Submissions {
    /// `out` is the results folder, which is never taken for a contestant.
    pub fn take(
        intake: &Intake,
        languages: &Languages,
        out: Option<&Path>,
        cache: &Cache,
        context: &Context,
    ) -> Result<Submissions> {
        let reserved: Vec<&Path> = out.into_iter().chain([cache.root()]).collect();
        let mut listing = match &intake.folder {
            Some(folder) => contest::list(folder, intake, languages, &reserved, context)?,
            None => contest::ContestListing::default(),
        };
        listing.bots.extend(intake.bots.iter().cloned());
        let named = by_name(&listing.bots)?;
        if let Some(unknown) = intake.simple_bots.iter().find(|name| !named.contains_key(*name)) {
            refuse!(
                "simple_bots names {unknown:?}, who is not among the contestants: {}",
                text::list(named.keys())
            );
        }
        let take = |name: String, role, spec: &BotSpec| -> Result<Submission> {
            context.cancel.check()?;
            let simple = intake.simple_bots.contains(&name);
            Ok(Submission { simple, ..Submission::take(name, role, spec, languages, cache)? })
        };
        let judge = intake.judge.as_ref().map(|path| {
            let spec = BotSpec { name: None, source: BotSource::Path(path.clone()), io: Some(IoMode::Stdio) };
            take(spec.default_name(0), Role::Judge, &spec)
        });
        let contestants = named.into_iter().map(|(name, spec)| take(name, Role::Contestant, spec));
        Ok(Submissions {
            contestants: contestants.collect::<Result<_>>()?,
            judge: judge.transpose()?,
            skipped: listing.skipped,
        })
    }

    /// The contestants, then the judge.
    pub fn all(&self) -> impl Iterator<Item = &Submission> {
        self.contestants.iter().chain(&self.judge)
    }

    /// Whether nobody else's code is among them.
    pub fn are_all_builtin(&self) -> bool {
        self.all().all(|submission| matches!(submission.recipe, Recipe::Builtin { .. }))
    }
}

fn by_name(specs: &[BotSpec]) -> Result<BTreeMap<String, &BotSpec>> {
    let mut named = BTreeMap::new();
    for (name, spec) in spec::names(specs).into_iter().zip(specs) {
        if let Some(other) = named.insert(name.clone(), spec) {
            refuse!(
                "{} and {} would both be the contestant {name:?}; remove one, or rename it \
                 (NAME=BOT on the command line, [names] in a tournament file)",
                other.source,
                spec.source
            );
        }
    }
    Ok(named)
}
