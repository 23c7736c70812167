//! Reading an archive, within bounds. No path that it gives leads out of the folder it is joined to.

use std::fmt::Display;
use std::io::{self, Read, Seek};
use std::path::PathBuf;

use referee_common::{LocalEncoding, Reading, system, text};

use super::converter::Converter;
use super::snapshot::{IntakeError, MAX_PATH, is_junk};
use crate::archive::{ArchiveKind, kind_by_signature, split_name};

const MAX_NOTES: usize = 20;

#[derive(Clone, Copy)]
pub struct ArchiveBounds {
    /// Folders and junk files are entries too.
    pub entries: usize,
    /// Of all entries together, unpacked.
    pub bytes: u64,
    /// Of one part of a path.
    pub name_bytes: usize,
    pub too_large: fn() -> IntakeError,
}

/// A file or a folder of an archive.
pub struct ArchiveMember<'a> {
    pub path: PathBuf,
    /// `None` for a folder.
    pub content: Option<&'a mut dyn Read>,
    /// As the archive states it, which proves nothing.
    pub size: u64,
}

/// Takes one member. The outer error is the archive's.
pub type Visit<'a> = &'a mut dyn FnMut(ArchiveMember) -> io::Result<Result<(), IntakeError>>;

pub struct ArchiveReader<'a> {
    name: &'a str,
    bounds: ArchiveBounds,
    encoding: LocalEncoding,
    /// The worst way in which a member's name was read.
    reading: Reading,
    notes: Vec<String>,
}

impl<'a> ArchiveReader<'a> {
    /// The ending of `name` says what kind of archive it is, unless its first bytes say otherwise.
    pub fn new(name: &'a str, bounds: ArchiveBounds, encoding: LocalEncoding) -> ArchiveReader<'a> {
        ArchiveReader { name, bounds, encoding, reading: Reading::Unicode, notes: Vec::new() }
    }

    /// Visits every member but junk, and gives notes on those that were left out.
    pub fn read(mut self, mut bytes: impl Read + Seek, visit: Visit) -> Result<Vec<String>, IntakeError> {
        let name = self.name;
        let mut start = Vec::new();
        let read_start = bytes.by_ref().take(8).read_to_end(&mut start);
        read_start.and_then(|_| bytes.rewind()).map_err(|error| Self::broken(name, error))?;
        let by_signature = kind_by_signature(&start);
        match by_signature.or(split_name(name).map(|(_, kind)| kind)).unwrap_or(ArchiveKind::Zip) {
            ArchiveKind::Zip => self.read_zip(bytes, visit),
            ArchiveKind::Tar => self.read_tar(bytes, visit),
            ArchiveKind::GzippedTar => self.read_tar(flate2::read::MultiGzDecoder::new(bytes), visit),
            _ if by_signature.is_none() => {
                Err(Self::broken(name, "it is not the archive that its name says"))
            }
            ArchiveKind::SevenZip => {
                Converter::for_seven_zip(name)?.run(bytes, |tar| self.read_tar(tar, visit))
            }
            ArchiveKind::Rar => Converter::for_rar(name)?.run(bytes, |tar| self.read_tar(tar, visit)),
        }?;
        self.notes.extend(self.encoding.remark(&format!("a file name in {}", self.name), self.reading));
        Ok(self.notes)
    }

    pub fn broken(name: &str, why: impl Display) -> IntakeError {
        IntakeError::Unusable(format!("{name} cannot be unpacked: {why}"))
    }

    fn read_zip(&mut self, bytes: impl Read + Seek, visit: Visit) -> Result<(), IntakeError> {
        let broken = |error| Self::broken(self.name, error);
        let mut zip = zip::ZipArchive::new(bytes).map_err(broken)?;
        if zip.len() > self.bounds.entries || zip.decompressed_size().unwrap_or(0) > self.bounds.bytes.into()
        {
            return Err((self.bounds.too_large)());
        }
        for index in 0..zip.len() {
            let mut file = zip.by_index(index).map_err(|error| Self::broken(self.name, error))?;
            let name = file.name_raw().to_vec();
            let size = file.size();
            let is_link = file.is_symlink();
            self.offer(&name, is_link, size, &mut file, visit)?;
        }
        Ok(())
    }

    fn read_tar(&mut self, bytes: impl Read, visit: Visit) -> Result<(), IntakeError> {
        let name = self.name;
        let bounds = self.bounds;
        let broken = |error| Self::broken(name, error);
        // Each entry has a header, and may have another for a long name.
        let mut stream = bytes.take(bounds.bytes + 4096 * bounds.entries as u64);
        let mut read_all = || {
            let mut archive = tar::Archive::new(&mut stream);
            let mut total = 0u64;
            for (index, entry) in archive.entries().map_err(broken)?.enumerate() {
                let mut entry = entry.map_err(broken)?;
                let kind = entry.header().entry_type();
                let size = entry.size();
                let mut path = entry.path_bytes().to_vec();
                total = total.saturating_add(size);
                if index == bounds.entries || total > bounds.bytes {
                    return Err((bounds.too_large)());
                } else if kind.is_pax_global_extensions() {
                    continue;
                } else if kind.is_dir() {
                    path.push(b'/');
                }
                let is_link = !(kind.is_dir() || kind.is_file() || kind.is_gnu_sparse());
                self.offer(&path, is_link, size, &mut entry, visit)?;
            }
            // Gzip's checksum comes last.
            io::copy(archive.into_inner(), &mut io::sink()).map(drop).map_err(broken)
        };
        let outcome = read_all();
        if stream.limit() == 0 { Err((bounds.too_large)()) } else { outcome }
    }

    fn offer(
        &mut self,
        raw_name: &[u8],
        is_link: bool,
        size: u64,
        content: &mut dyn Read,
        visit: Visit,
    ) -> Result<(), IntakeError> {
        let decoded = self.encoding.decode(raw_name);
        self.reading = self.reading.max(decoded.reading);
        let path = decoded.text.replace('\\', "/");
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty() && *part != ".").collect();
        let is_unfit =
            |part: &&str| part.len() > self.bounds.name_bytes || part.contains('\0') || *part == "..";
        if is_link || path.starts_with('/') || path.len() > MAX_PATH || parts.iter().any(is_unfit) {
            let path = text::shorten(&path, 80);
            let name = self.name;
            self.notes
                .push(format!("{path} in {name} was left out: it is a link, or its path is not allowed"));
            self.notes.truncate(MAX_NOTES);
            return Ok(());
        } else if parts.is_empty() || parts.iter().any(|part| is_junk(part.as_ref())) {
            return Ok(());
        }
        let content = if path.ends_with('/') { None } else { Some(content) };
        visit(ArchiveMember { path: system::path_from_bytes(parts.join("/").as_bytes()), content, size })
            .map_err(|error| Self::broken(self.name, error))?
    }
}
