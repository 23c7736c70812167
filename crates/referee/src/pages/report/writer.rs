//! The page's file, filled game by game.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use referee_common::files::{self, PARTIAL};
use referee_record::{ForfeitKind, PerPlayer};
use serde::Serialize;
use tempfile::NamedTempFile;

use super::replays::{ReplayIndex, ReplayWriter};
use super::summary_data::Summary;
use crate::pages;
use crate::pages::json;

/// An open page loads this file from time to time, to see whether it has been replaced.
const VERSION_FILE: &str = "report-version.js";
const SIGNATURE: &str = r#"<meta name="generator" content="referee" />"#;

pub fn is_own_page(page: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(page).and_then(|file| file.take(1000).read_to_end(&mut start));
    String::from_utf8_lossy(&start).contains(SIGNATURE)
}

/// Makes an open page say that the run cannot continue. The next report takes that back.
pub fn mark_as_stuck(folder: &Path, since: SystemTime, reason: &str) -> referee_common::Result<()> {
    let path = folder.join(VERSION_FILE);
    let Ok(script) = fs::read_to_string(&path) else { return Ok(()) };
    let since_ms = since.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    let stuck = serde_json::json!({"since": since_ms, "reason": reason});
    let version = script.lines().next().unwrap_or_default();
    files::replace(&path, format!("{version}\ndocument.currentScript.stuck = {stuck};\n"))
}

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

/// The summary, with what is known only once all games are written.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report<'a> {
    #[serde(flatten)]
    summary: &'a Summary<'a>,
    /// What the index's codes stand for, from 1.
    forfeit_kinds: Vec<ForfeitKind>,
    replays: ReplayIndex,
    /// What `report-version.js` says while this page is the latest.
    version: Option<&'a str>,
}

/// A report being written. Its memory does not grow with the games, and the old page stays until it is finished.
pub struct ReportWriter<'a> {
    path: &'a Path,
    /// Whether the page is one file, with nothing beside it.
    stands_alone: bool,
    page: BufWriter<NamedTempFile>,
    tail: String,
    replays: ReplayWriter<'a>,
    forfeit_kinds: Vec<ForfeitKind>,
    empty: bool,
    /// The folder, locked so that a run and `referee report` take turns.
    _lock: File,
}

impl<'a> ReportWriter<'a> {
    pub fn new(path: &'a Path, stands_alone: bool) -> io::Result<Self> {
        let folder = path.parent().expect("a page lies in a folder");
        let lock = referee_common::system::lock_folder(folder)?;
        let name = format!("{}{PARTIAL}", path.file_name().unwrap_or_default().display());
        let _ = fs::remove_file(folder.join(&name));
        let file = tempfile::Builder::new()
            .prefix(&name)
            .rand_bytes(0)
            .make_in(folder, |path| File::create_new(path))?;
        let mut page = BufWriter::with_capacity(64 << 10, file);
        let [head, tail] = pages::REPORT.halves();
        page.write_all(head.as_bytes())?;
        json::open_element(&mut page, "index")?;
        page.write_all(b"[")?;
        Ok(ReportWriter {
            path,
            stands_alone,
            page,
            tail,
            replays: ReplayWriter::new(Some(folder).filter(|_| !stands_alone))?,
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

    pub fn finish(mut self, summary: &Summary) -> io::Result<()> {
        self.page.write_all(b"]")?;
        json::close_element(&mut self.page)?;
        let replays = self.replays.finish(&mut self.page)?;
        let hash = blake3::hash(&serde_json::to_vec(&(summary, &replays))?).to_hex();
        let version = Some(&hash[..16]).filter(|_| !self.stands_alone);
        json::open_element(&mut self.page, "summary")?;
        json::write(
            &mut self.page,
            &Report { summary, forfeit_kinds: self.forfeit_kinds, replays, version },
        )?;
        json::close_element(&mut self.page)?;
        self.page.write_all(self.tail.as_bytes())?;
        self.page.into_inner()?.persist(self.path)?;
        let Some(version) = version else { return Ok(()) };
        let script = format!("document.currentScript.version = \"{version}\";\n");
        files::replace(&self.path.with_file_name(VERSION_FILE), script).map_err(io::Error::other)
    }

    /// From 1, in the order that the kinds are met.
    fn code_of(&mut self, kind: ForfeitKind) -> usize {
        1 + self.forfeit_kinds.iter().position(|&known| known == kind).unwrap_or_else(|| {
            self.forfeit_kinds.push(kind);
            self.forfeit_kinds.len() - 1
        })
    }
}
