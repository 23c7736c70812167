//! Noticing that files in the cache have changed under a running referee.

use std::fs::Permissions;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Error, Result, files};

/// The size, time and permissions that some files had when they were known to be right.
#[derive(Clone, Debug, Default)]
pub struct FileStamps(Vec<(PathBuf, FileStamp)>);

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
        Ok(FileStamps(
            paths.map(|path| FileStamp::of(&path).map(|stamp| (path, stamp))).collect::<io::Result<_>>()?,
        ))
    }

    pub fn add(&mut self, more: FileStamps) {
        self.0.extend(more.0);
    }

    /// Fails if a file is gone or has changed.
    pub fn check(&self) -> Result<()> {
        match self.0.iter().find(|(path, stamp)| !FileStamp::of(path).is_ok_and(|now| now == *stamp)) {
            None => Ok(()),
            Some((path, _)) => Err(Error::Machine(format!(
                "{} was deleted or changed while it was in use; the same command builds it again",
                path.display()
            ))),
        }
    }
}
