//! `games.jsonl`: one line a game, appended as it ends.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use referee_common::{Error, Result, refuse};

use crate::folder::JOURNAL;
use crate::game::GameRecord;

/// No game's line is near this long, so a longer one is damage.
const MAX_LINE: u64 = 128 << 20;

/// The one writer of a journal. Its lock is what marks a results folder as in use.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// Where the last whole line ends.
    length: Mutex<u64>,
}

impl Journal {
    pub fn lock(folder: &Path) -> Result<Journal> {
        let path = folder.join(JOURNAL);
        let file =
            File::options().append(true).create(true).open(&path).map_err(Error::input_io("write", &path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            refuse!(
                "{} is in use by another run; wait for it, or name another folder with --out",
                folder.display()
            );
        }
        Ok(Journal { path, file, length: Mutex::new(0) })
    }

    /// Cuts off a torn last line. `length` is where [`read`] found the whole lines to end.
    pub fn resume_at(&mut self, length: u64) -> Result<()> {
        self.length = Mutex::new(length);
        self.file.set_len(length).map_err(Error::machine_io("write", &self.path))
    }

    /// Gives the offset of the new line.
    pub fn append(&self, game: &GameRecord) -> Result<u64> {
        let mut line = serde_json::to_vec(game).expect("a game has string keys");
        line.push(b'\n');
        let mut length = self.length.lock().expect("no holder panics");
        let offset = *length;
        if let Err(error) = (&self.file).write_all(&line) {
            // Another worker's line must not land behind half of this one.
            let _ = self.file.set_len(offset);
            return Err(Error::machine_io("write", &self.path)(error));
        }
        *length += line.len() as u64;
        Ok(offset)
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().map_err(Error::machine_io("sync", &self.path))
    }
}

/// Gives `visit` each game with its offset, and returns where the whole lines end.
/// A last line with no newline is still being written, or was torn, and is passed over.
pub fn read(folder: &Path, mut visit: impl FnMut(u64, GameRecord) -> Result<()>) -> Result<u64> {
    let path = folder.join(JOURNAL);
    let mut reader =
        BufReader::with_capacity(1 << 16, File::open(&path).map_err(Error::input_io("read", &path))?);
    let (mut offset, mut line) = (0, Vec::new());
    for number in 1u64.. {
        line.clear();
        let length = reader
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)
            .map_err(Error::machine_io("read", &path))? as u64;
        if !line.ends_with(b"\n") && length < MAX_LINE {
            break;
        }
        match parse(&line) {
            Ok(game) => visit(offset, game)?,
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) => refuse!(
                "{}, line {number}, is damaged ({}); restore it from a copy, or delete that line to have its game played again",
                path.display(),
                error.to_string().replace(" at line 1 column", " at column")
            ),
        }
        offset += length;
    }
    Ok(offset)
}

fn parse(line: &[u8]) -> serde_json::Result<GameRecord> {
    serde_json::from_slice(line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line).trim_ascii_end())
}

/// The game at an offset that [`read`] or [`Journal::append`] gave.
pub fn read_at(folder: &Path, offset: u64) -> Result<GameRecord> {
    let (path, mut line) = (folder.join(JOURNAL), Vec::new());
    let mut reader = BufReader::new(File::open(&path).map_err(Error::input_io("read", &path))?);
    let read = reader.seek(SeekFrom::Start(offset)).and_then(|_| reader.read_until(b'\n', &mut line));
    read.and_then(|_| Ok(parse(&line)?)).map_err(Error::machine_io("read", &path))
}
