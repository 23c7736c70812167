//! What leaves the organizer's hands: a public report, and a page for each contestant.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{Context, Error, Result, System, file_names, files, refuse, text};
use referee_record::{Manifest, Results, Standings, folder};

use crate::pages::report::{self, Audience, Edition};

const PUBLIC_PAGE: &str = "index.html";

/// Writes the public report into the folder `site`, and gives the page's path.
pub fn publish(results: &Results, site: &Path, use_aliases: bool, context: &Context) -> Result<PathBuf> {
    let manifest = &results.manifest;
    let page = site.join(PUBLIC_PAGE);
    let edition = match use_aliases {
        true => Edition::new(manifest, Audience::Public, report::aliases(manifest)?),
        false => Edition::with_own_names(manifest, Audience::Public),
    };
    if let Some(private) = own_pages(site).find(|other| *other != page) {
        refuse!(
            "{} is private, and must not lie in a public folder; name another with --out",
            private.display()
        );
    }
    let standings = prepare(results, site, [&page], context)?;
    report::write_edition(results, &standings, &edition, &page, &context.cancel)?;
    let with_ids = text::list(
        manifest.contestants.iter().filter(|who| report::name_holds_id(manifest, who)).map(|who| &who.name),
    );
    if !use_aliases && !with_ids.is_empty() {
        context.warn(format!(
            "these names hold ids, and are in the page: {with_ids}; add --aliases to replace all names"
        ));
    }
    Ok(page)
}

/// Writes a page for each contestant, or each member of a team, into `out`, and gives each name with its page.
/// On another's page, a name that holds an id is always replaced by its alias.
pub fn feedback(
    results: &Results,
    out: &Path,
    use_aliases: bool,
    context: &Context,
) -> Result<Vec<(String, PathBuf)>> {
    let manifest = &results.manifest;
    let pages = readers_by_page(manifest, out)?;
    let shown = |(who, alias)| {
        if use_aliases || report::name_holds_id(manifest, who) { alias } else { who.name.clone() }
    };
    let names = Vec::from_iter(manifest.contestants.iter().zip(report::aliases(manifest)?).map(shown));
    let others = Vec::from_iter(own_pages(out).filter(|page| !pages.contains_key(page)));
    if others.iter().any(|page| page.ends_with(PUBLIC_PAGE)) {
        refuse!(
            "{} holds the public report, and these pages are private; name another folder with --out",
            out.display()
        );
    }
    let standings = prepare(results, out, pages.keys(), context)?;
    if !others.is_empty() {
        context.warn(format!(
            "these pages are of nobody in this run: {}",
            text::list(others.iter().map(|page| page.display()))
        ));
    }
    let progress = context.progress(pages.len() as u64, "pages");
    for (page, &PageReader { index, .. }) in &pages {
        context.cancel.check()?;
        let mut names = names.clone();
        names[index] = manifest.contestants[index].name.clone();
        let edition = Edition::new(manifest, Audience::Contestant(index), names);
        report::write_edition(results, &standings, &edition, page, &context.cancel)?;
        progress.advance();
    }
    Ok(pages.into_iter().map(|(page, reader)| (reader.name, page)).collect())
}

/// Whom a feedback page is for.
struct PageReader {
    name: String,
    /// Of their contestant, in the manifest.
    index: usize,
}

fn readers_by_page(manifest: &Manifest, out: &Path) -> Result<BTreeMap<PathBuf, PageReader>> {
    let mut readers = Vec::new();
    for (index, who) in manifest.contestants.iter().enumerate().filter(|(_, who)| !who.house) {
        if manifest.is_team(who) {
            for member in manifest.members(who) {
                let name = format!("{} ({})", member.name, who.name);
                readers.push((member.id.unwrap_or(member.name), PageReader { name, index }));
            }
        } else {
            let word = manifest.id_of(who).unwrap_or(&who.name);
            readers.push((word.into(), PageReader { name: who.name.clone(), index }));
        }
    }
    let mut pages = BTreeMap::new();
    let mut owners = BTreeMap::new();
    for (word, reader) in readers {
        let file = file_stem(&word) + ".html";
        // The other systems ignore letter case in the names of files.
        let same_file = if System::THIS == System::Linux { file.clone() } else { file.to_lowercase() };
        let page = out.join(file);
        if let Some(other) = owners.insert(same_file, reader.name.clone()) {
            refuse!(
                "{other:?} and {:?} would both get the page {}; rename one under [names]",
                reader.name,
                page.display()
            );
        }
        pages.insert(page, reader);
    }
    Ok(pages)
}

/// The pages in a folder that the referee has written.
fn own_pages(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "html") && report::is_own_page(path))
}

/// The word itself, if every system takes it for a file's name.
fn file_stem(word: &str) -> String {
    let is_plain = word.len() < 200
        && word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_alphanumeric() || " _-.@()".contains(c));
    if is_plain && !file_names::is_reserved(word) { word.into() } else { text::file_slug(word) }
}

/// Refuses a folder that is not fit to be handed on, and notes in the results that their replays have been shown.
fn prepare<'a>(
    results: &Results,
    out: &Path,
    pages: impl IntoIterator<Item = &'a PathBuf>,
    context: &Context,
) -> Result<Standings> {
    if files::is_inside(out, &results.folder) || folder::is_results(out) {
        refuse!("{} holds results, which are private; name another folder with --out", out.display());
    } else if let Some(page) =
        pages.into_iter().find(|page| page.symlink_metadata().is_ok() && !report::is_own_page(page))
    {
        refuse!(
            "{} was not written by the referee, and is left as it is; name another folder with --out",
            page.display()
        );
    }
    std::fs::create_dir_all(out).map_err(Error::input_io("create", out))?;
    folder::mark_as_shown(&results.folder)?;
    let standings = Standings::of(results);
    if !standings.complete {
        context.warn("the run is not finished, so these are the results so far");
    }
    Ok(standings)
}
