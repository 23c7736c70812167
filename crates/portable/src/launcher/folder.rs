//! The folder that a program writes in.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use referee_common::{files, system};
use referee_exec::{DataFile, ExecError, KeptFiles, MAX_STRAYS, MoveJob, Output, ProgramKind};

/// That of a move is removed when this is dropped.
pub struct WorkFolder {
    pub path: PathBuf,
    pub kind: ProgramKind,
    /// What was put there for the program. It does not count for as long as it is unchanged.
    given: HashMap<PathBuf, EntryVersion>,
}

/// A file's size and time. A folder has none, and is the same whatever it holds.
type EntryVersion = Option<(u64, SystemTime)>;

fn version_of(about: &Metadata) -> EntryVersion {
    Some((about.len(), about.modified().ok()?)).filter(|_| !about.is_dir())
}

pub struct FileTally {
    pub count: u64,
    pub bytes: u64,
}

impl WorkFolder {
    pub fn of_build(path: &Path) -> WorkFolder {
        WorkFolder { path: path.into(), kind: ProgramKind::Compiler, given: HashMap::new() }
    }

    /// Makes the folder, with the move's input, a copy of each data file, and the kept files.
    pub fn for_move(path: PathBuf, data: &[DataFile], job: MoveJob) -> Result<WorkFolder, ExecError> {
        let mut folder = WorkFolder { path, kind: ProgramKind::Bot, given: HashMap::new() };
        folder.fill(data, job).map_err(|error| ExecError::filling(&folder.path, error))?;
        let given = folder.new_entries(u64::MAX).into_iter();
        folder.given = given.map(|(path, about)| (path, version_of(&about))).collect();
        KeptFiles::restore(job.kept_files.unwrap_or_default(), &folder.path)
            .map_err(|error| ExecError::filling(&folder.path, error))?;
        Ok(folder)
    }

    fn fill(&self, data: &[DataFile], job: MoveJob) -> io::Result<()> {
        fs::create_dir(&self.path)?;
        for file in data {
            file.copy_into(&self.path)?;
        }
        files::write(&self.path.join(job.input_name), job.input)
    }

    /// Counts what the program has made or changed, until there is more than `most`.
    pub fn tally(&self, most: u64) -> FileTally {
        let entries = self.new_entries(most);
        let sizes = entries.iter().filter(|(_, about)| !about.is_dir()).map(|(_, about)| about.len());
        FileTally { count: entries.len() as u64, bytes: sizes.sum() }
    }

    fn new_entries(&self, most: u64) -> Vec<(PathBuf, Metadata)> {
        let mut found = Vec::new();
        let mut folders = vec![self.path.clone()];
        while let Some(folder) = folders.pop() {
            for path in paths_in(&folder) {
                // The listing's own figures lag behind on Windows, while a file is open.
                let Ok(about) = path.symlink_metadata() else { continue };
                folders.extend(about.is_dir().then(|| path.clone()));
                if self.given.get(&path) != Some(&version_of(&about)) {
                    found.push((path, about));
                }
                if found.len() as u64 > most {
                    return found;
                }
            }
        }
        found
    }

    /// The first few names that the program has added, besides that of its output.
    pub fn strays(&self, job: MoveJob) -> Vec<String> {
        let added = paths_in(&self.path)
            .filter(|path| !self.given.contains_key(path) && !path.ends_with(job.output_name));
        added
            .take(MAX_STRAYS)
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy().into())
            .collect()
    }

    /// Reads the start of a file that the program left. Its name must be exact, as on Linux, even where the
    /// file system ignores letter case.
    pub fn read(&self, name: &str, most: usize) -> io::Result<Output> {
        let Some(path) = paths_in(&self.path).find(|path| path.ends_with(name)) else {
            return Ok(Output::Missing);
        };
        let about = path.symlink_metadata()?;
        if !about.is_file() {
            let kinds = [(about.is_symlink(), "a link"), (about.is_dir(), "a folder")];
            let kind = kinds.into_iter().find(|&(is_it, _)| is_it).map_or("a special file", |(_, kind)| kind);
            return Ok(Output::Special(kind.into()));
        }
        system::set_mode(&path, 0o600)?;
        let mut bytes = Vec::new();
        File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(Output::Data { bytes, size: about.len() })
    }

    pub fn disk_is_full(&self) -> bool {
        let is_full = |disk: fs4::FsStats| {
            disk.total_space() > 0 && disk.available_space() < 4 * disk.allocation_granularity()
        };
        fs4::statvfs(&self.path).is_ok_and(is_full)
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        if self.kind == ProgramKind::Bot {
            remove(&self.path);
        }
    }
}

/// The folder's entries, even if the program has locked its owner out.
fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    if folder.symlink_metadata().is_ok_and(|about| about.is_dir() && system::mode(&about) & 0o700 != 0o700) {
        let _ = system::set_mode(folder, 0o700);
    }
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Removes as much as the system allows. Nested folders are moved to the top in turn, so that no path grows too long.
pub fn remove(top: &Path) {
    let mut folders = vec![top.to_owned()];
    let mut moved = 0u64;
    while let Some(folder) = folders.pop() {
        let is_folder = |path: &PathBuf| path.symlink_metadata().is_ok_and(|about| about.is_dir());
        for inner in Vec::from_iter(paths_in(&folder).filter(is_folder)) {
            moved += 1;
            let target = top.join(format!("referee-moved-{moved}"));
            if system::set_mode(&inner, 0o700).and_then(|()| fs::rename(&inner, &target)).is_ok() {
                folders.push(target);
            }
        }
    }
    let _ = fs::remove_dir_all(top);
}
