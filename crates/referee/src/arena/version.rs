//! A program's version. Its games count only while that stays the same, so all that can change its play goes in.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use referee_common::{Error, LocalEncoding, Result, files};
use referee_record::{Contestant, DataUse, Recipe};
use referee_toolchain::{Build, Languages, is_header, is_system_software};
use walkdir::WalkDir;

use super::{Arena, BuiltBot};

/// Its entry in a manifest. `rejudges` is how often `--rejudge` was given for it.
pub fn contestant(built: &BuiltBot, rejudges: usize, arena: &Arena) -> Result<Contestant> {
    let build = &built.build;
    let languages = &arena.options.languages;
    let encoding = arena.options.build.encoding;
    let mut who = Contestant {
        start: arena.start_of(built),
        trial_hash: built.trial_hash.clone(),
        ..build.contestant(languages, rejudges)
    };

    let mut more = Vec::new();
    for path in organizers_paths(build, languages) {
        more.push(describe_path(&path).map_err(Error::input_io("read", &path))?);
    }
    more.extend(who.raised_memory_mib.map(|mib| format!("{mib} MiB")));
    // Another judge may lead the trial to another finding.
    if who.profile.data != DataUse::All && arena.judge.is_some() {
        more.push(serde_json::json!(who.profile.data).to_string());
    }
    if encoding != LocalEncoding::default() && has_local_source(build, languages) {
        more.push(encoding.to_string());
    }
    if !more.is_empty() {
        who.version =
            blake3::hash(serde_json::json!([who.version, more]).to_string().as_bytes()).to_hex()[..12].into();
    }
    Ok(who)
}

/// What the tournament file has it use outside its submission, such as a wrapper. The system's own programs are
/// left out, as the usual compilers are.
fn organizers_paths(build: &Build, languages: &Languages) -> Vec<PathBuf> {
    let mut read = Vec::new();
    let mut words = Vec::new();
    if let Recipe::Command { words: own_words, read: own_read } = &build.submission.recipe {
        read.extend(own_read.iter().filter(|path| path.is_absolute()).cloned());
        words.extend(own_words.iter().cloned());
    }
    for row in languages.changes().into_iter().filter(|row| row.family() == build.language) {
        read.extend(row.read);
        words.extend(row.build.into_iter().chain(row.run));
    }
    words.extend(build.submission.settings.args.iter().cloned());
    let is_named = |path: &&PathBuf| {
        let names_it = |word: &&String| path.file_name().is_some_and(|name| name == word.as_str());
        words.iter().filter(names_it).any(|word| !Languages::is_usual_command(word))
    };
    let found_on_path = build.tools.iter().map(|tool| &tool.path).filter(is_named).cloned();
    let named_in_full = words.iter().map(PathBuf::from).filter(|path| path.is_absolute() && path.is_file());
    read.extend(found_on_path.chain(named_in_full).filter(|path| !is_system_software(path)));
    read
}

/// A hash of its contents, which is the same wherever they lie. A part of the system is known by its path.
fn describe_path(path: &Path) -> io::Result<String> {
    if is_system_software(path) || ["/proc", "/sys", "/dev"].iter().any(|special| path.starts_with(special)) {
        return Ok(path.display().to_string());
    }
    let mut hasher = blake3::Hasher::new();
    if path.is_file() {
        hasher.update_reader(File::open(path)?)?;
    } else if path.is_dir() {
        // Tools write these by themselves.
        let is_incidental = |file: &PathBuf| file.iter().any(|part| part == "__pycache__" || part == ".git");
        for file in files::walk(path)?.into_iter().filter(|file| !is_incidental(file)) {
            // A file that the referee cannot read is closed to the program too.
            if let Ok(content) = File::open(path.join(&file)) {
                hasher.update(file.as_os_str().as_encoded_bytes());
                hasher.update(blake3::Hasher::new().update_reader(content)?.finalize().as_bytes());
            }
        }
        for (link, target) in links_in(path)? {
            hasher.update(format!("{:?} {target:?}", link.strip_prefix(path)).as_bytes());
        }
    }
    Ok(hasher.finalize().to_string())
}

/// Each link under the folder, with its target.
fn links_in(folder: &Path) -> io::Result<BTreeMap<PathBuf, PathBuf>> {
    let mut links = BTreeMap::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry?;
        if entry.path_is_symlink() {
            links.insert(entry.path().into(), entry.path().read_link()?);
        }
    }
    Ok(links)
}

/// Whether one of its sources is not UTF-8, and so is read in the tournament's encoding.
fn has_local_source(build: &Build, languages: &Languages) -> bool {
    let Some(folder) = build.submission.folder() else { return false };
    let is_local = |file: &PathBuf| {
        let is_source = languages.knows(file) || is_header(file);
        is_source && std::fs::read(folder.join(file)).is_ok_and(|bytes| str::from_utf8(&bytes).is_err())
    };
    files::walk(folder).is_ok_and(|all| all.iter().any(is_local))
}
