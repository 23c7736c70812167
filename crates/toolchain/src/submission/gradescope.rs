//! Gradescope's export: a folder for each hand-in, and one file that says whose each is.

use std::collections::BTreeMap;
use std::path::Path;

use referee_common::{Error, Result, files, refuse, text};
use referee_record::{LayoutKind, Member};
use yaml_rust2::{Yaml, YamlLoader};

use super::Submission;
use super::entry::{Entry, EntryKind};
use super::handed_in::Upload;
use super::layout;
use super::listing::ContestListing;
use super::spec::BotSource;

const METADATA: &str = "submission_metadata.yml";
const MAX_MIB: u64 = 128;

pub fn metadata_among(entries: &[Entry]) -> Option<&Path> {
    entries.iter().find(|entry| entry.file_name == METADATA && entry.path.is_file()).map(|entry| &*entry.path)
}

/// Adds a submission for each folder. If the same students handed in twice, the later folder plays.
pub fn list(folders: &[&Entry], metadata: Option<&Path>, listing: &mut ContestListing) -> Result<()> {
    let Some(metadata) = metadata else {
        refuse!(
            "a gradescope download has the file {METADATA}, and this one has not; export the submissions again"
        )
    };
    let metadata = read(metadata)?;
    let mut latest_first = folders.to_vec();
    latest_first
        .sort_by_key(|folder| layout::parse(LayoutKind::Gradescope, &folder.file_name).map(|it| it.upload));
    latest_first.reverse();

    let mut folder_of: BTreeMap<String, &str> = BTreeMap::new();
    for folder in latest_first {
        let submitters = submitters_in(&metadata[folder.file_name.as_str()]);
        let later = Vec::from_iter(
            submitters.iter().filter_map(|member| Some((member, *folder_of.get(key(member)?)?))),
        );
        match later.first() {
            None => {}
            Some((_, other)) if later.len() == submitters.len() => {
                listing.skip(folder, &format!("the later {other} plays"), false);
                continue;
            }
            Some((member, other)) => refuse!(
                "{:?} is a submitter of both {} and {other}; exclude one of them",
                member.name,
                folder.file_name
            ),
        }
        folder_of.extend(submitters.iter().filter_map(key).map(|key| (key.to_owned(), &*folder.file_name)));
        listing.submissions.push(submission(folder, submitters));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Yaml> {
    let text = text::decode(&files::read_at_most(path, MAX_MIB, "Gradescope's metadata")?);
    let damaged =
        |error| Error::Input(format!("{METADATA} is damaged: {error}; export the submissions again"));
    Ok(YamlLoader::load_from_str(&text).map_err(damaged)?.into_iter().next().unwrap_or(Yaml::Null))
}

fn submitters_in(hand_in: &Yaml) -> Vec<Member> {
    let word = |value: &Yaml| match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    };
    let member = |submitter: &Yaml| {
        let email = word(&submitter[":email"]);
        Some(Member {
            name: word(&submitter[":name"]).or(email.clone())?,
            id: word(&submitter[":sid"]),
            email,
        })
    };
    hand_in[":submitters"].as_vec().into_iter().flatten().filter_map(member).collect()
}

/// What tells a student from a namesake.
fn key(member: &Member) -> Option<&String> {
    member.email.as_ref().or(member.id.as_ref())
}

/// A folder that the metadata does not list keeps its own name.
fn submission(folder: &Entry, mut submitters: Vec<Member>) -> Submission {
    let mut submission = Submission::of_entry(folder);
    if folder.kind != EntryKind::Link {
        submission.source = BotSource::Uploads(vec![Upload::of(&folder.path)]);
    }
    if submitters.is_empty() {
        submission.notes.push(format!("{METADATA} does not say whose it is"));
        return submission;
    }
    submitters.sort_by(|one, other| one.name.cmp(&other.name));
    submission.name = Vec::from_iter(submitters.iter().map(|member| member.name.as_str())).join(" & ");
    if let [only] = &submitters[..] {
        submission.id = only.id.clone().or(only.email.clone());
    }
    submission.aliases.push(submission.name.clone());
    submission.aliases.extend(submitters.iter().flat_map(Member::identifiers).map(String::from));
    Submission { download_name: Some(submission.name.clone()), submitters, ..submission }
}
