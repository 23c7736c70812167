//! Ready executables: Linux binaries, and scripts that start with `#!`.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use referee_common::text;

const ELF: &[u8] = b"\x7FELF";
const THIS_MACHINE: u8 = if cfg!(target_arch = "x86_64") { 62 } else { 183 };

/// The first bytes of a file, or none if it cannot be read.
pub fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut bytes));
    }
    bytes
}

/// Decides by the first bytes, since uploads and archives usually lose the executable bit.
pub fn looks_executable(path: &Path, head: &[u8]) -> bool {
    let name = text::file_name(path.file_name().unwrap_or_default()).to_lowercase();
    let leftover = [".o", ".so", ".bak", ".txt", ".orig", "~"].iter().any(|ending| name.ends_with(ending));
    !leftover && !name.contains(".so.") && (head.starts_with(ELF) || interpreter(head).is_some())
}

pub fn is_executable(path: &Path) -> bool {
    looks_executable(path, &head(path))
}

pub fn is_binary(path: &Path) -> bool {
    head(path).starts_with(ELF)
}

pub fn is_foreign_binary(head: &[u8]) -> bool {
    head.starts_with(ELF) && (head.get(4), head.get(18)) != (Some(&2), Some(&THIS_MACHINE))
}

/// The words of the `#!` line, without `env`.
pub fn interpreter(head: &[u8]) -> Option<Vec<String>> {
    let line = head
        .strip_prefix(b"\xEF\xBB\xBF")
        .unwrap_or(head)
        .strip_prefix(b"#!")?
        .split(|&byte| byte == b'\n')
        .next()?;
    let line = String::from_utf8_lossy(line).replace(char::is_control, " ");
    let words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    Some(words.map(String::from).collect::<Vec<_>>()).filter(|words| !words.is_empty())
}

/// Where a command is, by its name on `PATH` or by its path.
pub fn on_path(command: &str) -> Option<PathBuf> {
    let runs = |path: &PathBuf| {
        path.metadata().is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
    };
    let found = match command.contains('/') {
        true => Some(PathBuf::from(command)).filter(runs),
        false => {
            std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(command)).find(runs)
        }
    };
    std::path::absolute(found?).ok()
}
