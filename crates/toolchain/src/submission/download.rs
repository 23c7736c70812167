//! A contest that is one archive. It is unpacked into the cache, and removed once it has been taken in.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use referee_common::{Context, Error, LocalEncoding, Result, files, refuse, text};

use super::snapshot::IntakeError;
use super::unpack::{ArchiveBounds, ArchiveMember, ArchiveReader};
use crate::archive;
use crate::cache::{Cache, CacheItem};

const MAX_BYTES: u64 = 2 << 30;
const MAX_ENTRIES: usize = 100_000;
const MAX_DEPTH: usize = 64;

const BOUNDS: ArchiveBounds =
    ArchiveBounds { entries: MAX_ENTRIES, bytes: MAX_BYTES, name_bytes: 255, too_large };

fn too_large() -> IntakeError {
    IntakeError::Unusable(format!(
        "it is over the limit of a download: {} GiB unpacked, {MAX_ENTRIES} entries, and folders {MAX_DEPTH} deep; \
         unpack it yourself, and name the folder",
        MAX_BYTES >> 30
    ))
}

pub struct Download(CacheItem);

impl Download {
    pub fn unpack(
        path: &Path,
        encoding: LocalEncoding,
        cache: &Cache,
        context: &Context,
    ) -> Result<Download> {
        let name = encoding.file_name(path.file_name().unwrap_or_default());
        if archive::kind_of(path).is_none() || !path.is_file() {
            let other =
                || format!("{} is not a folder or an archive (zip, tar.gz, 7z or rar)", path.display());
            refuse!("{}", archive::refusal(&name).unwrap_or_else(other));
        }
        let file = File::open(path).map_err(Error::input_io("read", path))?;
        let key = blake3::hash(files::resolve(path).as_os_str().as_encoded_bytes());
        let download = Download(cache.lock("downloads", &key.to_hex())?);
        download.0.clear()?;
        let mut room = MAX_BYTES;
        let mut write = |member: ArchiveMember| match context.cancel.check() {
            Ok(()) => download.write(member, &mut room),
            Err(error) => Ok(Err(IntakeError::Failed(error))),
        };
        match ArchiveReader::new(&name, BOUNDS, encoding).read(BufReader::new(file), &mut write) {
            Ok(notes) => notes.iter().for_each(|note| context.warn(text::plain(note))),
            Err(error) => {
                refuse!("{} cannot be the contest: {}", path.display(), text::plain(&error.reason()?))
            }
        }
        Ok(download)
    }

    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    /// The outer error is the archive's. `room` is how many more bytes may be written.
    fn write(&self, member: ArchiveMember, room: &mut u64) -> io::Result<Result<(), IntakeError>> {
        if member.path.iter().count() > MAX_DEPTH {
            return Ok(Err(too_large()));
        }
        let target = self.folder().join(&member.path);
        let failed = |error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
                IntakeError::Unusable(format!("two of its entries claim the name {}", member.path.display()))
            }
            _ => IntakeError::Failed(Error::machine_io("write", &target)(error)),
        };
        let Some(content) = member.content else { return Ok(fs::create_dir_all(&target).map_err(failed)) };
        let mut file = match files::create_parent(&target).and_then(|()| File::create_new(&target)) {
            Ok(file) => file,
            Err(error) => return Ok(Err(failed(error))),
        };
        // In pieces, since `io::copy` would not tell a damaged archive from a full disk.
        loop {
            let mut piece = Vec::new();
            let length = content.take(1 << 20).read_to_end(&mut piece)? as u64;
            if length == 0 {
                return Ok(Ok(()));
            } else if length > *room {
                return Ok(Err(too_large()));
            } else if let Err(error) = file.write_all(&piece) {
                return Ok(Err(failed(error)));
            }
            *room -= length;
        }
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder());
    }
}
