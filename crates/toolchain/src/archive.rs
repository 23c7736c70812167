//! The kinds of archives, by their names and their first bytes.

use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum ArchiveKind {
    Zip,
    Tar,
    GzippedTar,
    SevenZip,
    Rar,
}

const ENDINGS: [(&str, ArchiveKind); 6] = [
    (".zip", ArchiveKind::Zip),
    (".tar.gz", ArchiveKind::GzippedTar),
    (".tgz", ArchiveKind::GzippedTar),
    (".tar", ArchiveKind::Tar),
    (".7z", ArchiveKind::SevenZip),
    (".rar", ArchiveKind::Rar),
];
const NOT_UNPACKED: [&str; 7] = [".gz", ".xz", ".bz2", ".zst", ".txz", ".tbz2", ".zipx"];

const SIGNATURES: [(&[u8], ArchiveKind); 4] = [
    (b"PK\x03\x04", ArchiveKind::Zip),
    (b"7z\xBC\xAF\x27\x1C", ArchiveKind::SevenZip),
    (b"Rar!\x1A\x07\x00", ArchiveKind::Rar),
    (b"Rar!\x1A\x07\x01\x00", ArchiveKind::Rar),
];

/// The kind of archive that starts with these bytes.
pub fn kind_by_signature(start: &[u8]) -> Option<ArchiveKind> {
    SIGNATURES.into_iter().find(|(signature, _)| start.starts_with(signature)).map(|(_, kind)| kind)
}

/// The kind of archive that a file's name stands for, and the name without that ending.
pub fn split_name(name: &str) -> Option<(&str, ArchiveKind)> {
    let lower = name.to_ascii_lowercase();
    let (ending, kind) = ENDINGS.into_iter().find(|(ending, _)| lower.ends_with(ending))?;
    Some((&name[..name.len() - ending.len()], kind))
}

pub fn kind_of(path: &Path) -> Option<ArchiveKind> {
    split_name(&path.file_name()?.to_string_lossy()).map(|(_, kind)| kind)
}

/// The message for an archive of a kind that is not unpacked, wherever it lies.
pub fn refusal(name: &str) -> Option<String> {
    let lower = name.to_ascii_lowercase();
    let is_refused = split_name(name).is_none() && NOT_UNPACKED.iter().any(|ending| lower.ends_with(ending));
    is_refused.then(|| {
        format!("{name} is an archive that is not unpacked; hand in the source, a .zip or a .tar.gz")
    })
}

/// Whether a file is named like an archive, of a kind that is unpacked or not.
pub fn is_archive(path: &Path) -> bool {
    kind_of(path).is_some() || refusal(&path.to_string_lossy()).is_some()
}

/// The name of a contest whose folder or archive, at `path`, has this name.
pub fn contest_name(name: &str, path: &Path) -> String {
    split_name(name).filter(|_| !path.is_dir()).map_or(name, |(stem, _)| stem).into()
}
