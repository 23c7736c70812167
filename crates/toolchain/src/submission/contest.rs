//! Who is in a contest: where its entries lie, which layout they have, and whose each one is.

use std::path::{Path, PathBuf};

use referee_common::{Error, Reading, Result, files, refuse, text};
use referee_record::folder::is_results;
use referee_record::{LayoutKind, Skipped};

use super::Submission;
use super::entry::{Entry, EntryKind};
use super::layout::EntryPattern;
use super::listing::ContestListing;
use super::spec::BotSource;
use super::{
    IntakeOptions, JudgeSource, blackboard, file_kinds, github_classroom, gradescope, layout,
    platform_entries,
};

/// `folder` holds the files of `contest`, which the user named: they differ for an archive.
pub fn list(contest: &Path, folder: &Path, options: &IntakeOptions) -> Result<ContestListing> {
    if is_results(folder) {
        refuse!("{} holds results, not submissions; see them with `referee standings`", contest.display());
    }
    let entries = entries_inside_wrappers(folder, folder != contest, options)?;
    remark_on_encoding(&entries, options);
    let layout = choose_layout(&entries, options);
    let pattern = pattern_for(layout, &entries, options)?;
    let mut listing = ContestListing { layout, pattern, ..ContestListing::default() };
    let is_platforms =
        |entry: &&Entry| !matches!(entry.kind, EntryKind::SetAside(_)) && listing.parse(entry).is_some();
    let (platforms, plain): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(is_platforms);
    if let Some(pattern) = &listing.pattern {
        check_fit(pattern, &platforms, &plain, options)?;
    }
    if listing.layout == LayoutKind::Gradescope {
        gradescope::list(&platforms, gradescope::metadata_among(&entries), &mut listing)?;
    } else {
        platform_entries::group(&platforms, options, &mut listing)?;
    }
    list_plain(&plain, options, &mut listing);

    let mut known: Vec<String> = entries.iter().flat_map(Entry::raw_names).collect();
    for submission in &mut listing.submissions {
        submission.shown =
            submission.shown.replacen(&*folder.to_string_lossy(), &contest.to_string_lossy(), 1);
        submission.aliases.extend(options.intake.members_of(&submission.name));
        known.extend(submission.aliases.iter().cloned());
    }
    refuse_ambiguous_exclusions(&listing.submissions, options)?;
    let is_excluded = options.intake.exclusion(&known);
    for word in options.intake.unmatched_words(&known) {
        options
            .context
            .warn(format!("the tournament file names {word:?}, but {} has no such entry", contest.display()));
    }
    for submission in listing.submissions.extract_if(.., |it| it.aliases.iter().any(|name| is_excluded(name)))
    {
        listing.skipped.push(Skipped { name: submission.name, reason: "excluded".into(), warning: false });
    }
    Ok(listing)
}

/// `None` in a layout that has forms of its own.
fn pattern_for(
    layout: LayoutKind,
    entries: &[Entry],
    options: &IntakeOptions,
) -> Result<Option<EntryPattern>> {
    let pattern = match layout {
        LayoutKind::GithubClassroom => github_classroom::pattern(entries, options).ok_or(
            "the names of GitHub Classroom's repositories start with the assignment's name and a -, and these share none",
        ),
        LayoutKind::Pattern => {
            let earlier = || EntryPattern::new(options.earlier?.layout_pattern.as_ref()?).ok();
            options.intake.layout_pattern.clone().or_else(earlier).ok_or("the results record no pattern for their layout")
        }
        _ => return Ok(None),
    };
    pattern.map(Some).map_err(|problem| Error::Input(format!("{problem}; check `layout`")))
}

fn check_fit(
    pattern: &EntryPattern,
    fitting: &[&Entry],
    others: &[&Entry],
    options: &IntakeOptions,
) -> Result<()> {
    let source = &pattern.source;
    let names = text::list(others.iter().filter(|entry| entry.is_hand_in()).map(|entry| &entry.file_name));
    if names.is_empty() {
        return Ok(());
    } else if fitting.is_empty() {
        refuse!(
            "the layout's pattern '{source}' matches the whole name of no entry; the entries are {names}"
        );
    }
    options.context.warn(text::plain(&format!(
        "these do not match '{source}', and play under their own names: {names}"
    )));
    Ok(())
}

/// On Moodle, the id of one group may also be that of a student in another.
fn refuse_ambiguous_exclusions(submissions: &[Submission], options: &IntakeOptions) -> Result<()> {
    for word in options.intake.exclude.iter().map(|pattern| &pattern.word) {
        let named = Vec::from_iter(submissions.iter().filter(|submission| submission.aliases.contains(word)));
        if named.len() > 1 && named.iter().any(|submission| submission.id.as_ref() == Some(word)) {
            let names = text::list(named.iter().map(|submission| &submission.name));
            refuse!("exclude: {word:?} may be any of {names}; name one of them");
        }
    }
    Ok(())
}

/// The entries of the contest. A lone folder may wrap them, or be the one contestant's project.
fn entries_inside_wrappers(folder: &Path, is_archive: bool, options: &IntakeOptions) -> Result<Vec<Entry>> {
    let intake = options.intake;
    let named = intake.named_bots().filter_map(|bot| match &bot.source {
        BotSource::Path(path) => Some(path.as_path()),
        _ => None,
    });
    let framework = intake.framework.as_ref().and_then(|framework| framework.files.as_deref());
    let reserved = options
        .out
        .into_iter()
        .chain(intake.judge.as_ref().and_then(JudgeSource::path))
        .chain(framework)
        .chain(named);
    let reserved: Vec<PathBuf> = reserved.chain([options.cache.root()]).map(files::resolve).collect();

    let list = |folder: &Path| {
        let mut entries = Entry::list(folder, options, &reserved)?;
        blackboard::assign_by_receipts(&mut entries).map(|()| entries)
    };
    let top = list(folder)?;
    let mut wrapper = lone_folder(&top);
    while let Some(inner) = wrapper {
        let entries = list(&inner)?;
        let is_platforms =
            recognise(&entries).is_some() && options.earlier_layout() != Some(LayoutKind::Plain);
        let is_main_source = |entry: &Entry| {
            options.languages.knows(&entry.path) && ["game", "main"].contains(&&*entry.stem.to_lowercase())
        };
        let is_contest = (is_archive || intake.bots.is_empty())
            && entries.iter().filter(|entry| entry.can_play()).count() >= 2
            && !entries.iter().any(is_main_source);
        if is_platforms || is_contest {
            let name = options.encoding.file_name(inner.strip_prefix(folder).unwrap_or(&inner));
            options.context.note(format!("The entries are those in {}/.", text::plain(&name)));
            return Ok(entries);
        }
        wrapper = lone_folder(&entries);
    }
    Ok(top)
}

fn lone_folder(entries: &[Entry]) -> Option<PathBuf> {
    let hand_ins: Vec<&Entry> = entries.iter().filter(|entry| entry.is_hand_in()).collect();
    let [only] = hand_ins[..] else { return None };
    let is_folder = only.kind == EntryKind::Submission && only.path.is_dir();
    (is_folder && recognise(entries).is_none()).then(|| only.path.clone())
}

/// How many entries fit a layout, and the names of those that should and do not.
fn fit(layout: LayoutKind, entries: &[Entry]) -> (usize, Vec<&str>) {
    let mut fitting = 0;
    let mut others = Vec::new();
    if layout == LayoutKind::Gradescope && gradescope::metadata_among(entries).is_none() {
        return (fitting, others);
    }
    for entry in entries {
        match (layout::parse(layout, &entry.layout_name), &entry.kind) {
            (_, EntryKind::SetAside(_)) | (None, EntryKind::Document | EntryKind::Unknown(_)) => {}
            (Some(_), _) => fitting += 1,
            (None, _) => others.push(entry.file_name.as_str()),
        }
    }
    (fitting, others)
}

fn recognise(entries: &[Entry]) -> Option<LayoutKind> {
    layout::PLATFORMS
        .into_iter()
        .find(|&layout| matches!(fit(layout, entries), (1.., others) if others.is_empty()))
        .or_else(|| github_classroom::fits(entries).then_some(LayoutKind::GithubClassroom))
}

fn choose_layout(entries: &[Entry], options: &IntakeOptions) -> LayoutKind {
    let context = options.context;
    let recognised = recognise(entries);
    let layout = options.intake.layout.or(options.earlier_layout()).or(recognised).unwrap_or_default();
    if layout != LayoutKind::Plain {
        context.note(format!("Layout: {layout}."));
    } else if options.intake.layout.is_some() {
    } else if let Some(recognised) = recognised {
        context.warn(format!(
            "this looks like a {recognised} download, but the results were begun with each entry as a contestant, and stay so; \
             add --fresh to start again with a contestant for each student"
        ));
    } else {
        for layout in layout::PLATFORMS {
            let (fitting, others) = fit(layout, entries);
            if fitting >= others.len().max(2) {
                context.warn(format!(
                    "each entry plays by itself, though {fitting} are named as in a {layout} download, since these are not: {}; \
                     exclude them, or add --layout {layout}",
                    text::list(others)
                ));
                break;
            }
        }
    }
    layout
}

fn remark_on_encoding(entries: &[Entry], options: &IntakeOptions) {
    for reading in [Reading::Local, Reading::Misfit] {
        let mut names = entries.iter().filter(|entry| entry.reading == reading).map(|entry| &entry.file_name);
        let Some(first) = names.next() else { continue };
        let what = match names.count() {
            0 => format!("the name {first}"),
            more => format!("the name {first}, like {more} more,"),
        };
        options.context.warn(text::plain(&options.encoding.remark(&what, reading).unwrap_or_default()));
    }
}

/// Each hand-in is one contestant. Of several with one name, those that cannot play give way.
fn list_plain(entries: &[&Entry], options: &IntakeOptions, listing: &mut ContestListing) {
    // So do a notebook and a jar, which are often saved beside their source.
    let gives_way = |entry: &Entry| {
        options.languages.knows(&entry.path) && !options.languages.takes_precedence(&entry.path)
    };
    let has_namesake = |entry: &Entry, test: &dyn Fn(&Entry) -> bool| {
        entries.iter().any(|other| other.stem == entry.stem && other.path != entry.path && test(other))
    };
    let is_source = |entry: &Entry| entry.kind == EntryKind::Submission && !gives_way(entry);
    for entry in entries {
        let is_preferred =
            |other: &Entry| other.can_play() || (other.is_hand_in() && other.path < entry.path);
        match &entry.kind {
            EntryKind::Executable | EntryKind::Unusable | EntryKind::Unknown(_)
                if has_namesake(entry, &is_source) =>
            {
                listing.skip(entry, "the source of the same name is used", false);
            }
            EntryKind::Submission
                if gives_way(entry)
                    && has_namesake(entry, &|other| other.can_play() && !gives_way(other)) =>
            {
                listing.skip(entry, "another entry has the same name", true);
            }
            EntryKind::Unusable if has_namesake(entry, &is_preferred) => {
                listing.skip(entry, "another entry has the same name", true);
            }
            EntryKind::Unusable if is_report_beside_program(entry, entries, options) => {
                listing.skip(entry, "not a program", false);
            }
            EntryKind::Unknown(reason) => listing.skip(entry, reason, true),
            EntryKind::Document => listing.skip(entry, "not a program", false),
            EntryKind::SetAside(reason) => listing.skip(entry, reason, false),
            EntryKind::Submission | EntryKind::Executable | EntryKind::Link | EntryKind::Unusable => {
                listing.submissions.push(Submission::of_entry(entry));
            }
        }
    }
}

/// Whether it is a document of a student who has also handed in a program, under another of their names.
fn is_report_beside_program(entry: &Entry, entries: &[&Entry], options: &IntakeOptions) -> bool {
    let mut authors = options.intake.roster.iter().filter(|student| student.goes_by(&entry.stem));
    file_kinds::is_document(&entry.path)
        && authors.any(|author| entries.iter().any(|other| other.can_play() && author.goes_by(&other.stem)))
}
