//! The page's file, filled game by game.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use referee_common::files::PARTIAL;
use referee_record::{ForfeitKind, PerPlayer};
use serde::Serialize;
use tempfile::NamedTempFile;

use super::replays::{ReplayIndex, ReplayWriter};
use super::{PAGE, json};
use crate::views::pages;

/// What the page knows of every game without opening its replay.
pub struct GameRow {
    /// The players' positions in the summary's contestants, by seat.
    pub seats: PerPlayer<usize>,
    pub round: u32,
    pub leg: u32,
    pub game: u32,
    pub places: PerPlayer<u8>,
    pub forfeits: PerPlayer<Option<ForfeitKind>>,
    pub moves: usize,
    pub endless: bool,
}

/// A report being written. Its memory does not grow with the games, and the old page stays until it is finished.
pub struct ReportWriter<'a> {
    results: &'a Path,
    page: BufWriter<NamedTempFile>,
    tail: String,
    replays: ReplayWriter<'a>,
    forfeit_kinds: Vec<ForfeitKind>,
    empty: bool,
    /// The folder, locked so that a run and `referee report` take turns.
    _lock: File,
}

impl<'a> ReportWriter<'a> {
    pub fn new(results: &'a Path) -> io::Result<Self> {
        let lock = File::open(results)?;
        // Not every file system locks folders.
        let _ = lock.lock();
        let name = format!("{PAGE}{PARTIAL}");
        let _ = fs::remove_file(results.join(&name));
        let readable = std::os::unix::fs::PermissionsExt::from_mode(0o666);
        let file = tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(0)
            .permissions(readable)
            .tempfile_in(results)?;
        let mut page = BufWriter::with_capacity(64 << 10, file);
        let [head, tail] = pages::REPORT.halves();
        page.write_all(head.as_bytes())?;
        json::open_element(&mut page, "index")?;
        page.write_all(b"[")?;
        Ok(ReportWriter {
            results,
            page,
            tail,
            replays: ReplayWriter::new(results)?,
            forfeit_kinds: Vec::new(),
            empty: true,
            _lock: lock,
        })
    }

    pub fn add(&mut self, row: GameRow, replay: &impl Serialize) -> io::Result<()> {
        let GameRow { round, leg, game, moves, endless, .. } = row;
        let comma = if std::mem::take(&mut self.empty) { "" } else { "," };
        write!(self.page, "{comma}{round},{leg},{game},{moves},{}", u8::from(endless))?;
        for ((player, place), forfeit) in row.seats.into_iter().zip(row.places).zip(row.forfeits) {
            let forfeit = forfeit.map_or(0, |kind| self.code_of(kind));
            write!(self.page, ",{player},{place},{forfeit}")?;
        }
        self.replays.add(replay)
    }

    pub fn finish(mut self, summary: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct WholeSummary<'a, Summary> {
            #[serde(flatten)]
            summary: &'a Summary,
            forfeit_kinds: Vec<ForfeitKind>,
            replays: ReplayIndex,
        }

        self.page.write_all(b"]")?;
        json::close_element(&mut self.page)?;
        let replays = self.replays.finish(&mut self.page)?;
        json::open_element(&mut self.page, "summary")?;
        json::write(&mut self.page, &WholeSummary { summary, forfeit_kinds: self.forfeit_kinds, replays })?;
        json::close_element(&mut self.page)?;
        self.page.write_all(self.tail.as_bytes())?;
        self.page.into_inner()?.persist(self.results.join(PAGE))?;
        Ok(())
    }

    /// From 1, in the order that the kinds are met.
    fn code_of(&mut self, kind: ForfeitKind) -> usize {
        1 + self.forfeit_kinds.iter().position(|&known| known == kind).unwrap_or_else(|| {
            self.forfeit_kinds.push(kind);
            self.forfeit_kinds.len() - 1
        })
    }
}
