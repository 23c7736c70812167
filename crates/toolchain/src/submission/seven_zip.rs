//! Rewriting a 7z as a tar. This runs in a process of its own, since a 7z's header can ask for any amount of memory.

use std::io::{self, BufReader, BufWriter, Read, Write};

use referee_common::system;
use sevenz_rust2::{Archive, ArchiveEntry, ArchiveReader, Password};
use tar::{EntryType, Header};

/// The argument with which the referee's executable runs [`seven_zip_to_tar`].
pub const SEVEN_ZIP_ARG: &str = "__7z-to-tar";

const MAX_MEMORY: u64 = 2 << 30;

/// Reads the file that is the standard input. The error says what is wrong with that archive.
pub fn seven_zip_to_tar(output: impl Write) -> Result<(), String> {
    system::limit_own_memory(MAX_MEMORY);
    convert(output).map_err(|error| match error {
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) => {
            format!("it needs a password, or is packed by an unusual method ({method})")
        }
        _ => "it is damaged".into(),
    })
}

fn convert(output: impl Write) -> Result<(), sevenz_rust2::Error> {
    let mut input = BufReader::new(system::input_as_file()?);
    let mut listing = Archive::read(&mut input, &Password::empty())?;
    move_empty_entries_last(&mut listing);
    let mut archive = ArchiveReader::from_archive(listing, input, Password::empty());
    archive.set_thread_count(1);
    let mut tar = tar::Builder::new(BufWriter::new(output));
    archive.for_each_entries(|entry, content| {
        append(&mut tar, entry, content)?;
        Ok(true)
    })?;
    Ok(tar.into_inner()?.flush()?)
}

/// For each folder or empty file that is listed among the files of a block, `sevenz_rust2` would miss one of those.
fn move_empty_entries_last(archive: &mut Archive) {
    let map = &mut archive.stream_map;
    let files = std::mem::take(&mut archive.files).into_iter().zip(std::mem::take(&mut map.file_block_index));
    let (in_blocks, empty): (Vec<_>, Vec<_>) = files.partition(|(file, _)| file.has_stream);
    let empty = empty.into_iter().map(|(file, _)| (file, None));
    (archive.files, map.file_block_index) = in_blocks.into_iter().chain(empty).unzip();
    for (file, block) in map.file_block_index.iter().enumerate().rev() {
        if let Some(block) = *block {
            map.block_first_file_index[block] = file;
        }
    }
}

/// The name is passed on as it is, in an entry of its own, and checked by whoever reads the tar.
fn append(
    tar: &mut tar::Builder<impl Write>,
    entry: &ArchiveEntry,
    content: &mut dyn Read,
) -> io::Result<()> {
    tar.append(&header(EntryType::GNULongName, entry.name.len() as u64), entry.name.as_bytes())?;
    let kind = match entry {
        _ if is_link(entry) => EntryType::Symlink,
        _ if entry.is_directory => EntryType::Directory,
        _ => EntryType::Regular,
    };
    let mut content = content.take(entry.size);
    tar.append(&header(kind, entry.size), &mut content)?;
    if content.limit() == 0 { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn header(kind: EntryType, size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    header
}

/// The upper half of the attributes is a Unix mode.
fn is_link(entry: &ArchiveEntry) -> bool {
    const FILE_TYPE: u32 = 0o170_000;
    const LINK: u32 = 0o120_000;
    entry.has_windows_attributes && (entry.windows_attributes >> 16) & FILE_TYPE == LINK
}
