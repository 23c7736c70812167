//! Unpacking a zip, in memory, within the size limits of a submission.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use referee_common::text;

use super::snapshot::{IntakeError, MAX_FILES, MAX_PATH, Snapshot, is_junk};
use crate::executable;
use crate::languages::Languages;

/// Replaces a submission's only zip by its contents, unless there is a program beside it.
pub fn unzip(snapshot: Snapshot, languages: &Languages) -> Result<Snapshot, IntakeError> {
    let is_zip = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let is_program =
        |(path, bytes): (&Path, &[u8])| languages.knows(path) || executable::looks_executable(path, bytes);
    let zips: Vec<_> = snapshot.files().filter(|(path, _)| is_zip(path)).collect();
    match zips[..] {
        [(path, bytes)] if !snapshot.files().any(is_program) => {
            let mut unpacked = unpack(&text::file_name(path), bytes)?;
            unpacked.notes.extend(snapshot.notes);
            Ok(unpacked)
        }
        _ => Ok(snapshot),
    }
}

fn unpack(name: &str, bytes: &[u8]) -> Result<Snapshot, IntakeError> {
    let broken =
        |why: &dyn std::fmt::Display| IntakeError::Unusable(format!("{name} cannot be unpacked: {why}"));
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    // Folders and junk files are entries of the zip too, so it may have more entries than the submission has files.
    if zip.len() > 10 * MAX_FILES {
        return Err(IntakeError::too_large());
    }
    let mut snapshot = Snapshot::default();
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(|error| broken(&error))?;
        let path = text::decode(file.name_raw()).replace('\\', "/");
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
        let unfit = path.len() > MAX_PATH || parts.iter().any(|part| part.len() > 200 || part.contains('\0'));
        if path.starts_with('/') || parts.contains(&"..") || file.is_symlink() || unfit {
            snapshot.notes.push(format!(
                "{} in {name} was left out: it is a link, or its path is not allowed",
                text::shorten(&path, 80)
            ));
            snapshot.notes.truncate(20);
        } else if !path.ends_with('/')
            && !parts.is_empty()
            && !parts.iter().any(|part| is_junk(part.as_ref()))
        {
            let inside: PathBuf = parts.iter().collect();
            snapshot.add(inside, file.size(), file).map_err(|error| broken(&error))??;
        }
    }
    if snapshot.has_clash() { Err(broken(&"one name is both a file and a folder")) } else { Ok(snapshot) }
}
