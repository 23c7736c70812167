//! Blackboard's receipts, and the usernames in the names of its files.

use std::collections::BTreeMap;

use referee_common::{Result, refuse};
use referee_record::LayoutKind;

use super::entry::Entry;
use super::layout::{self, EntryContent, PlatformName};

/// Some files come without the usual start of their name, and only a receipt says whose they are.
/// This gives each of them the name that it should have had.
pub fn assign_by_receipts(entries: &mut [Entry]) -> Result<()> {
    // From a file's name in the download to its owner, and the name that it should have had.
    let mut claims: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for receipt in entries.iter() {
        let parsed = layout::parse(LayoutKind::Blackboard, &receipt.file_name);
        let Some(parsed) = parsed.filter(|parsed| parsed.content == EntryContent::Paperwork) else {
            continue;
        };
        let start = receipt.file_name.trim_end_matches(".txt");
        for file in files_in_receipt(&receipt.start_of_text()) {
            let original = file.original.rsplit(['/', '\\']).next().unwrap_or_default();
            let owners = claims.entry(file.in_download.into()).or_default();
            owners.insert(parsed.name.into(), format!("{start}_{original}"));
        }
    }
    for entry in entries {
        let is_unnamed = layout::parse(LayoutKind::Blackboard, &entry.file_name).is_none();
        let Some(owners) = claims.get(&entry.file_name).filter(|_| is_unnamed) else { continue };
        match Vec::from_iter(owners.values())[..] {
            [name] => entry.layout_name = name.clone(),
            ref names => refuse!(
                "the receipts of several students list {:?}; rename it to one of {names:?}",
                entry.file_name
            ),
        }
    }
    Ok(())
}

struct ListedFile<'a> {
    original: &'a str,
    in_download: &'a str,
}

/// A receipt ends with two indented lines for each file, whose labels are in the site's language.
fn files_in_receipt(receipt: &str) -> Vec<ListedFile<'_>> {
    let from_the_end = receipt.lines().rev().filter(|line| !line.trim().is_empty());
    let indented = from_the_end.take_while(|line| line.starts_with(char::is_whitespace));
    let names = Vec::from_iter(indented.filter_map(|line| Some(line.split_once([':', '：'])?.1.trim())));
    names.chunks_exact(2).map(|pair| ListedFile { in_download: pair[0], original: pair[1] }).collect()
}

/// A receipt starts with a line such as "Name: Ada Ash (aash)".
pub fn username_in_receipt(receipt: &str) -> Option<String> {
    Some(receipt.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?.1.into())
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
