//! The manifest of a run, with what has changed since an earlier run in the same folder.

use referee_common::Result;
use referee_exec::Isolation;
use referee_record::folder::FORMAT;
use referee_record::{BuildSettings, Manifest, Rejudge, RejudgeReason, Seed};

use crate::arena::{Arena, BuiltBot};
use crate::config::Settings;

/// The manifest of a first run.
pub fn new(name: &str, settings: &Settings, arena: &Arena) -> Result<Manifest> {
    let contestant = |built: &BuiltBot| built.build.contestant(&settings.languages, 0);
    let builds = arena.contestants.iter().chain(&arena.judge).map(|built| &built.build);
    let has_rust = builds.clone().any(|build| build.language == "rust");
    let toolchains =
        builds.filter_map(|build| Some((build.language.clone(), build.tools.first()?.version.clone())));
    let manifest = Manifest {
        format: FORMAT,
        name: name.into(),
        title: settings.judge_title(),
        referee: env!("CARGO_PKG_VERSION").into(),
        terms: arena.terms.clone(),
        rounds: settings.rounds.unwrap_or(1),
        seed: settings.seed.clone().map(Seed).map_or_else(Seed::random, Ok)?,
        shard: settings.shard,
        landlock: match arena.executor.isolation() {
            Isolation::None => None,
            Isolation::Landlock { version } => Some(version),
        },
        toolchains: toolchains.filter(|(_, version)| !version.is_empty()).collect(),
        languages: settings.languages.changes(),
        build: BuildSettings { cargo_cache: settings.build.cargo_cache && has_rust, ..settings.build },
        layout: arena.layout,
        problem: settings.intake.problem.clone(),
        contestants: arena.contestants.iter().map(contestant).collect(),
        skipped: arena.skipped.clone(),
        rejudges: Vec::new(),
        judge: arena.judge.as_ref().map(contestant),
        judge_revision: 0,
        overruled: Default::default(),
        schedule: settings.schedule(),
    };
    Ok(Manifest { format: manifest.lowest_format(), ..manifest })
}

/// Makes a [`new`] manifest go on from `earlier`. `rejudge` names the contestants whose games are to be played again.
pub fn continued(
    new: Manifest,
    earlier: &Manifest,
    rejudge: &[String],
    settings: &Settings,
    arena: &Arena,
) -> Manifest {
    let mut manifest = Manifest {
        rounds: settings.rounds.unwrap_or(earlier.rounds),
        seed: earlier.seed.clone(),
        rejudges: earlier.rejudges.clone(),
        judge_revision: earlier.judge_revision,
        overruled: earlier.overruled.clone(),
        ..new
    };
    for (index, built) in arena.contestants.iter().enumerate() {
        let name = built.name();
        let with_rejudges_of = |manifest: &Manifest| {
            built.build.contestant(&settings.languages, manifest.requested_rejudges(name))
        };
        let is_being_rejudged = earlier
            .rejudges
            .iter()
            .any(|past| past.reason == RejudgeReason::Requested && past.name == name && !past.finished);
        let reason = match earlier.index_of(name).map(|index| &earlier.contestants[index]) {
            None => Some(RejudgeReason::Added),
            Some(_) if rejudge.iter().any(|asked| asked == name) && !is_being_rejudged => {
                Some(RejudgeReason::Requested)
            }
            Some(before) if before.version != with_rejudges_of(earlier).version => {
                Some(RejudgeReason::Changed)
            }
            Some(_) => None,
        };
        manifest.rejudges.extend(reason.map(|reason| Rejudge::now(name, reason)));
        manifest.contestants[index] = with_rejudges_of(&manifest);
    }
    for before in earlier.contestants.iter().filter(|before| arena.contestant(&before.name).is_none()) {
        manifest.rejudges.push(Rejudge::now(&before.name, RejudgeReason::Withdrawn));
    }
    manifest
}
