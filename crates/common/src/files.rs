//! Small operations on files that several parts need.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::{Error, Result, refuse};

/// The ending of a file or folder that is still being written. A later run overwrites it.
pub const PARTIAL: &str = ".partial";

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Reads a file that a user named, or refuses one over the limit. `kind` is, say, "a sheet".
pub fn read_at_most(path: &Path, max_mib: u64, kind: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let max_bytes = max_mib << 20;
    let read = File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(Error::input_io("read", path))? as u64 > max_bytes {
        refuse!("{} is over {max_mib} MiB, the limit for {kind}", path.display());
    }
    Ok(bytes)
}

/// Replaces a file so that a reader, or a power cut, finds the old content or the new.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let temporary = with_ending(path, PARTIAL);
    // Whatever has that name is removed first, so that a link there is never written through.
    let _ = fs::remove_file(&temporary);
    let written = File::create_new(&temporary).and_then(|file| {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        writer.into_inner()?.sync_data()?;
        fs::rename(&temporary, path)
    });
    written.inspect_err(|_| _ = fs::remove_file(&temporary)).map_err(Error::input_io("write", path))
}

pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    replace_with(path, |writer| writer.write_all(content.as_ref()))
}

/// The files under a folder, relative to it, sorted, and with `/` between the parts. Links are left out.
pub fn walk(root: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root).min_depth(1) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(with_slashes(entry.path().strip_prefix(root).expect("it lies under the root")));
        }
    }
    files.sort();
    Ok(files)
}

/// A relative path with `/` between its parts, which Windows takes too.
pub fn with_slashes(path: &Path) -> PathBuf {
    Vec::from_iter(path).join(OsStr::new("/")).into()
}

pub fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Writes a file, and creates the folders above it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    create_parent(path).and_then(|()| fs::write(path, content))
}

pub fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    walk(from)?.iter().try_for_each(|file| {
        create_parent(&to.join(file))?;
        fs::copy(from.join(file), to.join(file)).map(drop)
    })
}

/// Creates and fills a folder if it does not exist. It is filled under another name and then renamed, so
/// it is never seen half filled. The caller holds a lock.
pub fn create_folder_once(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    let temporary = with_ending(path, PARTIAL);
    let _ = fs::remove_dir_all(&temporary);
    let made = fs::create_dir_all(&temporary).and_then(|()| fill(&temporary));
    made.and_then(|()| fs::rename(&temporary, path)).map_err(Error::machine_io("write", path))
}

/// The absolute path without links, of a file that need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or(path.into());
    let resolved = absolute.ancestors().find_map(|ancestor| {
        let real = dunce::canonicalize(ancestor).ok()?;
        let rest = absolute.strip_prefix(ancestor).ok()?;
        Some(real.components().chain(rest.components()).collect())
    });
    resolved.unwrap_or(absolute)
}

/// Whether a path is relative and has no `..`, so that it stays inside any folder that it is joined to.
pub fn is_plain_relative(path: &Path) -> bool {
    path.components().next().is_some() && path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Whether `path` is still inside `folder` once its links are followed.
pub fn is_inside(folder: &Path, path: &Path) -> bool {
    resolve(path).starts_with(resolve(folder))
}

/// The first of `PATH.old-1`, `PATH.old-2` and so on that does not exist.
pub fn free_old_name(path: &Path) -> PathBuf {
    let numbered = |number| with_ending(path, &format!(".old-{number}"));
    (1u64..).map(numbered).find(|path| !path.exists()).expect("some number is free")
}
