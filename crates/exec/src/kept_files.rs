//! The files that last from one move of a bot to its next.
//!
//! They travel in the move's report and job, so a launcher's folder is still emptied after each move, and a move
//! can be tried again. Only plain files and folders are kept, and no link is followed. No program may be running.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use referee_common::system;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::data_file::DataFile;

/// A longer path is not kept, since it might not fit under the folder of a move.
const MAX_PATH_BYTES: usize = 1000;

/// The entries, encoded. A launcher can then read them without a copy, which would add to its bot's peak memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct KeptFiles(#[serde(with = "serde_bytes")] Vec<u8>);

/// A folder comes before what it holds.
#[derive(Serialize, Deserialize)]
struct KeptEntry<'a> {
    path: &'a [u8],
    /// `None` for a folder.
    content: Option<&'a [u8]>,
}

impl KeptFiles {
    /// All that the folder holds besides the move's input, its output and its unchanged data files. The move must
    /// have stayed within its limits on files.
    pub fn collect(folder: &Path, data: &[DataFile], move_files: [&str; 2]) -> io::Result<KeptFiles> {
        let mut kept = KeptFiles::default();
        let inner = |entry: &DirEntry| entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned();
        let may_be_kept = |entry: &DirEntry| {
            let path = inner(entry);
            let is_of_the_move = move_files.iter().any(|name| path == Path::new(name));
            !is_of_the_move && path.as_os_str().len() <= MAX_PATH_BYTES
        };
        for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(may_be_kept) {
            let entry = entry?;
            let path = inner(&entry);
            if entry.file_type().is_dir() {
                kept.add(&path, None);
            } else if entry.file_type().is_file() {
                match fs::read(entry.path()) {
                    Ok(content) if is_unchanged_data(&path, &content, data) => {}
                    Ok(content) => kept.add(&path, Some(&content)),
                    // The bot could not read it either.
                    Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(kept)
    }

    fn add(&mut self, path: &Path, content: Option<&[u8]>) {
        let entry = KeptEntry { path: &system::path_to_bytes(path), content };
        postcard::to_io(&entry, &mut self.0).expect("memory takes any entry");
    }

    /// For [`MoveJob::kept_files`](crate::MoveJob::kept_files).
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The paths of the files, without the folders.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        entries(&self.0)
            .filter(|entry| entry.content.is_some())
            .map(|entry| system::path_from_bytes(entry.path))
    }

    /// Puts the kept files into a folder, in place of any data files of the same names.
    pub fn restore(kept: &[u8], folder: &Path) -> io::Result<()> {
        for KeptEntry { path, content } in entries(kept) {
            let path = folder.join(system::path_from_bytes(path));
            match (path.symlink_metadata().map(|about| about.is_dir()), content) {
                (Ok(true), None) => continue,
                (Ok(true), Some(_)) => fs::remove_dir_all(&path)?,
                (Ok(false), _) => fs::remove_file(&path)?,
                (Err(_), _) => {}
            }
            match content {
                Some(content) => File::create_new(&path)?.write_all(content)?,
                None => fs::create_dir(&path)?,
            }
        }
        Ok(())
    }
}

fn entries(mut rest: &[u8]) -> impl Iterator<Item = KeptEntry<'_>> {
    std::iter::from_fn(move || {
        let (entry, after) = postcard::take_from_bytes(rest).ok()?;
        rest = after;
        Some(entry)
    })
}

/// The contents are compared, since a quick move may change a file within one tick of its clock.
fn is_unchanged_data(path: &Path, content: &[u8], data: &[DataFile]) -> bool {
    let source_in = |file: &DataFile| {
        let inside = path.strip_prefix(&file.name).ok()?;
        Some(PathBuf::from_iter(Path::new(file.source.as_ref()?).iter().chain(inside)))
    };
    data.iter().find_map(source_in).is_some_and(|source| {
        let has_its_size = source.metadata().is_ok_and(|about| about.len() == content.len() as u64);
        has_its_size && fs::read(source).is_ok_and(|original| original == content)
    })
}
