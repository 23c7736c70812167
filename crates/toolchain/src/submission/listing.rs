//! What has become of the entries of a contest.

use referee_record::{LayoutKind, Skipped};

use super::Submission;
use super::entry::Entry;
use super::layout::{self, EntryPattern, PlatformName};

#[derive(Default)]
pub struct ContestListing {
    pub layout: LayoutKind,
    /// In a layout that has no forms of its own.
    pub pattern: Option<EntryPattern>,
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
}

impl ContestListing {
    /// `None` if the entry's name does not fit the layout.
    pub fn parse<'a>(&self, entry: &'a Entry) -> Option<PlatformName<'a>> {
        match &self.pattern {
            Some(pattern) => pattern.parse(&entry.stem, &entry.file_name),
            None => layout::parse(self.layout, &entry.layout_name),
        }
    }

    pub fn skip(&mut self, entry: &Entry, reason: &str, warning: bool) {
        self.skipped.push(Skipped { name: entry.file_name.clone(), reason: reason.into(), warning });
    }
}
