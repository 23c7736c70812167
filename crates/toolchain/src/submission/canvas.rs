//! What Canvas does to the names of students and of their files.

use super::intake::Intake;
use super::layout::PlatformName;
use crate::pattern::Pattern;

/// A shorter number is more likely part of a name than a user's id.
const DIGITS_OF_A_USUAL_ID: usize = 3;

/// `team_1_101_9001_game.py` is `game.py` of `team_1`, but could be `9001_game.py` of `team`, whose id is 1.
/// `first` is the reading with the shorter name. The roster decides, and else the length of that id.
pub fn likelier_reading<'a>(entry: &'a str, first: PlatformName<'a>, intake: &Intake) -> PlatformName<'a> {
    static NUMBERED_NAME: Pattern = Pattern::new(r"^(?<name>.+?_\d+)_(?<id>\d+)_(?<upload>\d+)_(?<file>.+)$");
    let second = NUMBERED_NAME.find(entry).filter(|_| !first.is_late).and_then(|found| {
        Some(PlatformName {
            name: found.group("name")?,
            id: found.group("id"),
            upload: found.group("upload")?.parse().ok()?,
            file: found.group("file"),
            ..first
        })
    });
    let first_id = first.id.unwrap_or_default();
    let Some(second) = second.filter(|second| second.name == format!("{}_{first_id}", first.name)) else {
        return first;
    };
    let support = |reading: &PlatformName| {
        let student = intake.student_with_id(reading.id?)?;
        Some(student.goes_by(reading.name))
    };
    let is_second = if support(&first) == support(&second) {
        first_id.len() < DIGITS_OF_A_USUAL_ID
    } else {
        support(&second) > support(&first)
    };
    if is_second { second } else { first }
}

/// Canvas adds a number or a UUID to a name that its owner has uploaded before. These are the names that a file may
/// have had, from the longest: `net-64-1.txt`, `net-64.txt` and `net.txt`.
pub fn former_names(file: &str) -> Vec<String> {
    static RENAMED: Pattern = Pattern::new(
        r"^(?<stem>.+?)-(?:\d{1,3}|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(?<ending>\.tar\.gz|\.7z|\.[[:alpha:]][\w+]*)$",
    );
    let shorter = |name: &String| {
        let found = RENAMED.find(name)?;
        Some([found.group("stem")?, found.group("ending")?].concat())
    };
    std::iter::successors(Some(file.to_owned()), shorter).collect()
}
