//! How each platform names the entries of its download.

use referee_common::text;
use referee_record::LayoutKind;
use regex::Regex;

use crate::pattern::Pattern;

/// One form of an entry's name. Its pattern may have these groups:
///
/// - `name` and `id`: whose it is;
/// - `number_before` and `number_after`: a student number beside the name, which is the better id;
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
static FORMS: [NameForm; 11] = {
    use EntryContent::{OnlineText, Paperwork, Upload};
    use LayoutKind::{Autolab, Blackboard, Brightspace, Canvas, Gradescope, Moodle};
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
        // The first number is taken for the user's, unless a student number stands beside the name.
        form(
            Brightspace,
            Upload,
            concat!(
                r"^(?<id>\d+)-\d+ - (?:(?<number_before>[A-Za-z]?\d{4,})[ -]+)?(?<name>.+?)",
                r"(?:[ -]+\(?(?<number_after>[A-Za-z]?\d{5,})\)?)? - ",
                r"(?<attempt>(?:\w+\.? \d\d?|\d\d? \w+\.?),? \d{4} \d\d?[:_]?\d\d(?: [AP]M)?)(?: - (?<file>.+))?$",
            ),
        ),
    ]
};

/// The layouts that can be recognised, from the most telling names to the least.
pub const PLATFORMS: [LayoutKind; 6] = [
    LayoutKind::Moodle,
    LayoutKind::Brightspace,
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

impl<'a> PlatformName<'a> {
    /// `group` gives what each group of a pattern matched.
    fn of_groups(content: EntryContent, group: impl Fn(&str) -> Option<&'a str>) -> Option<PlatformName<'a>> {
        let id = group("number_before").or(group("number_after")).or(group("id"));
        Some(PlatformName {
            content,
            name: group("name").or(id)?,
            id,
            file: group("file"),
            upload: group("upload").and_then(|number| number.parse().ok()).unwrap_or(0),
            attempt: group("attempt"),
            is_late: group("late").is_some(),
        })
    }
}

pub fn parse(layout: LayoutKind, entry: &str) -> Option<PlatformName<'_>> {
    FORMS.iter().filter(|form| form.layout == layout).find_map(|form| {
        let found = form.pattern.find(entry)?;
        PlatformName::of_groups(form.content, |name| found.group(name))
    })
}

/// A form of names that is not among [`FORMS`], such as the organizer's own. It must match a whole name.
#[derive(Clone)]
pub struct EntryPattern {
    pub source: String,
    regex: Regex,
}

impl EntryPattern {
    const GROUPS: [&str; 5] = ["name", "id", "file", "attempt", "late"];

    /// The error is in words for the organizer.
    pub fn new(source: &str) -> Result<EntryPattern, String> {
        let compile = |source: &str| Regex::new(source).map_err(|error| error.to_string());
        let as_written = compile(source)?;
        let groups = Vec::from_iter(as_written.capture_names().flatten());
        if let Some(unknown) = groups.iter().find(|group| !EntryPattern::GROUPS.contains(group)) {
            return Err(format!(
                "it has the group {unknown:?}; the groups are {}",
                text::list(EntryPattern::GROUPS)
            ));
        } else if !groups.contains(&"name") && !groups.contains(&"id") {
            return Err(r"it needs a group `name` or `id`, as in '(?<id>\d+)-(?<name>.+)'".into());
        }
        Ok(EntryPattern { source: source.into(), regex: compile(&format!("^(?:{source})$"))? })
    }

    /// A file's ending is no part of a student's name, so only a pattern with the group `file` gets it first.
    pub fn parse<'a>(&self, stem: &'a str, file_name: &'a str) -> Option<PlatformName<'a>> {
        let has_file = self.regex.capture_names().flatten().any(|group| group == "file");
        let spellings = if has_file { [file_name, stem] } else { [stem, file_name] };
        let found = spellings.into_iter().find_map(|spelling| self.regex.captures(spelling))?;
        let group = |name: &str| Some(found.name(name)?.as_str().trim()).filter(|text| !text.is_empty());
        PlatformName::of_groups(EntryContent::Upload, group)
    }
}
