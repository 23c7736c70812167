//! `games.jsonl`: one line a game, appended as it ends.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use referee_common::{Error, Result, refuse, system};

use crate::folder::JOURNAL;
use crate::game::GameRecord;

/// The bounds on what bots and judges write keep every game's line under this, so a longer one is damage.
const MAX_LINE: u64 = 256 << 20;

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
        // Windows does not shorten a file that was opened to append.
        let opened = system::open_as_only_writer(File::options().read(true).write(true).create(true), &path);
        match opened.map_err(Error::input_io("write", &path))? {
            Ok(file) => Ok(Journal { path, file, length: Mutex::new(0) }),
            Err(TryLockError::WouldBlock) => {
                refuse!(
                    "{} is in use by another run; wait for it, or name another folder with --out",
                    folder.display()
                )
            }
            Err(TryLockError::Error(error)) => Err(Error::Machine(format!(
                "cannot lock {}: {error}. Without a lock, two runs could write it at once; \
                 name a folder on a file system with locks with --out",
                path.display()
            ))),
        }
    }

    /// Cuts off a torn last line. `length` is where [`read`] found the whole lines to end.
    pub fn resume_at(&mut self, length: u64) -> Result<()> {
        self.length = Mutex::new(self.cut_at(length).map_err(Error::machine_io("write", &self.path))?);
        Ok(())
    }

    /// Gives the new length. An editor may have saved the last line without its newline, which is put back.
    fn cut_at(&mut self, length: u64) -> std::io::Result<u64> {
        self.file.set_len(length)?;
        let mut last = [b'\n'];
        if length > 0 {
            self.file.seek(SeekFrom::End(-1))?;
            self.file.read_exact(&mut last)?;
        }
        if last == [b'\n'] { Ok(length) } else { self.file.write_all(b"\n").map(|()| length + 1) }
    }

    /// Gives the offset of the new line.
    pub fn append(&self, game: &GameRecord) -> Result<u64> {
        let mut line = serde_json::to_vec(game).expect("a game has string keys");
        line.push(b'\n');
        if line.len() as u64 >= MAX_LINE {
            return Err(Error::Machine(format!("the record of {} is too long for the journal", game.id)));
        }
        let mut length = self.length.lock().expect("no holder panics");
        let offset = *length;
        if let Err(error) = (&self.file).seek(SeekFrom::End(0)).and_then(|_| (&self.file).write_all(&line)) {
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
/// An unfinished last line is still being written, or was torn, and is passed over.
pub fn read(folder: &Path, mut visit: impl FnMut(u64, GameRecord) -> Result<()>) -> Result<u64> {
    let path = folder.join(JOURNAL);
    let mut reader =
        BufReader::with_capacity(1 << 16, File::open(&path).map_err(Error::input_io("read", &path))?);
    let mut offset = 0;
    let mut line = Vec::new();
    for number in 1u64.. {
        line.clear();
        let length = reader
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)
            .map_err(Error::machine_io("read", &path))? as u64;
        let is_last = !line.ends_with(b"\n") && length < MAX_LINE;
        match parse(&line) {
            Ok(game) => visit(offset, game)?,
            // The referee never writes a carriage return, so a line with one is not its own torn line.
            Err(_) if is_last && line.contains(&b'\r') => refuse!(
                "{}, line {number}, has a carriage return where a line should end; convert the file's line ends to LF",
                path.display()
            ),
            Err(_) if is_last => break,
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
    let path = folder.join(JOURNAL);
    let mut line = Vec::new();
    let mut reader = BufReader::new(File::open(&path).map_err(Error::input_io("read", &path))?);
    let read = reader.seek(SeekFrom::Start(offset)).and_then(|_| reader.read_until(b'\n', &mut line));
    read.and_then(|_| Ok(parse(&line)?)).map_err(Error::machine_io("read", &path))
}
