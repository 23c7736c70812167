//! Grouping the entries of a platform's download by student.

use std::collections::{BTreeMap, BTreeSet};

use referee_common::names::composed;
use referee_common::{Result, refuse, text};
use referee_record::LayoutKind;

use super::entry::Entry;
use super::handed_in::Upload;
use super::layout::{EntryContent, PlatformName};
use super::listing::ContestListing;
use super::spec::BotSource;
use super::{Arrival, Submission};
use super::{IntakeOptions, blackboard, brightspace, canvas, github_classroom, moodle};
use crate::archive;
use crate::languages::is_header;
use crate::project::is_named_in_a_string;

#[derive(Clone, Copy)]
struct NamedEntry<'a> {
    entry: &'a Entry,
    parsed: PlatformName<'a>,
}

/// Adds a submission for each student or group that handed something in. Every entry fits the listing's layout.
pub fn group(entries: &[&Entry], options: &IntakeOptions, listing: &mut ContestListing) -> Result<()> {
    let named = |&entry| Some(NamedEntry { entry, parsed: parse(entry, listing, options)? });
    let mut entries: Vec<NamedEntry> = entries.iter().filter_map(named).collect();
    if listing.layout == LayoutKind::Blackboard {
        let receipts = entries.iter().filter(|named| named.parsed.content == EntryContent::Paperwork);
        let stated =
            receipts.filter_map(|receipt| blackboard::username_in_receipt(&receipt.entry.start_of_text()));
        let earlier =
            options.earlier.iter().flat_map(|earlier| &earlier.contestants).filter_map(|who| who.id.clone());
        let usernames = Vec::from_iter(earlier.chain(stated));
        blackboard::remove_title(
            &mut Vec::from_iter(entries.iter_mut().map(|named| &mut named.parsed)),
            &usernames,
        );
    }
    if listing.layout == LayoutKind::GithubClassroom {
        let names = Vec::from_iter(entries.iter().map(|named| named.parsed.name));
        for named in &mut entries {
            named.parsed = github_classroom::without_added_number(named.parsed, &names, options.intake);
        }
    }
    let mut students: BTreeMap<_, Vec<NamedEntry>> = BTreeMap::new();
    for named in entries {
        students.entry((named.parsed.name, named.parsed.id)).or_default().push(named);
    }
    let mut submissions = Vec::new();
    for own in students.values() {
        let with =
            |content| Vec::from_iter(own.iter().copied().filter(|named| named.parsed.content == content));
        let uploads = with(EntryContent::Upload);
        let texts = with(EntryContent::OnlineText);
        if !uploads.is_empty() {
            texts.iter().for_each(|text| listing.skip(text.entry, "online text", false));
            submissions.push(with_uploads(uploads, listing.layout, options)?);
        } else if !texts.is_empty() {
            let reason = "only online text or a link was handed in; upload the program as a file";
            submissions.push(submission(&texts, BotSource::Unusable(reason)));
        } else {
            let reason = format!("{} uploaded no file, and does not play", own[0].parsed.name);
            listing.skip(own[0].entry, &reason, true);
        }
    }
    if listing.layout == LayoutKind::Moodle {
        submissions = moodle::join_copies(submissions, options.intake);
    }
    listing.submissions.extend(submissions);
    Ok(())
}

fn parse<'a>(
    entry: &'a Entry,
    listing: &ContestListing,
    options: &IntakeOptions,
) -> Option<PlatformName<'a>> {
    let parsed = listing.parse(entry)?;
    Some(match listing.layout {
        LayoutKind::Canvas => canvas::likelier_reading(&entry.layout_name, parsed, options.intake),
        _ => parsed,
    })
}

/// `own` are all of one student, and not empty.
fn submission(own: &[NamedEntry], source: BotSource) -> Submission {
    let PlatformName { name, id, .. } = own[0].parsed;
    let mut aliases: Vec<String> = own.iter().flat_map(|named| named.entry.raw_names()).collect();
    aliases.extend([name.into(), composed(name)]);
    aliases.extend(id.into_iter().flat_map(|id| [id.into(), format!("{name} ({id})")]));
    Submission {
        id: id.map(String::from),
        download_name: Some(name.into()),
        aliases,
        is_entry: true,
        ..Submission::new(name, source, own[0].entry.path.to_string_lossy().into_owned())
    }
}

fn with_uploads(all: Vec<NamedEntry>, layout: LayoutKind, options: &IntakeOptions) -> Result<Submission> {
    let mut uploads = all.clone();
    let mut notes = Vec::new();
    let attempts = BTreeSet::from_iter(uploads.iter().filter_map(|named| named.parsed.attempt));
    let order = |attempt: &str| match layout {
        LayoutKind::Brightspace => brightspace::sortable_time(attempt),
        _ => Some(attempt.to_owned()),
    };
    if attempts.len() > 1 && attempts.iter().any(|attempt| order(attempt).is_none()) {
        refuse!(
            "{:?} has several attempts, and their dates are not in English, so the last is not known: {}; exclude the others",
            all[0].parsed.name,
            text::list(&attempts)
        );
    }
    // Of two numbers, the longer is the higher.
    let last_attempt = attempts.into_iter().max_by_key(|attempt| order(attempt).map(|key| (key.len(), key)));
    if uploads.extract_if(.., |named| named.parsed.attempt != last_attempt).count() > 0 {
        notes.push(format!("the last attempt plays: {}", last_attempt.unwrap_or_default()));
    }
    if uploads.iter().any(|named| named.parsed.is_late) {
        notes.push("handed in late".into());
    }
    for link in uploads.extract_if(.., |named| named.entry.path.is_symlink()) {
        notes.push(format!("{} is a link, and was not followed", link.entry.file_name));
    }
    uploads.sort_by_key(|named| named.parsed.upload);

    let mut by_name: BTreeMap<String, Vec<NamedEntry>> = BTreeMap::new();
    for (named, own_name) in uploads.iter().zip(own_names(&uploads, layout, options)) {
        by_name.entry(own_name).or_default().push(*named);
    }
    let mut names_in_use = BTreeSet::from_iter(by_name.keys().cloned());
    let mut taken = Vec::new();
    for (own_name, mut same) in by_name {
        let NamedEntry { entry: latest, parsed } = same.pop().expect("each name has an entry");
        for earlier in same {
            let note = format!("{} was left out for the later {}", earlier.entry.file_name, latest.file_name);
            options
                .context
                .warn(text::plain(&format!("{} has two uploads of one name: {note}", parsed.name)));
            notes.push(note);
        }
        // The code may work out the name of a data file, so that gets every name that it may have had.
        let is_data = |file: &&str| !is_code(file, options) && !file.starts_with('.');
        let data_file = parsed.file.filter(is_data).filter(|_| layout == LayoutKind::Canvas);
        let mut names = data_file.map(canvas::former_names).unwrap_or_default();
        if names.last() != Some(&own_name) {
            names.pop();
        }
        names.retain(|name| names_in_use.insert(name.clone()));
        names.push(own_name);
        taken.extend(names.iter().map(|name| Upload { path: latest.path.clone(), inside: name.into() }));
    }
    // Such a file has a name that its author did not choose.
    let is_renamed = |named: &NamedEntry| named.parsed.file.is_none() || layout == LayoutKind::Autolab;
    let is_lone_file = matches!(&uploads[..], [only] if is_renamed(only) && options.languages.knows(&only.entry.path) && only.entry.path.is_file());
    let arrival = if is_lone_file { Arrival::LoneFile } else { Arrival::Other };
    Ok(Submission { notes, arrival, ..submission(&all, BotSource::Uploads(taken)) })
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
    let code: String = sources.map(|named| named.entry.start_of_text()).collect();
    let is_in_code = |name: &&String| is_named_in_a_string(name, &code);
    let former_names = Vec::from_iter(uploaded.iter().map(|name| canvas::former_names(name)));
    // A number is the author's own if the code names it, or if it tells data files apart.
    let own_name = |names: &Vec<String>| {
        let is_one_of_several =
            former_names.iter().any(|other| other != names && other.last() == names.last());
        let shortest = names.last().filter(|_| !is_one_of_several || is_code(&names[0], options));
        let in_code = names[..names.len() - 1].iter().find(is_in_code).filter(|_| shortest.is_some());
        in_code.or(shortest).unwrap_or(&names[0]).clone()
    };
    former_names.iter().map(own_name).collect()
}

/// Whether it is a source, a header, or an archive that may hold them.
fn is_code(name: &str, options: &IntakeOptions) -> bool {
    options.languages.knows(name.as_ref())
        || is_header(name.as_ref())
        || archive::kind_of(name.as_ref()).is_some()
}
