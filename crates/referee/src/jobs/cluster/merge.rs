//! Joining shards into an ordinary results folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::folder::FORMAT;
use referee_record::{GameSummary, Journal, Manifest, Results, ResultsLock, journal};
use referee_toolchain::kept;

use crate::jobs::output::{RunOutcome, finish_run};

/// Merging again into the same folder adds what is new.
pub fn merge(folder: &Path, shards: &[PathBuf], context: &Context) -> Result<RunOutcome> {
    let manifests = shards.iter().map(|shard| Manifest::read(shard)).collect::<Result<Vec<_>>>()?;
    let count = |manifest: &Manifest| manifest.shard.map(|shard| shard.count);
    for (shard, manifest) in shards.iter().zip(&manifests) {
        if count(manifest).is_none() {
            refuse!("{} is not a shard; name the folders that `referee run --shard` wrote", shard.display());
        } else if count(manifest) != count(&manifests[0]) {
            refuse!(
                "{} and {} are shards of different counts; run each with the same N",
                shards[0].display(),
                shard.display()
            );
        }
        refuse_other_tournament((&shards[0], &manifests[0]), (shard, manifest))?;
    }
    let mut lock = ResultsLock::take(folder)?;
    if let Some(earlier) = &lock.earlier {
        if earlier.shard.is_some() {
            refuse!("{} is a shard itself; the first folder is the new one to merge into", folder.display());
        }
        refuse_other_tournament((folder, earlier), (&shards[0], &manifests[0]))?;
    }
    let whole = Manifest {
        format: FORMAT,
        shard: None,
        overruled: Default::default(),
        judge_revision: 0,
        ..manifests[0].clone()
    };
    let mut results = Results::with_manifest(folder, lock.earlier.clone().unwrap_or(whole), &context.cancel)?;
    lock.journal.resume_at(results.journal_length)?;
    results.manifest.write(folder)?;
    copy_submissions(&results, &shards[0])?;
    for (shard, manifest) in shards.iter().zip(&manifests) {
        append_games(&mut results, &lock.journal, shard, manifest, &|| context.cancel.check())?;
    }
    let present: BTreeSet<u32> =
        manifests.iter().filter_map(|manifest| Some(manifest.shard?.index)).collect();
    let count = count(&manifests[0]).unwrap_or(0);
    let missing = text::list(
        (1..=count).filter(|index| !present.contains(index)).map(|index| format!("{index}/{count}")),
    );
    let outcome = finish_run(results, None, context)?;
    if !outcome.standings.complete {
        let cause = if missing.is_empty() {
            "some shards are not finished".into()
        } else {
            format!("these shards are missing: {missing}")
        };
        context.warn(format!(
            "{cause}; merge again later, or play the rest with `referee run ... --out {}`",
            text::shell_word(folder)
        ));
    }
    Ok(outcome)
}

fn refuse_other_tournament((there, a): (&Path, &Manifest), (here, b): (&Path, &Manifest)) -> Result<()> {
    let mut differences = a.terms.differences(&b.terms);
    differences.extend((a.schedule != b.schedule).then(|| "the schedule differs".into()));
    differences.extend((a.tiebreaks != b.tiebreaks).then(|| "the tiebreaks differ".into()));
    differences.extend((a.grading != b.grading).then(|| "[grading] differs".into()));
    differences.extend((a.seed != b.seed).then(|| "the seed differs".into()));
    differences.extend(
        (a.rounds != b.rounds).then(|| format!("rounds is {} there and {} here", a.rounds, b.rounds)),
    );
    let people = |manifest: &Manifest| {
        let each = manifest.contestants.iter().filter(|who| who.house || who.disqualified.is_some());
        let students = manifest.roster.as_ref().map(|roster| roster.students.clone());
        (Vec::from_iter(each.map(|who| (who.name.clone(), who.disqualified.clone()))), students)
    };
    differences
        .extend((people(a) != people(b)).then(|| "the roster, [house] or [disqualified] differs".into()));
    let versions = |manifest: &Manifest| -> BTreeSet<(String, String)> {
        manifest
            .contestants
            .iter()
            .chain(&manifest.judge)
            .map(|who| (who.name.clone(), format!("{} {}", who.version, who.salt)))
            .collect()
    };
    let differing: BTreeSet<String> =
        (&versions(a) ^ &versions(b)).into_iter().map(|(name, _)| name).collect();
    let (uneven, differing): (Vec<_>, Vec<_>) =
        differing.iter().partition(|name| a.requested_rejudges(name) != b.requested_rejudges(name));
    differences.extend(
        (!differing.is_empty()).then(|| format!("the submissions of {} differ", text::list(&differing))),
    );
    differences.extend(uneven.iter().map(|name| format!("only one of them had `--rejudge {name}`")));
    if !differences.is_empty() {
        refuse!(
            "{} (there) and {} (here) are not of one tournament: {}. Run every shard from the same files and flags, and after a change merge into a new folder",
            there.display(),
            here.display(),
            differences.join("; ")
        );
    }
    Ok(())
}

fn copy_submissions(results: &Results, shard: &Path) -> Result<()> {
    if let Some(framework) = &results.manifest.framework {
        kept::copy(framework.into(), shard, &results.folder)?;
    }
    for who in results.manifest.contestants.iter().chain(&results.manifest.judge) {
        kept::copy(who.into(), shard, &results.folder)?;
        if let Some(log) = who.read_log(shard) {
            let path = who.log_in(&results.folder);
            files::write(&path, log).map_err(Error::machine_io("write", &path))?;
        }
    }
    Ok(())
}

/// Appends the games of `shard` that `results` lacks, except those that the manifest `current` supersedes.
/// It stops early when `check_cancelled` fails.
pub fn append_games(
    results: &mut Results,
    into: &Journal,
    shard: &Path,
    current: &Manifest,
    check_cancelled: &dyn Fn() -> Result<()>,
) -> Result<()> {
    let mut added = Vec::new();
    let mut seen = BTreeSet::new();
    let read = journal::read(shard, |_, mut game| {
        let Some(mut new) = GameSummary::new(current, 0, &game) else { return Ok(()) };
        let known = results.index.summaries_of(new.match_key).iter().any(|old| old.game == new.game);
        if !known && seen.insert((new.match_key, new.game)) {
            game.judge_revision = results.manifest.judge_revision;
            new.offset = into.append(&game)?;
            added.push(new);
            results.cpus.extend(game.host.map(|host| (host.cpu, host.name)));
        }
        check_cancelled()
    });
    results.add_games(added);
    read.and(into.sync())
}
