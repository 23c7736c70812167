//! A results folder, read: its manifest, and an index of the games in its journal.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{CancelToken, Result};

use crate::game::GameRecord;
use crate::index::{GameIndex, GameSummary, MatchGames};
use crate::journal;
use crate::key::{GameKey, MatchKey};
use crate::manifest::Manifest;
use crate::schedule::{self, Schedule};
use crate::shard::Shard;

pub struct Results {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub schedule: Box<dyn Schedule>,
    pub index: GameIndex,
    /// Where the journal's whole lines ended when it was read.
    pub journal_length: u64,
    /// Each CPU model that shards were played on, with one host that has it.
    pub cpus: BTreeMap<String, String>,
}

/// Collects the games of a journal, in any order.
pub struct ResultsBuilder {
    results: Results,
    summaries: Vec<GameSummary>,
    /// For each CPU model, the offset and the host of the last line that names it.
    hosts: BTreeMap<String, (u64, String)>,
}

impl ResultsBuilder {
    pub fn new(folder: &Path, manifest: Manifest) -> ResultsBuilder {
        ResultsBuilder {
            results: Results::without_games(folder, manifest),
            summaries: Vec::new(),
            hosts: BTreeMap::new(),
        }
    }

    /// A superseded game is left out.
    pub fn add(&mut self, offset: u64, game: GameRecord) {
        let Some(summary) = GameSummary::new(&self.results.manifest, offset, &game) else { return };
        self.summaries.push(summary);
        if let Some(host) = game.host {
            let last = self.hosts.entry(host.cpu).or_default();
            if offset >= last.0 {
                *last = (offset, host.name);
            }
        }
    }

    pub fn finish(mut self, journal_length: u64) -> Results {
        self.results.add_games(self.summaries);
        let cpus = self.hosts.into_iter().map(|(cpu, (_, host))| (cpu, host)).collect();
        Results { journal_length, cpus, ..self.results }
    }
}

impl Results {
    pub fn open(folder: &Path, cancel: &CancelToken) -> Result<Results> {
        Results::with_manifest(folder, Manifest::read(folder)?, cancel)
    }

    /// Reads the folder's journal, and takes this manifest in place of the folder's own.
    pub fn with_manifest(folder: &Path, manifest: Manifest, cancel: &CancelToken) -> Result<Results> {
        let mut builder = ResultsBuilder::new(folder, manifest);
        let journal_length = journal::read(folder, |offset, game| {
            builder.add(offset, game);
            cancel.check()
        })?;
        Ok(builder.finish(journal_length))
    }

    /// The results before the first game. The folder is not read, and need not exist.
    pub fn without_games(folder: &Path, manifest: Manifest) -> Results {
        let mut results = Results {
            folder: folder.into(),
            schedule: schedule::of(&manifest),
            index: GameIndex::new(&manifest.terms, Vec::new()),
            manifest,
            journal_length: 0,
            cpus: BTreeMap::new(),
        };
        results.schedule.follow(&results.index);
        results
    }

    /// Puts games into the index, and draws the matches that they make due.
    pub fn add_games(&mut self, games: Vec<GameSummary>) {
        self.index.extend(games);
        self.schedule.follow(&self.index);
    }

    /// The scheduled matches that belong in this folder: all of them, or those of its shard.
    pub fn own_matches(&self) -> impl Iterator<Item = MatchKey> + Send {
        self.schedule.order_of_play().filter(|&key| {
            self.manifest.shard.is_none_or(|shard| Shard::of(&self.manifest.names(key), shard.count) == shard)
        })
    }

    pub fn unfinished_matches(&self) -> impl Iterator<Item = MatchKey> + Send {
        self.own_matches().filter(|&key| !self.index.match_games(key).progress.is_over())
    }

    /// The scheduled matches that have a game on file.
    pub fn begun_matches(&self) -> impl Iterator<Item = MatchGames<'_>> {
        self.index.matches().filter(|games| self.schedule.contains(games.key))
    }

    /// The games that count, by match.
    pub fn counted_games(&self) -> impl Iterator<Item = &GameSummary> {
        self.begun_matches().flat_map(|begun| begun.games)
    }

    /// Reads the games that count, in the journal's order.
    pub fn for_each_game(&self, mut visit: impl FnMut(GameRecord) -> Result<()>) -> Result<()> {
        let mut offsets: Vec<u64> = self.counted_games().map(|summary| summary.offset).collect();
        offsets.sort_unstable();
        let mut offsets = offsets.into_iter().peekable();
        journal::read(&self.folder, |offset, game| match offsets.next_if_eq(&offset) {
            Some(_) => visit(game),
            None => Ok(()),
        })?;
        Ok(())
    }

    /// The key of a match's game with this number, before the schedule has seated it.
    pub fn game_key(&self, key: MatchKey, game: u32) -> GameKey<'_> {
        GameKey { table: self.manifest.names(key), round: key.round, leg: key.leg, game }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Host, testing};

    #[test]
    fn the_order_in_which_games_are_added_changes_nothing() {
        let manifest = testing::manifest(&["a", "b"]);
        let key = schedule::of(&manifest).order_of_play().next().unwrap();
        let game_on = |host: &str| GameRecord {
            host: Some(Host { name: host.into(), cpu: "one model".into() }),
            ..testing::game(&manifest, key, 1, "a")
        };
        for order in [[(0, "early"), (9, "late")], [(9, "late"), (0, "early")]] {
            let mut builder = ResultsBuilder::new(Path::new(""), manifest.clone());
            for (offset, host) in order {
                builder.add(offset, game_on(host));
            }
            let results = builder.finish(18);
            assert_eq!(results.cpus["one model"], "late");
            assert_eq!(Vec::from_iter(results.index.summaries().iter().map(|game| game.offset)), [0, 9]);
        }
    }
}
