//! `history.jsonl`: a line with everybody's place, for each time that `--watch` has played all that was due.

use std::collections::BTreeMap;
use std::path::Path;

use referee_common::{Result, files};
use serde::{Deserialize, Serialize};

use crate::changes::now;
use crate::manifest::Manifest;
use crate::standings::Standings;

const FILE: &str = "history.jsonl";

#[derive(Serialize, Deserialize)]
pub struct HistoryEntry {
    /// RFC 3339, in UTC.
    pub time: String,
    pub places: BTreeMap<String, PastPlace>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct PastPlace {
    pub rank: usize,
    /// Of the submission.
    pub hash: String,
}

fn text(folder: &Path) -> String {
    std::fs::read_to_string(folder.join(FILE)).unwrap_or_default()
}

/// Oldest first. No result depends on it, so a damaged line is passed over.
pub fn read(folder: &Path) -> Vec<HistoryEntry> {
    text(folder).lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// Adds these standings, unless they are the latest entry.
pub fn add(folder: &Path, manifest: &Manifest, standings: &Standings) -> Result<()> {
    let places = BTreeMap::from_iter(standings.standings.iter().filter_map(|row| {
        let hash = manifest.contestant(&row.name)?.hash.chars().take(12).collect();
        Some((row.name.clone(), PastPlace { rank: row.rank, hash }))
    }));
    let earlier = text(folder);
    let latest = earlier.lines().last().and_then(|line| serde_json::from_str::<HistoryEntry>(line).ok());
    if latest.is_some_and(|latest| latest.places == places) {
        return Ok(());
    }
    let line = serde_json::to_string(&HistoryEntry { time: now(), places }).expect("its keys are strings");
    files::replace(&folder.join(FILE), format!("{earlier}{line}\n"))
}
