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

impl Results {
    pub fn open(folder: &Path, cancel: &CancelToken) -> Result<Results> {
        Results::with_manifest(folder, Manifest::read(folder)?, cancel)
    }

    /// Reads the folder's journal, and takes this manifest in place of the folder's own.
    pub fn with_manifest(folder: &Path, manifest: Manifest, cancel: &CancelToken) -> Result<Results> {
        Results::read(folder, manifest, |_, _| cancel.check())
    }

    /// As [`Results::with_manifest`], and gives `visit` each game that is not superseded, with its offset.
    pub fn read(
        folder: &Path,
        manifest: Manifest,
        mut visit: impl FnMut(u64, GameRecord) -> Result<()>,
    ) -> Result<Results> {
        let mut results = Results::without_games(folder, manifest);
        let mut summaries = Vec::new();
        results.journal_length = journal::read(folder, |offset, game| {
            let Some(summary) = GameSummary::new(&results.manifest, offset, &game) else { return Ok(()) };
            summaries.push(summary);
            results.cpus.extend(game.host.clone().map(|host| (host.cpu, host.name)));
            visit(offset, game)
        })?;
        results.add_games(summaries);
        Ok(results)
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
