//! The manifest of a run, with what has changed since an earlier run in the same folder.

use std::collections::BTreeSet;

use referee_common::Result;
use referee_exec::Isolation;
use referee_record::folder::FORMAT;
use referee_record::{
    BuildSettings, Contestant, Manifest, Rejudge, RejudgeReason, Rescoring, RescoringReason, Roster,
    ScheduleKind, Seed, Tiebreak,
};

use crate::arena::{Arena, BuiltBot, version};
use crate::config::Settings;
use crate::sheet::Sheet;

/// Who meets whom, and how often.
pub struct SchedulePlan {
    pub kind: ScheduleKind,
    pub rounds: u32,
    /// The most that this field can play.
    pub most_rounds: u32,
    pub tiebreaks: Vec<Tiebreak>,
}

/// The manifest of one round among the arena's bots.
pub fn new(name: &str, settings: &Settings, arena: &Arena) -> Result<Manifest> {
    let contestant = |built: &BuiltBot| version::contestant(built, 0, arena);
    let builds = arena.programs().map(|built| &built.build);
    let has_rust = builds.clone().any(|build| build.language == "rust");
    let toolchains =
        builds.filter_map(|build| Some((build.language.clone(), build.tools.first()?.version.clone())));
    let manifest = Manifest {
        format: FORMAT,
        name: name.into(),
        title: settings.judge_title(),
        referee: env!("CARGO_PKG_VERSION").into(),
        terms: arena.terms.clone(),
        rounds: 1,
        seed: settings.config.seed.clone().map(Seed).map_or_else(Seed::random, Ok)?,
        shard: settings.shard,
        landlock: match arena.executor.isolation() {
            Isolation::None | Isolation::NotOffered => None,
            Isolation::Landlock { version } => Some(version),
        },
        toolchains: toolchains.filter(|(_, version)| !version.is_empty()).collect(),
        languages: settings.languages.changes(),
        build: BuildSettings { cargo_cache: settings.build().cargo_cache && has_rust, ..settings.build() },
        layout: arena.layout,
        layout_pattern: arena.layout_pattern.clone(),
        framework: arena.framework.as_ref().map(|framework| framework.terms.clone()),
        python_environment: settings.languages.python_environment.clone(),
        problem: settings.config.problem.clone().map(|problem| problem.0),
        contestants: arena.contestants.iter().map(contestant).collect::<Result<_>>()?,
        skipped: arena.skipped.clone(),
        held_out: arena.held_out.clone(),
        rejudges: Vec::new(),
        rescorings: Vec::new(),
        roster: None,
        judge: arena.judge.as_ref().map(contestant).transpose()?,
        judge_revision: 0,
        overruled: Default::default(),
        schedule: ScheduleKind::RoundRobin,
        tiebreaks: Vec::new(),
        ratings: false,
        grading: None,
        former_salts: Default::default(),
        stated_rounds: Vec::new(),
        ignores_salts: false,
        older_rules: false,
        duel: None,
    };
    Ok(manifest.with_portable_names(None))
}

/// The manifest of a tournament's first run. It matches the roster's rows to the contestants.
pub fn of_tournament(
    name: &str,
    settings: &Settings,
    arena: &Arena,
    plan: SchedulePlan,
    sheet: Option<&Sheet>,
) -> Result<Manifest> {
    let SchedulePlan { kind: schedule, rounds, tiebreaks, .. } = plan;
    let mut manifest = Manifest {
        schedule,
        rounds,
        tiebreaks,
        ratings: settings.config.ratings,
        ..new(name, settings, arena)?
    };
    if let Some(sheet) = sheet {
        manifest.roster = Some(Roster { hash: sheet.hash(), students: sheet.match_students(&manifest)? });
    }
    Ok(manifest)
}

/// Makes the manifest of a first run go on from `earlier`. `rejudge` names the contestants whose games are to be played again.
/// If replays `were_shown`, a new or changed submission gets fresh seeds.
pub fn continued(
    new: Manifest,
    earlier: &Manifest,
    rejudge: &[String],
    were_shown: bool,
    arena: &Arena,
) -> Result<Manifest> {
    let mut manifest = Manifest {
        seed: earlier.seed.clone(),
        rejudges: earlier.rejudges.clone(),
        judge_revision: earlier.judge_revision,
        overruled: earlier.overruled.clone(),
        ..new
    };
    for (index, built) in arena.contestants.iter().enumerate() {
        let name = built.name();
        let first_version = manifest.contestants[index].clone();
        let with_rejudges_of = |manifest: &Manifest| match manifest.requested_rejudges(name) {
            0 => Ok(first_version.clone()),
            rejudges => version::contestant(built, rejudges, arena),
        };
        let is_being_rejudged = earlier
            .rejudges
            .iter()
            .any(|past| past.reason == RejudgeReason::Requested && past.name == name && !past.finished);
        let reason = match earlier.contestant(name) {
            None => Some(RejudgeReason::Added),
            Some(_) if rejudge.iter().any(|asked| asked == name) && !is_being_rejudged => {
                Some(RejudgeReason::Requested)
            }
            Some(before) if before.version != with_rejudges_of(earlier)?.version => {
                Some(RejudgeReason::Changed)
            }
            Some(_) => None,
        };
        manifest.rejudges.extend(reason.map(|reason| Rejudge::now(name, reason)));
        let stated = earlier.contestant(name).map(|before| before.stated.clone()).unwrap_or_default();
        manifest.contestants[index] = Contestant { stated, ..with_rejudges_of(&manifest)? };
    }
    if let (Some(judge), Some(before)) = (&mut manifest.judge, &earlier.judge) {
        judge.stated = before.stated.clone();
    }
    set_salts(&mut manifest, earlier, were_shown)?;
    for before in earlier.contestants.iter().filter(|before| arena.contestant(&before.name).is_none()) {
        manifest
            .rejudges
            .push(Rejudge { id: before.id.clone(), ..Rejudge::now(&before.name, RejudgeReason::Withdrawn) });
    }
    manifest.rescorings = [earlier.rescorings.clone(), rescorings(earlier, &manifest)].concat();
    Ok(manifest.with_portable_names(Some(earlier)))
}

/// Files that have played keep their salt. In a game of one player all must play the same deals, so all have one salt.
fn set_salts(manifest: &mut Manifest, earlier: &Manifest, were_shown: bool) -> Result<()> {
    let mut salts = earlier.former_salts.clone();
    salts.extend(earlier.contestants.iter().map(|who| (Manifest::submission_key(who), who.salt.clone())));
    for who in &mut manifest.contestants {
        who.salt = match salts.remove(&Manifest::submission_key(who)) {
            Some(salt) => salt,
            None if were_shown => Seed::random()?.0,
            None => String::new(),
        };
    }
    if were_shown {
        manifest.former_salts = salts;
    }
    let have_one_salt = manifest.contestants.windows(2).all(|two| two[0].salt == two[1].salt);
    if manifest.terms.game.players() == 1 && !have_one_salt {
        let Seed(salt) = Seed::random()?;
        for who in &mut manifest.contestants {
            who.salt = salt.clone();
        }
    }
    Ok(())
}

fn rescorings(earlier: &Manifest, now: &Manifest) -> Vec<Rescoring> {
    let people = |manifest: &Manifest| {
        let students = manifest.roster.iter().flat_map(|roster| &roster.students);
        BTreeSet::from_iter(students.map(|student| {
            (student.id.clone(), student.name.clone(), student.alias.clone(), student.team.clone())
        }))
    };
    let is_knockout = matches!(now.schedule, ScheduleKind::Knockout(_));
    let general = [
        (RescoringReason::Scoring, earlier.terms.scoring != now.terms.scoring),
        (RescoringReason::Tiebreaks, earlier.tiebreaks != now.tiebreaks),
        (RescoringReason::Grading, earlier.grading != now.grading),
        (
            RescoringReason::Bracket,
            is_knockout && (&earlier.schedule, earlier.rounds) != (&now.schedule, now.rounds),
        ),
        (RescoringReason::Rules, !earlier.stated_rounds.is_empty()),
        (RescoringReason::Roster, people(earlier) != people(now)),
    ];
    let changed = general.into_iter().filter(|&(_, has_changed)| has_changed);
    let mut found = Vec::from_iter(changed.map(|(reason, _)| Rescoring::now("", reason)));
    for who in &now.contestants {
        let Some(before) = earlier.contestant(&who.name) else { continue };
        let reason =
            match (before.disqualified.is_some(), who.disqualified.is_some(), before.house, who.house) {
                (false, true, ..) => RescoringReason::Disqualified,
                (true, false, ..) => RescoringReason::Reinstated,
                (.., false, true) => RescoringReason::NowHouse,
                (.., true, false) => RescoringReason::NoLongerHouse,
                _ => continue,
            };
        found.push(Rescoring::now(&who.name, reason));
    }
    found
}
