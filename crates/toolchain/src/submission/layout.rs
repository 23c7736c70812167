//! How each platform names the entries of its download.

use referee_record::LayoutKind;

use crate::pattern::Pattern;

/// One form of an entry's name. Its pattern may have these groups:
///
/// - `name` and `id`: whose it is;
/// - `file`: the name under which it was uploaded;
/// - `upload`: a number that grows with each upload;
/// - `attempt`: when the attempt that it belongs to was made;
/// - `late`: present if it came after the deadline.
struct NameForm {
    layout: LayoutKind,
    content: EntryContent,
    pattern: Pattern,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntryContent {
    Upload,
    /// What the student typed into the platform.
    OnlineText,
    /// What the platform or a teacher added.
    Paperwork,
}

const fn form(layout: LayoutKind, content: EntryContent, pattern: &'static str) -> NameForm {
    NameForm { layout, content, pattern: Pattern::new(pattern) }
}

/// The first form of a layout that fits is taken.
static FORMS: [NameForm; 8] = {
    use EntryContent::{OnlineText, Paperwork, Upload};
    use LayoutKind::{Blackboard, Canvas, Moodle};
    [
        // The students who are in no group hand in together, without an id.
        form(Moodle, Upload, r"^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_file(?:_(?<file>.+)?)?$"),
        form(Moodle, OnlineText, r"^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_onlinetext"),
        form(Moodle, Paperwork, r"^(?<name>.+?)(?:_(?<id>\d+))?_assign(?:submission|feedback)_"),
        // Under anonymous grading.
        form(
            Canvas,
            Upload,
            r"^(?<late>LATE_)?(?<name>(?<id>anon_[[:alnum:]]{5}))_(?<upload>\d+)_(?<file>.+)$",
        ),
        form(Canvas, Upload, r"^(?<name>.+?)(?<late>_LATE|_late)?_(?<id>\d+)_(?<upload>\d+)_(?<file>.+)$"),
        form(
            Canvas,
            OnlineText,
            r"^(?<name>.+?)(?:_LATE|_late)?_(?<id>\d+|[[:alnum:]]{5})_(?:text|link)\.html$",
        ),
        // The name starts with the assignment's title. The word "attempt" is in the site's language.
        form(Blackboard, Upload, r"^(?<name>.+?_.+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})_(?<file>.+)$"),
        form(Blackboard, Paperwork, r"^(?<name>.+?_.+?)_[^_]+_(?<attempt>\d{4}(?:-\d\d){5})\.txt$"),
    ]
};

/// The layouts that can be recognised, from the most telling names to the least.
pub const PLATFORMS: [LayoutKind; 3] = [LayoutKind::Moodle, LayoutKind::Blackboard, LayoutKind::Canvas];

/// What an entry's name says.
#[derive(Clone, Copy)]
pub struct PlatformName<'a> {
    pub content: EntryContent,
    pub name: &'a str,
    pub id: Option<&'a str>,
    pub file: Option<&'a str>,
    pub upload: u64,
    pub attempt: Option<&'a str>,
    pub is_late: bool,
}

pub fn parse(layout: LayoutKind, entry: &str) -> Option<PlatformName<'_>> {
    FORMS.iter().filter(|form| form.layout == layout).find_map(|form| {
        let found = form.pattern.find(entry)?;
        Some(PlatformName {
            content: form.content,
            name: found.group("name")?,
            id: found.group("id"),
            file: found.group("file"),
            upload: found.group("upload").and_then(|number| number.parse().ok()).unwrap_or(0),
            attempt: found.group("attempt"),
            is_late: found.group("late").is_some(),
        })
    })
}

/// Takes the assignment's title from Blackboard's names, which leaves the username as name and id. Both
/// may hold a `_`, so the title is the start of all the names, up to a `_`, that leaves most of the
/// `known` usernames, and else the longest.
pub fn remove_title(names: &mut [&mut PlatformName], known: &[String]) {
    let Some(first) = names.first().map(|first| first.name) else { return };
    let titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = titles.filter(|title| {
        names.iter().all(|other| other.name.strip_prefix(title).is_some_and(|rest| !rest.is_empty()))
    });
    let fits = |title: &&str| {
        names.iter().filter(|parsed| known.iter().any(|id| parsed.name[title.len()..] == **id)).count()
    };
    let title = shared.max_by_key(|title| (fits(title), title.len())).unwrap_or_default();
    // A newcomer may show that the title is shorter than it seemed. Who has a username keeps it.
    let length_for = |name: &str| {
        let is_claimed_once = |id: &&String| {
            let ending = format!("_{id}");
            name.ends_with(&ending)
                && names.iter().all(|other| other.name == name || !other.name.ends_with(&ending))
        };
        let own = known
            .iter()
            .find(|id| name[title.len()..] == **id)
            .or_else(|| known.iter().find(is_claimed_once));
        own.map_or(title.len(), |id| name.len() - id.len())
    };
    let lengths = Vec::from_iter(names.iter().map(|parsed| length_for(parsed.name)));
    for (parsed, length) in names.iter_mut().zip(lengths) {
        parsed.name = &parsed.name[length..];
        parsed.id = Some(parsed.name);
    }
}

/// A receipt starts with a line such as "Name: Ada Ash (aash)".
pub fn username_in_receipt(receipt: &str) -> Option<String> {
    Some(receipt.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?.1.into())
}

/// Canvas adds a number to a name that its owner has uploaded before: `game-2.cpp` was `game.cpp`.
pub fn without_copy_number(file: &str) -> String {
    static NUMBERED: Pattern =
        Pattern::new(r"^(?<stem>.+?)(?:-\d{1,3})+(?<ending>\.tar\.gz|\.[[:alpha:]]\w*)$");
    let parts = NUMBERED.find(file).and_then(|found| Some([found.group("stem")?, found.group("ending")?]));
    parts.map_or(file.into(), |parts| parts.concat())
}
