//! The replays, in batches that the page reads only when one of their games is opened.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::pages::json;

/// Past this many bytes of replays, all of them move out of the page.
const INLINE_LIMIT: usize = 4 << 20;
const BATCH_SIZE: usize = 512 << 10;

const FOLDER: &str = "report-replays";
/// Where the files wait until all are written. What an interrupted run left there is cleared.
const UNFINISHED: &str = ".report-replays.new";

/// How the page finds a replay.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayIndex {
    /// The number of games before each batch.
    starts: Vec<usize>,
    /// Each batch's file, unless they are in the page. Its name holds its hash, so a page never loads another
    /// report's batch.
    files: Vec<String>,
}

pub struct ReplayWriter<'a> {
    /// The page's folder. Without one, all batches go into the page.
    folder: Option<&'a Path>,
    index: ReplayIndex,
    games: usize,
    /// The open batch: a JSON array that lacks its `]`, or nothing.
    batch: Vec<u8>,
    /// Closed batches, while the page has room for them all.
    unwritten: Vec<Vec<u8>>,
}

impl<'a> ReplayWriter<'a> {
    pub fn new(folder: Option<&'a Path>) -> io::Result<Self> {
        folder.map(|folder| remove(&folder.join(UNFINISHED))).transpose()?;
        let index = ReplayIndex { starts: Vec::new(), files: Vec::new() };
        Ok(ReplayWriter { folder, index, games: 0, batch: Vec::new(), unwritten: Vec::new() })
    }

    pub fn add(&mut self, replay: &impl Serialize) -> io::Result<()> {
        if self.batch.is_empty() {
            self.index.starts.push(self.games);
        }
        self.batch.push(if self.batch.is_empty() { b'[' } else { b',' });
        json::write(&mut self.batch, replay)?;
        self.games += 1;
        if self.batch.len() >= BATCH_SIZE { self.close_batch() } else { Ok(()) }
    }

    /// Writes the batches into the page, or else replaces the last report's folder of them.
    pub fn finish(mut self, page: &mut impl Write) -> io::Result<ReplayIndex> {
        if !self.batch.is_empty() {
            self.close_batch()?;
        }
        for (number, batch) in self.unwritten.iter().enumerate() {
            json::open_element(page, &format!("replays-{number}"))?;
            page.write_all(batch)?;
            json::close_element(page)?;
        }
        let Some(folder) = self.folder else { return Ok(self.index) };
        remove(&folder.join(FOLDER))?;
        if !self.index.files.is_empty() {
            fs::rename(folder.join(UNFINISHED), folder.join(FOLDER))?;
        }
        Ok(self.index)
    }

    fn close_batch(&mut self) -> io::Result<()> {
        self.batch.push(b']');
        self.unwritten.push(std::mem::take(&mut self.batch));
        let Some(folder) = self.folder else { return Ok(()) };
        if self.index.files.is_empty() {
            if self.unwritten.iter().map(Vec::len).sum::<usize>() <= INLINE_LIMIT {
                return Ok(());
            }
            fs::create_dir(folder.join(UNFINISHED))?;
        }
        for batch in self.unwritten.drain(..) {
            let name = format!("{}-{:.16}.js", self.index.files.len(), blake3::hash(&batch).to_hex());
            self.index.files.push(format!("{FOLDER}/{name}"));
            let mut file = fs::File::create(folder.join(UNFINISHED).join(name))?;
            file.write_all(b"document.currentScript.replays = ")?;
            file.write_all(&batch)?;
        }
        Ok(())
    }
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
