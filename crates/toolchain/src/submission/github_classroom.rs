//! A folder of GitHub Classroom's repositories. Each is named by the assignment, a `-`, and a user or a team.

use std::collections::BTreeMap;

use referee_common::{files, text};
use referee_record::LayoutKind;

use super::entry::Entry;
use super::layout::{EntryPattern, PlatformName};
use super::{Intake, IntakeOptions};

/// What `gh classroom clone` adds to the assignment's name for its folder.
const FOLDER_ENDING: &str = "-submissions";

fn hand_ins(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().filter(|entry| entry.is_hand_in()).collect()
}

/// What follows `start` in the names of those folders that have it.
fn owners<'a>(start: &str, hand_ins: &[&'a Entry]) -> Vec<&'a str> {
    let folders = hand_ins.iter().filter(|entry| entry.path.is_dir());
    folders.filter_map(|entry| entry.stem.strip_prefix(start)).filter(|owner| !owner.is_empty()).collect()
}

/// The starts, each up to a `-`, that most names share. A start comes after those that it extends.
fn shared_starts<'a>(hand_ins: &[&'a Entry]) -> Vec<&'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for entry in hand_ins {
        for (at, _) in entry.stem.match_indices('-') {
            *counts.entry(&entry.stem[..=at]).or_default() += 1;
        }
    }
    counts.retain(|start, count| 2 * *count > hand_ins.len() && !owners(start, hand_ins).is_empty());
    counts.into_keys().collect()
}

/// The shared start that their folder is named after.
fn start_in_folders_name<'a>(hand_ins: &[&'a Entry]) -> Option<&'a str> {
    let folder = files::resolve(hand_ins.first()?.path.parent()?);
    let assignment = format!("{}-", text::file_name(folder.file_name()?).strip_suffix(FOLDER_ENDING)?);
    shared_starts(hand_ins).into_iter().find(|start| *start == assignment)
}

/// Whether the entries are folders of one assignment. Their folder's name shows that, or else their being clones.
/// Names such as `team-1` and `team-2` are the organizer's own.
pub fn fits(entries: &[Entry]) -> bool {
    let all = hand_ins(entries);
    let clones = all.iter().filter(|entry| entry.path.join(".git").exists()).count();
    let are_clones = clones > 1 && 2 * clones > all.len();
    let start = start_in_folders_name(&all).or_else(|| shared_starts(&all).pop().filter(|_| are_clones));
    start.is_some_and(|start| owners(start, &all).iter().any(|owner| owner.parse::<u64>().is_err()))
}

/// That of the earlier run, or else one for the assignment's name. `None` if the entries share no such name.
pub fn pattern(entries: &[Entry], options: &IntakeOptions) -> Option<EntryPattern> {
    let earlier = options.earlier.filter(|earlier| earlier.layout == LayoutKind::GithubClassroom);
    if let Some(source) = earlier.and_then(|earlier| earlier.layout_pattern.as_ref()) {
        return EntryPattern::new(source).ok();
    }
    let all = hand_ins(entries);
    // The names of teams may start alike too.
    let fit_of = |start: &&str| {
        let owners = owners(start, &all);
        (owners.iter().filter(|owner| is_on_roster(owner, options.intake)).count(), owners.len())
    };
    let start = start_in_folders_name(&all).or_else(|| shared_starts(&all).into_iter().max_by_key(fit_of))?;
    EntryPattern::new(&format!("{}(?<id>.+)", regex::escape(start))).ok()
}

fn is_on_roster(word: &str, intake: &Intake) -> bool {
    intake.is_on_roster(word)
        || intake.roster.iter().any(|student| student.other_ids.iter().any(|id| id == word))
}

/// Classroom adds a number to a name that is taken. It is dropped if only the roster's name is left, and no other
/// repository has that.
pub fn without_added_number<'a>(
    parsed: PlatformName<'a>,
    others: &[&str],
    intake: &Intake,
) -> PlatformName<'a> {
    let without_number = |name: &'_ str| {
        let (start, number) = name.rsplit_once('-')?;
        number.parse::<u8>().is_ok().then(|| start.to_owned())
    };
    let Some(start) = without_number(parsed.name) else { return parsed };
    let namesakes =
        others.iter().filter(|other| **other == start || without_number(other).as_ref() == Some(&start));
    if is_on_roster(parsed.name, intake) || !is_on_roster(&start, intake) || namesakes.count() > 1 {
        return parsed;
    }
    let name = &parsed.name[..start.len()];
    PlatformName { name, id: Some(name), ..parsed }
}
