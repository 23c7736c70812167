//! Grouping the entries of a platform's download by student.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use referee_common::text;
use referee_record::LayoutKind;

use super::IntakeOptions;
use super::entrant::Entrant;
use super::entry::Entry;
use super::handed_in::Upload;
use super::layout::{self, EntryContent, PlatformName};
use super::listing::ContestListing;
use super::spec::BotSource;
use crate::archive;
use crate::languages::is_header;

#[derive(Clone, Copy)]
struct NamedEntry<'a> {
    entry: &'a Entry,
    parsed: PlatformName<'a>,
}

/// Adds an entrant for each student who uploaded something. Every entry fits the listing's layout.
pub fn group(entries: &[&Entry], options: &IntakeOptions, listing: &mut ContestListing) {
    let named = |&entry| Some(NamedEntry { entry, parsed: layout::parse(listing.layout, &entry.file_name)? });
    let mut entries: Vec<NamedEntry> = entries.iter().filter_map(named).collect();
    if listing.layout == LayoutKind::Blackboard {
        let receipts = entries.iter().filter(|named| named.parsed.content == EntryContent::Paperwork);
        let stated =
            receipts.filter_map(|receipt| layout::username_in_receipt(&start_of(&receipt.entry.path)));
        let earlier =
            options.earlier.iter().flat_map(|earlier| &earlier.contestants).filter_map(|who| who.id.clone());
        let usernames = Vec::from_iter(earlier.chain(stated));
        layout::remove_title(
            &mut Vec::from_iter(entries.iter_mut().map(|named| &mut named.parsed)),
            &usernames,
        );
    }
    let mut students: BTreeMap<_, Vec<NamedEntry>> = BTreeMap::new();
    for named in entries {
        students.entry((named.parsed.name, named.parsed.id)).or_default().push(named);
    }
    for own in students.values() {
        let (uploads, others): (Vec<NamedEntry>, Vec<NamedEntry>) =
            own.iter().partition(|named| named.parsed.content == EntryContent::Upload);
        if uploads.is_empty() {
            listing.skip(
                own[0].entry,
                &format!("{} uploaded no file, and does not play", own[0].parsed.name),
                true,
            );
            continue;
        }
        for text in others.iter().filter(|named| named.parsed.content == EntryContent::OnlineText) {
            listing.skip(text.entry, "online text", false);
        }
        listing.entrants.push(entrant(uploads, listing.layout, options));
    }
}

/// `uploads` are all of one student's, and not empty.
fn entrant(mut uploads: Vec<NamedEntry>, layout: LayoutKind, options: &IntakeOptions) -> Entrant {
    let PlatformName { name, id, .. } = uploads[0].parsed;
    let mut aliases: Vec<String> = uploads.iter().flat_map(|named| named.entry.raw_names()).collect();
    aliases.push(name.into());
    aliases.extend(id.into_iter().flat_map(|id| [id.into(), format!("{name} ({id})")]));

    let mut notes = Vec::new();
    let last_attempt = uploads.iter().filter_map(|named| named.parsed.attempt).max();
    if uploads.extract_if(.., |named| named.parsed.attempt != last_attempt).count() > 0 {
        notes.push(format!("the last attempt plays, of {}", last_attempt.unwrap_or_default()));
    }
    if uploads.iter().any(|named| named.parsed.is_late) {
        notes.push("handed in late".into());
    }
    let shown = uploads[0].entry.path.to_string_lossy().into_owned();
    for link in uploads.extract_if(.., |named| named.entry.path.is_symlink()) {
        notes.push(format!("{} is a link, and was not followed", link.entry.file_name));
    }
    uploads.sort_by_key(|named| named.parsed.upload);

    let mut by_name: BTreeMap<String, Vec<&Entry>> = BTreeMap::new();
    for (named, own_name) in uploads.iter().zip(own_names(&uploads, layout, options)) {
        by_name.entry(own_name).or_default().push(named.entry);
    }
    let mut taken = Vec::new();
    for (own_name, mut same) in by_name {
        let latest = same.pop().expect("each name has an entry");
        for earlier in same {
            let note = format!("{} was left out for the later {}", earlier.file_name, latest.file_name);
            options.context.warn(text::plain(&format!("{name} has two uploads of one name: {note}")));
            notes.push(note);
        }
        // The code may work out the name of a data file, so one that lost a number keeps that name too.
        let uploaded = layout::parse(layout, &latest.file_name).and_then(|parsed| parsed.file);
        let numbered =
            uploaded.filter(|&file| file != own_name && !is_code(file, options) && !file.starts_with('.'));
        taken.extend(
            numbered
                .into_iter()
                .chain([&*own_name])
                .map(|inside| Upload { path: latest.path.clone(), inside: inside.into() }),
        );
    }
    let source = BotSource::Uploads(taken);
    Entrant { id: id.map(String::from), aliases, notes, is_entry: true, ..Entrant::new(name, source, shown) }
}

/// The name that each upload had on its author's machine. That of a folder of uploads is empty.
fn own_names(uploads: &[NamedEntry], layout: LayoutKind, options: &IntakeOptions) -> Vec<String> {
    let uploaded: Vec<String> = uploads
        .iter()
        .map(|named| match named.parsed.file.filter(|file| !file.starts_with('.')) {
            Some(file) => file.into(),
            None if named.entry.path.is_dir() => String::new(),
            None => named.entry.file_name.clone(),
        })
        .collect();
    if layout != LayoutKind::Canvas {
        return uploaded;
    }
    let sources = uploads.iter().filter(|named| {
        is_code(&named.entry.file_name, options) && archive::kind_of(&named.entry.path).is_none()
    });
    let code: String = sources.map(|named| start_of(&named.entry.path)).collect();
    let own_name = |name: &String| {
        let plain = layout::without_copy_number(name);
        // A number is the author's own if the code names it, or if it tells data files apart.
        let is_named = ['"', '\''].iter().any(|quote| code.contains(&format!("{name}{quote}")));
        let is_one_of_several =
            uploaded.iter().any(|it| it != name && layout::without_copy_number(it) == plain);
        if is_named || (is_one_of_several && !is_code(name, options)) { name.clone() } else { plain }
    };
    uploaded.iter().map(own_name).collect()
}

/// Whether it is a source, a header, or an archive that may hold them.
fn is_code(name: &str, options: &IntakeOptions) -> bool {
    options.languages.knows(name.as_ref())
        || is_header(name.as_ref())
        || archive::kind_of(name.as_ref()).is_some()
}

/// A file that cannot be read is reported when the submission is taken.
fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = std::fs::File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
    }
    text::decode(&bytes)
}
