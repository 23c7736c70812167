//! The files of its own that a bot finds in the folder of each move.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;

use referee_common::files;
use serde::{Deserialize, Serialize};

/// A file or a folder of a bot's own. It counts against the bot's limits only once the bot changes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataFile {
    /// Its path in the move's folder.
    pub name: OsString,
    /// Where it lies, among the paths that the program may read. `None` stands for an empty folder.
    pub source: Option<OsString>,
    /// Whether each move gets a copy, which it may overwrite. If not, it is read-only.
    pub is_writable: bool,
    /// Whether it is read-only, though the program seems to write it. That is no concern of an executor.
    pub seems_written: bool,
}

impl DataFile {
    /// It is made unless an earlier data file has taken its name.
    pub fn empty_folder(name: &str) -> DataFile {
        DataFile { name: name.into(), source: None, is_writable: true, seems_written: false }
    }

    pub fn copy_into(&self, folder: &Path) -> io::Result<()> {
        let target = folder.join(&self.name);
        let Some(source) = self.source.as_ref().map(Path::new) else {
            return match std::fs::create_dir_all(target) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
                made => made,
            };
        };
        if source.is_dir() {
            return files::copy_folder(source, &target);
        }
        files::create_parent(&target)?;
        // `fs::copy` would set the copy's mode, which the Linux launcher's own filter does not allow.
        io::copy(&mut File::open(source)?, &mut File::create(&target)?).map(drop)
    }
}
