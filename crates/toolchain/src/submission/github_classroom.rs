//! A folder of GitHub Classroom's repositories. Each is named by the assignment, a `-`, and a user or a team.

use referee_common::{files, text};
use referee_record::LayoutKind;

use super::entry::Entry;
use super::layout::{EntryPattern, PlatformName};
use super::{Intake, IntakeOptions};

/// What `gh classroom clone` adds to the assignment's name for its folder.
const FOLDER_ENDING: &str = "-submissions";

fn repositories(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().filter(|entry| entry.is_hand_in()).collect()
}

/// The starts that all their names share, each up to a `-`, from the shortest.
fn shared_starts<'a>(repositories: &[&'a Entry]) -> Vec<&'a str> {
    let Some(first) = repositories.first() else { return Vec::new() };
    let starts = first.stem.match_indices('-').map(|(at, _)| &first.stem[..=at]);
    let is_shared =
        |start: &&str| repositories.iter().all(|it| it.stem.starts_with(start) && it.stem != *start);
    starts.filter(is_shared).collect()
}

/// The shared start that their folder is named after.
fn start_in_folders_name<'a>(repositories: &[&'a Entry]) -> Option<&'a str> {
    let folder = files::resolve(repositories.first()?.path.parent()?);
    let assignment = format!("{}-", text::file_name(folder.file_name()?).strip_suffix(FOLDER_ENDING)?);
    shared_starts(repositories).into_iter().find(|start| *start == assignment)
}

/// Whether all entries are folders of one assignment. Their folder's name shows that, or else their being clones.
pub fn fits(entries: &[Entry]) -> bool {
    let all = repositories(entries);
    let are_clones = all.len() > 1 && all.iter().all(|entry| entry.path.join(".git").exists());
    all.iter().all(|entry| entry.path.is_dir())
        && (start_in_folders_name(&all).is_some() || (are_clones && !shared_starts(&all).is_empty()))
}

/// That of the earlier run, or else one for the assignment's name. `None` if the entries share no such name.
pub fn pattern(entries: &[Entry], options: &IntakeOptions) -> Option<EntryPattern> {
    let earlier = options.earlier.filter(|earlier| earlier.layout == LayoutKind::GithubClassroom);
    if let Some(source) = earlier.and_then(|earlier| earlier.layout_pattern.as_ref()) {
        return EntryPattern::new(source).ok();
    }
    let all = repositories(entries);
    // The names of all teams may start alike too.
    let known =
        |start: &&str| all.iter().filter(|it| is_on_roster(&it.stem[start.len()..], options.intake)).count();
    let start = start_in_folders_name(&all).or_else(|| shared_starts(&all).into_iter().max_by_key(known))?;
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
