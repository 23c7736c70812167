//! The older form of Moodle's download for groups, which has a copy for each member: `Red-Ada Ash_1201_...`.

use std::collections::BTreeMap;

use referee_common::names::NormalName;
use referee_record::Member;

use super::Submission;
use super::intake::Intake;
use super::snapshot::Snapshot;
use super::spec::BotSource;

/// Makes one submission of each group's copies. The submissions of any other download stay as they are.
pub fn join_copies(submissions: Vec<Submission>, intake: &Intake) -> Vec<Submission> {
    if !submissions.iter().all(|submission| submission.name.contains('-') && submission.id.is_some()) {
        return submissions;
    }
    let hashes = Vec::from_iter(submissions.iter().map(hash_of));
    let has_teams = intake.roster.iter().any(|student| student.team.is_some());
    let dashes = if has_teams {
        dashes_by_roster(&submissions, intake)
    } else {
        dashes_by_files(&submissions, &hashes)
    };

    let mut all = Vec::new();
    // Copies that differ are not joined. They then have one name, which stops the run.
    let mut groups: BTreeMap<(String, Option<String>), Submission> = BTreeMap::new();
    for ((copy, dash), hash) in submissions.into_iter().zip(dashes).zip(hashes) {
        let Some(dash) = dash else {
            all.push(copy);
            continue;
        };
        let group_name = &copy.name[..dash];
        let member = Member { name: copy.name[dash + 1..].into(), id: copy.id.clone(), email: None };
        let group = groups.entry((group_name.into(), hash)).or_insert_with(|| Submission {
            name: group_name.into(),
            id: None,
            download_name: Some(group_name.into()),
            aliases: vec![group_name.into()],
            ..copy.clone()
        });
        group.aliases.extend(copy.aliases.iter().chain([&member.name]).cloned());
        group.submitters.push(member);
    }
    all.extend(groups.into_values());
    all
}

/// For each submission, where the dash between the group's name and the member's is.
fn dashes_by_roster(submissions: &[Submission], intake: &Intake) -> Vec<Option<usize>> {
    let dash_of = |submission: &Submission| {
        let team = NormalName::of(intake.student_with_id(submission.id.as_ref()?)?.team.as_ref()?);
        let dash =
            dashes_in(&submission.name).find(|&dash| NormalName::of(&submission.name[..dash]).is_same(&team));
        dash.filter(|_| !intake.is_on_roster(&submission.name))
    };
    submissions.iter().map(dash_of).collect()
}

/// The group's name is the shortest start that only submissions with the same files share. If no two share one, this
/// is not a download of copies.
fn dashes_by_files(submissions: &[Submission], hashes: &[Option<String>]) -> Vec<Option<usize>> {
    let mut by_start: BTreeMap<&str, Vec<&Option<String>>> = BTreeMap::new();
    for (submission, hash) in submissions.iter().zip(hashes) {
        for dash in dashes_in(&submission.name) {
            by_start.entry(&submission.name[..dash]).or_default().push(hash);
        }
    }
    by_start.retain(|_, hashes| hashes.iter().all(|hash| *hash == hashes[0]));
    let has_copies = by_start.values().any(|hashes| hashes.len() > 1);
    let dash_of = |submission: &Submission| {
        dashes_in(&submission.name)
            .find(|&dash| has_copies && by_start.contains_key(&submission.name[..dash]))
    };
    submissions.iter().map(dash_of).collect()
}

/// The dashes that a person's name may follow. In `Team-1` and `Team-A`, none does.
fn dashes_in(name: &str) -> impl Iterator<Item = usize> {
    let is_full_name = |rest: &str| rest.contains(' ') || !rest.is_ascii();
    name.match_indices('-')
        .map(|(dash, _)| dash)
        .filter(move |&dash| dash > 0 && is_full_name(&name[dash + 1..]))
}

/// `None` if it has no files that can be taken. Why not is reported when the submission is taken.
fn hash_of(submission: &Submission) -> Option<String> {
    let BotSource::Uploads(uploads) = &submission.source else { return None };
    let mut snapshot = Snapshot::leaving_out(crate::project::is_in_tool_folder);
    for upload in uploads {
        snapshot.add_path(&upload.path, &upload.inside).ok()?;
    }
    Some(snapshot.hash())
}
