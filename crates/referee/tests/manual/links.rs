//! Every link of the manual leads somewhere, and every page can be reached.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::common::repository;

fn root() -> PathBuf {
    repository().canonicalize().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let docs = referee_common::files::walk(&root().join("docs")).unwrap();
    let docs = docs.into_iter().filter(|file| file.extension().is_some_and(|ending| ending == "md"));
    docs.map(|file| root().join("docs").join(file))
        .chain(["README.md", "CHANGELOG.md"].map(|file| root().join(file)))
        .collect()
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let mut anchors = Vec::<String>::new();
    let mut is_in_heading = false;
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => {
                anchors.push(String::new());
                is_in_heading = true;
            }
            Event::End(TagEnd::Heading(_)) => is_in_heading = false,
            Event::Text(text) | Event::Code(text) if is_in_heading => {
                let text = text.to_lowercase().replace(' ', "-");
                anchors
                    .last_mut()
                    .unwrap()
                    .extend(text.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked() {
    let mut broken = Vec::new();
    let mut unlinked = BTreeSet::from_iter(pages());
    unlinked.remove(&root().join("README.md"));
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            if dest_url.starts_with("https://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            match target.canonicalize() {
                Ok(target) if anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor) => {
                    unlinked.retain(|other| *other != target || *other == page);
                }
                _ => broken.push(format!("{}: {dest_url}", page.display())),
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert_eq!(unlinked, BTreeSet::new());
}

#[test]
fn the_start_page_and_the_guides_stay_short() {
    let is_counted =
        |page: &PathBuf| page.ends_with("start.md") || page.starts_with(root().join("docs/guides"));
    let words = |page| std::fs::read_to_string(page).unwrap().split_whitespace().count();
    let total: usize = pages().into_iter().filter(is_counted).map(words).sum();
    assert!((1000..7000).contains(&total), "they have {total} words");
}
