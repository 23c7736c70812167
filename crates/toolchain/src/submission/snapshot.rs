//! A submission's files, read once, so that what is hashed is what is built and kept.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use referee_common::{Error, files, system, text};
use referee_record::folder::holds_only_results;

use crate::executable;

pub const MAX_BYTES: u64 = 128 << 20;
pub const MAX_FILES: usize = 2000;
/// Deeper paths, or longer ones, might not fit under the folders that hold our copies.
pub const MAX_PATH: usize = 1000;

#[derive(Debug, Default)]
pub struct Snapshot {
    files: BTreeMap<PathBuf, Vec<u8>>,
    bytes: u64,
    /// What was left out, and why.
    pub notes: Vec<String>,
    /// Which files are not added.
    left_out: Option<fn(&Path) -> bool>,
}

/// Why files could not be taken in.
pub enum IntakeError {
    /// The submission's own fault, in words for its author.
    Unusable(String),
    /// It is past the limits of a submission.
    TooLarge,
    Failed(Error),
}

impl IntakeError {
    /// The submission's fault in words, or else the error.
    pub fn reason(self) -> Result<String, Error> {
        match self {
            IntakeError::Unusable(reason) => Ok(reason),
            IntakeError::TooLarge => {
                Ok(format!("it is over the limit of {} MiB or {MAX_FILES} files", MAX_BYTES >> 20))
            }
            IntakeError::Failed(error) => Err(error),
        }
    }

    fn reading(path: &Path) -> impl FnOnce(io::Error) -> IntakeError + '_ {
        move |error| IntakeError::Failed(Error::input_io("read", path)(error))
    }
}

/// What operating systems and tools leave behind.
pub fn is_junk(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with('.') || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

impl Snapshot {
    /// An empty snapshot, to which no file is added whose path passes this test.
    pub fn leaving_out(left_out: fn(&Path) -> bool) -> Snapshot {
        Snapshot { left_out: Some(left_out), ..Snapshot::default() }
    }

    /// Each file's path and content.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    pub fn content(&self, path: &Path) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    pub fn of_files(files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Snapshot {
        Snapshot { files: files.into_iter().collect(), ..Snapshot::default() }
    }

    /// Every file of a folder that [`Snapshot::write`] made, or of a copy of that folder.
    pub fn of_copy(folder: &Path) -> io::Result<Snapshot> {
        let read = |file: PathBuf| fs::read(folder.join(&file)).map(|bytes| (file, bytes));
        Ok(Snapshot::of_files(files::walk(folder)?.into_iter().map(read).collect::<io::Result<Vec<_>>>()?))
    }

    /// Adds a file or a folder under the name `inside`.
    pub fn add_path(&mut self, path: &Path, inside: &Path) -> Result<(), IntakeError> {
        if path.is_dir() {
            self.add_folder(&files::resolve(path), path, inside)
        } else {
            self.add_file(path, inside)
        }
    }

    fn add_folder(&mut self, root: &Path, folder: &Path, inside: &Path) -> Result<(), IntakeError> {
        if inside.as_os_str().len() > MAX_PATH {
            return Err(IntakeError::Unusable("its folders are nested too deeply".into()));
        }
        for entry in fs::read_dir(folder).map_err(IntakeError::reading(folder))? {
            let entry = entry.map_err(IntakeError::reading(folder))?;
            let name = entry.file_name();
            let path = entry.path();
            let inside = inside.join(&name);
            let cargo_output = name == "target" && folder.join("Cargo.toml").exists();
            if is_junk(&name) || cargo_output || self.is_left_out(&inside) || holds_only_results(&path) {
                continue;
            }
            if path.is_symlink() && !(path.is_file() && files::resolve(&path).starts_with(root)) {
                self.notes.push(format!("{} is a link, and was not followed", text::file_name(&inside)));
                self.notes.truncate(20);
            } else if path.is_dir() {
                self.add_folder(root, &path, &inside)?;
            } else if path.is_file() {
                self.add_file(&path, &inside)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, inside: &Path) -> Result<(), IntakeError> {
        let about = path.metadata().map_err(IntakeError::reading(path))?;
        if !about.is_file() {
            return Err(IntakeError::Unusable("it is not a regular file".into()));
        }
        let file = File::open(path).map_err(IntakeError::reading(path))?;
        self.add(inside.into(), about.len(), file).map_err(IntakeError::reading(path))?
    }

    /// `claimed` is the size that the file says it has. The reading is bounded all the same.
    pub fn add(
        &mut self,
        inside: PathBuf,
        claimed: u64,
        content: impl Read,
    ) -> io::Result<Result<(), IntakeError>> {
        if self.is_left_out(&inside) {
            return Ok(Ok(()));
        }
        let room = MAX_BYTES - self.bytes;
        let mut bytes = Vec::new();
        if claimed > room
            || self.files.len() == MAX_FILES
            || content.take(room + 1).read_to_end(&mut bytes)? as u64 > room
        {
            return Ok(Err(IntakeError::TooLarge));
        }
        self.bytes += bytes.len() as u64;
        self.files.insert(files::with_slashes(&inside), bytes);
        Ok(Ok(()))
    }

    fn is_left_out(&self, path: &Path) -> bool {
        self.left_out.is_some_and(|is_left_out| is_left_out(path))
    }

    pub fn retain(&mut self, keep: impl Fn(&Path) -> bool) {
        self.files.retain(|path, _| keep(path));
    }

    /// Whether one path names both a file and a folder.
    pub fn has_clash(&self) -> bool {
        self.files.keys().any(|path| path.ancestors().skip(1).any(|folder| self.files.contains_key(folder)))
    }

    /// Removes the leading folders that all its files share.
    pub fn unwrapped(mut self) -> Snapshot {
        let shared = |folder: &&Path| self.files.keys().all(|path| path.starts_with(folder));
        let wrapper = self.files.keys().next().and_then(|path| path.ancestors().skip(1).find(shared));
        let depth = wrapper.map_or(0, |wrapper| wrapper.iter().count());
        self.files = self
            .files
            .into_iter()
            .map(|(path, bytes)| (files::with_slashes(&PathBuf::from_iter(path.iter().skip(depth))), bytes))
            .collect();
        self.notes.sort();
        self
    }

    /// It is the same on every system.
    pub fn hash(&self) -> String {
        let mut files =
            Vec::from_iter(self.files.iter().map(|(path, bytes)| (system::path_to_bytes(path), bytes)));
        let is_slash = |byte: &u8| *byte == b'/';
        files.sort_by(|(one, _), (other, _)| one.split(is_slash).cmp(other.split(is_slash)));
        let mut hasher = blake3::Hasher::new();
        for (path, bytes) in &files {
            for part in [path, *bytes] {
                hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
            }
        }
        hasher.finalize().to_hex().to_string()
    }

    /// Executables get their executable bit here, whether or not they came with one.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(inside, bytes)| {
            let path = folder.join(inside);
            files::create_parent(&path)?;
            let mut file = File::create_new(&path).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => io::Error::other(format!(
                    "{} differs from another file of its submission only in letter case, which this file system ignores",
                    text::file_name(inside)
                )),
                _ => error,
            })?;
            file.write_all(bytes)?;
            let mode = if executable::looks_executable(inside, bytes) { 0o755 } else { 0o644 };
            system::set_mode(&path, mode)
        })
    }
}
