//! What has become of the entries of a contest.

use referee_record::{LayoutKind, Skipped};

use super::entrant::Entrant;
use super::entry::Entry;

#[derive(Default)]
pub struct ContestListing {
    pub layout: LayoutKind,
    pub entrants: Vec<Entrant>,
    pub skipped: Vec<Skipped>,
}

impl ContestListing {
    pub fn skip(&mut self, entry: &Entry, reason: &str, warning: bool) {
        self.skipped.push(Skipped { name: entry.file_name.clone(), reason: reason.into(), warning });
    }
}
