//! What has become of the entries of a contest.

use referee_record::{LayoutKind, Skipped};

use super::Submission;
use super::entry::Entry;

#[derive(Default)]
pub struct ContestListing {
    pub layout: LayoutKind,
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
}

impl ContestListing {
    pub fn skip(&mut self, entry: &Entry, reason: &str, warning: bool) {
        self.skipped.push(Skipped { name: entry.file_name.clone(), reason: reason.into(), warning });
    }
}
