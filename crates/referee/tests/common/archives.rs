//! Archives for the tests, from the name and the content of each entry.

use std::io::Write;

use zip::write::SimpleFileOptions;

pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The names are written as they are, even those that lead out of the archive.
pub fn tar_gz(files: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, bytes) in files {
        let name = name.as_ref();
        let bytes = bytes.as_ref();
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name);
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// Stored blocks are the same in Deflate and Deflate64, so only the number of the method differs.
pub fn zip_with_deflate64(name: &str, content: &str) -> Vec<u8> {
    let length = content.len() as u16;
    let block = [&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), content.as_bytes()].concat();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
        .unwrap();
    zip.write_all(&block).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    let central = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    for method in [8, central + 10] {
        bytes[method] = 9;
        bytes[method + 6..][..4].copy_from_slice(&crc32(content.as_bytes()).to_le_bytes());
        bytes[method + 14..][..4].copy_from_slice(&u32::from(length).to_le_bytes());
    }
    bytes
}

/// All files are in one solid block, as 7-Zip packs them.
pub fn seven_zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = sevenz_rust2::ArchiveWriter::new(std::io::Cursor::new(Vec::new())).unwrap();
    let entries = files.iter().map(|(name, _)| sevenz_rust2::ArchiveEntry::new_file(name));
    let contents = files.iter().map(|(_, content)| sevenz_rust2::SourceReader::new(content.as_bytes()));
    archive.push_archive_entries(entries.collect(), contents.collect()).unwrap();
    archive.finish().unwrap().into_inner()
}

/// A 7z from the bytes of its packed data and of its header.
pub fn seven_zip_with_header(data: &[u8], header: &[u8]) -> Vec<u8> {
    let start = [
        &(data.len() as u64).to_le_bytes()[..],
        &(header.len() as u64).to_le_bytes(),
        &crc32(header).to_le_bytes(),
    ]
    .concat();
    [b"7z\xBC\xAF\x27\x1C\0\x04", &crc32(&start).to_le_bytes()[..], &start, data, header].concat()
}

/// A RAR 4 whose files are stored as they are.
pub fn rar(files: &[(&str, &str)]) -> Vec<u8> {
    let block = |kind: u8, flags: u16, body: &[u8]| {
        let rest = [&[kind][..], &flags.to_le_bytes(), &(body.len() as u16 + 7).to_le_bytes(), body].concat();
        [&crc32(&rest).to_le_bytes()[..2], &rest].concat()
    };
    let mut bytes = [&b"Rar!\x1A\x07\0"[..], &block(0x73, 0, &[0; 6])].concat();
    for (name, content) in files {
        let size = (content.len() as u32).to_le_bytes();
        let unix = [3];
        let time = [0; 4];
        let version_and_method = [20, 0x30];
        let body = [
            &size[..],
            &size,
            &unix,
            &crc32(content.as_bytes()).to_le_bytes(),
            &time,
            &version_and_method,
            &(name.len() as u16).to_le_bytes(),
            &0o100_644_u32.to_le_bytes(),
            name.as_bytes(),
        ];
        bytes.extend(block(0x74, 0x8000, &body.concat()));
        bytes.extend(content.as_bytes());
    }
    [bytes, block(0x7B, 0x4000, &[])].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
