//! How each platform names the entries of its download.

use referee_record::LayoutKind;

use crate::pattern::Pattern;

/// One form of an entry's name. Its pattern may have these groups:
///
/// - `name` and `id`: whose it is;
/// - `file`: the name under which it was uploaded;
/// - `upload`: a number that grows with each upload;
/// - `attempt`: the time or the number of the attempt that it belongs to;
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
static FORMS: [NameForm; 10] = {
    use EntryContent::{OnlineText, Paperwork, Upload};
    use LayoutKind::{Autolab, Blackboard, Canvas, Gradescope, Moodle};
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
        form(Gradescope, Upload, r"^(?<name>submission_(?<upload>\d+))$"),
        form(Autolab, Upload, r"^(?<name>(?<id>[^@]+@[^@_]+\.[^@_]+))_(?<attempt>\d+)_(?<file>.+)$"),
    ]
};

/// The layouts that can be recognised, from the most telling names to the least.
pub const PLATFORMS: [LayoutKind; 5] = [
    LayoutKind::Moodle,
    LayoutKind::Blackboard,
    LayoutKind::Gradescope,
    LayoutKind::Autolab,
    LayoutKind::Canvas,
];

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
