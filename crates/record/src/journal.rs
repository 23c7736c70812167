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

/// A part of this size takes far longer to parse than to hand to a thread.
pub const PART_BYTES: usize = 64 << 10;
const REPAIR: &str = "restore it from a copy, or delete that line to have its game played again";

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
    let mut length = 0;
    for part in parts(folder, PART_BYTES)? {
        length = part?.read(&mut visit)?;
    }
    Ok(length)
}

/// The journal in order, in parts that threads can share. Each ends with the line that reaches `bytes`.
pub fn parts(folder: &Path, bytes: usize) -> Result<impl Iterator<Item = Result<JournalPart>> + Send> {
    let path = folder.join(JOURNAL);
    let mut reader =
        BufReader::with_capacity(1 << 16, File::open(&path).map_err(Error::input_io("read", &path))?);
    let mut offset = 0;
    let mut lines_before = 0;
    let mut has_ended = false;
    Ok(std::iter::from_fn(move || {
        let mut part =
            JournalPart { path: path.clone(), offset, lines_before, text: Vec::new(), line_ends: Vec::new() };
        while !has_ended && part.text.len() < bytes {
            match reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut part.text) {
                Ok(length) => has_ended = length == 0 || !part.text.ends_with(b"\n"),
                Err(error) => return Some(Err(Error::machine_io("read", &path)(error))),
            }
            part.line_ends.push(part.text.len());
        }
        offset += part.text.len() as u64;
        lines_before += part.line_ends.len();
        (!part.text.is_empty()).then_some(Ok(part))
    }))
}

/// Some lines of a journal, not yet parsed.
pub struct JournalPart {
    path: PathBuf,
    offset: u64,
    lines_before: usize,
    text: Vec<u8>,
    line_ends: Vec<usize>,
}

impl JournalPart {
    /// As [`read`], for these lines.
    pub fn read(&self, mut visit: impl FnMut(u64, GameRecord) -> Result<()>) -> Result<u64> {
        let path = self.path.display();
        let mut start = 0;
        for (number, &end) in (self.lines_before + 1..).zip(&self.line_ends) {
            let line = &self.text[start..end];
            let is_last = !line.ends_with(b"\n");
            if is_last && line.len() as u64 == MAX_LINE {
                refuse!("{path}, line {number}, is damaged (it is too long); {REPAIR}");
            }
            match parse(line) {
                Ok(game) => visit(self.offset + start as u64, game)?,
                // The referee never writes a carriage return, so a line with one is not its own torn line.
                Err(_) if is_last && line.contains(&b'\r') => refuse!(
                    "{path}, line {number}, has a carriage return where a line should end; convert the file's line ends to LF"
                ),
                Err(_) if is_last => break,
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(error) => refuse!(
                    "{path}, line {number}, is damaged ({}); {REPAIR}",
                    error.to_string().replace(" at line 1 column", " at column")
                ),
            }
            start = end;
        }
        Ok(self.offset + start as u64)
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{schedule, testing};

    fn lines() -> Vec<String> {
        let manifest = testing::manifest(&["a", "b", "c"]);
        let schedule = schedule::of(&manifest);
        let games = schedule.order_of_play().map(|key| testing::game(&manifest, key, 1, "a"));
        games.map(|game| serde_json::to_string(&game).unwrap() + "\n").collect()
    }

    /// The offset of each game, and then where the whole lines end.
    fn offsets(text: &str, part_bytes: usize) -> Result<Vec<u64>> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(JOURNAL), text).unwrap();
        let mut offsets = Vec::new();
        let mut end = 0;
        for part in parts(folder.path(), part_bytes)? {
            end = part?.read(|offset, _| {
                offsets.push(offset);
                Ok(())
            })?;
        }
        offsets.push(end);
        Ok(offsets)
    }

    #[test]
    fn parts_of_any_size_give_the_same_games() {
        let lines = lines();
        let torn = &lines[3][..20];
        let text = [&lines[0], "\n", &lines[1], &lines[2], torn].concat();
        let second = lines[0].len() + 1;
        let expected = [0, second, second + lines[1].len(), text.len() - torn.len()];
        for part_bytes in 1..text.len() + 2 {
            assert_eq!(offsets(&text, part_bytes).unwrap(), expected.map(|offset| offset as u64));
        }
    }

    #[test]
    fn a_damaged_line_has_its_number_in_the_whole_journal() {
        let lines = lines();
        let text = [&lines[0], "\n", &lines[1], "{\n", &lines[2]].concat();
        for part_bytes in [1, lines[0].len() + 1, PART_BYTES] {
            let message = offsets(&text, part_bytes).unwrap_err().to_string();
            assert!(message.contains("line 4, is damaged"), "{message}");
        }
    }
}
