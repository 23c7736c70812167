//! For whom a report is written, and by which names they know the contestants.

use std::collections::BTreeSet;

use referee_common::{Result, refuse};
use referee_record::{Contestant, Manifest, RejudgeReason, Student};

use super::identities::Identities;

/// A run of this many digits in a name is taken for a student's number.
const DIGITS_OF_AN_ID: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Organizer,
    Public,
    /// The manifest's contestant with this index.
    Contestant(usize),
}

pub struct Edition<'a> {
    pub manifest: &'a Manifest,
    pub audience: Audience,
    /// As they are shown, in the manifest's order.
    pub names: Vec<String>,
    /// The names and ids that this audience must not see.
    pub(super) private: Identities,
}

/// Whether showing its name would show an id.
pub fn name_holds_id(manifest: &Manifest, who: &Contestant) -> bool {
    let has_number =
        who.name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= DIGITS_OF_AN_ID);
    !who.house && (has_number || manifest.ids(who).any(|id| who.name.contains(id)))
}

/// The roster's alias, or else a code that follows from the seed. A house bot keeps its name.
pub(super) fn alias_of(manifest: &Manifest, who: &Contestant) -> String {
    match manifest.students_of(&who.name).find_map(|student| student.alias.clone()) {
        _ if who.house => who.name.clone(),
        Some(alias) => alias,
        None => format!("Player {:08X}", manifest.seed.for_alias(&who.name) as u32),
    }
}

/// In the manifest's order.
pub fn aliases(manifest: &Manifest) -> Result<Vec<String>> {
    let alias = |who| alias_of(manifest, who);
    let aliases = Vec::from_iter(manifest.contestants.iter().map(alias));
    let mut seen = BTreeSet::new();
    match aliases.iter().find(|&alias| !seen.insert(alias)) {
        Some(twice) => {
            refuse!("two bots would both be shown as {twice:?}; give one another alias on the roster")
        }
        None => Ok(aliases),
    }
}

fn other_ids(student: &Student) -> impl Iterator<Item = &str> {
    student.other_ids.iter().map(String::as_str)
}

impl Edition<'_> {
    pub fn new(manifest: &Manifest, audience: Audience, names: Vec<String>) -> Edition<'_> {
        let mut private = Vec::new();
        for (index, who) in manifest.contestants.iter().enumerate() {
            if [Audience::Organizer, Audience::Contestant(index)].contains(&audience) {
                continue;
            }
            private.extend(manifest.students_of(&who.name).flat_map(other_ids));
            if names[index] == who.name {
                private.extend(manifest.ids(who));
            } else {
                private.extend(manifest.identifiers(who));
            }
        }
        if audience != Audience::Organizer {
            private.extend(manifest.absent().flat_map(|student| [&*student.id, &*student.name]));
            private.extend(manifest.absent().flat_map(other_ids));
            let withdrawn = manifest.rejudges.iter().filter(|past| {
                past.reason != RejudgeReason::Judge && manifest.contestant(&past.name).is_none()
            });
            private.extend(withdrawn.flat_map(|past| past.id.iter().chain([&past.name])).map(String::as_str));
            private.extend(manifest.held_out.iter().map(|entry| entry.name.as_str()));
        }
        Edition { manifest, audience, names, private: Identities::of(private) }
    }

    pub fn with_own_names(manifest: &Manifest, audience: Audience) -> Edition<'_> {
        Edition::new(manifest, audience, manifest.contestants.iter().map(|who| who.name.clone()).collect())
    }

    /// Whether a contestant's logs, notes and measurements are shown.
    pub(super) fn shows_private(&self, index: usize) -> bool {
        [Audience::Organizer, Audience::Contestant(index)].contains(&self.audience)
    }
}
