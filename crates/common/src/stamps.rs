//! Noticing that files in the cache have changed under a running referee.

use std::fs::Permissions;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Error, Result, files};

/// The size, time and permissions that some files had when they were known to be right.
#[derive(Clone, Debug, Default)]
pub struct FileStamps {
    files: Vec<(PathBuf, FileStamp)>,
    may_change: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct FileStamp {
    size: u64,
    modified: SystemTime,
    permissions: Permissions,
}

impl FileStamp {
    fn of(path: &Path) -> io::Result<FileStamp> {
        let about = path.metadata()?;
        Ok(FileStamp { size: about.len(), modified: about.modified()?, permissions: about.permissions() })
    }
}

impl FileStamps {
    pub fn of_folder(folder: &Path) -> io::Result<FileStamps> {
        let paths = files::walk(folder)?.into_iter().map(|file| folder.join(file));
        let stamped = paths.map(|path| FileStamp::of(&path).map(|stamp| (path, stamp)));
        Ok(FileStamps { files: stamped.collect::<io::Result<_>>()?, may_change: false })
    }

    pub fn add(&mut self, more: FileStamps) {
        self.files.extend(more.files);
    }

    /// The same files, of which only the loss is noticed.
    #[must_use]
    pub fn allowing_changes(&self) -> FileStamps {
        FileStamps { files: self.files.clone(), may_change: true }
    }

    /// Fails if a file is gone or has changed.
    pub fn check(&self) -> Result<()> {
        let is_right =
            |path, stamp: &FileStamp| FileStamp::of(path).is_ok_and(|now| self.may_change || now == *stamp);
        match self.files.iter().find(|(path, stamp)| !is_right(path, stamp)) {
            None => Ok(()),
            Some((path, _)) => Err(Error::Machine(format!(
                "{} was deleted or changed while it was in use; the same command builds it again",
                path.display()
            ))),
        }
    }
}
