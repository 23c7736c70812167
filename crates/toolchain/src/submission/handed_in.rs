//! From the files that one contestant handed in to the files of their submission.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use referee_common::{LocalEncoding, files, text};

use super::snapshot::{IntakeError, MAX_BYTES, MAX_FILES, Snapshot};
use super::unpack::{ArchiveBounds, ArchiveMember, ArchiveReader};
use crate::archive::{self, ArchiveKind};
use crate::executable;
use crate::languages::Languages;
use crate::pattern::Pattern;
use crate::project;

/// An archive may hold more than a submission, since junk and tools' folders are dropped from it.
const BOUNDS: ArchiveBounds = ArchiveBounds {
    entries: 10 * MAX_FILES,
    bytes: 4 * MAX_BYTES,
    name_bytes: 200,
    too_large: || IntakeError::TooLarge,
};

static TAKES_INPUT: Pattern = Pattern::new(
    r"(?i)\bgame\.(?:in|out)\b|stdin|\binput\(|\bcin\b|\bscanf|System\.in\b|\breadln|Console\.Read",
);
static IMPORT_LINE: Pattern =
    Pattern::new(r"(?im)^\s*(?:import|from|#\s*include|mod|uses)\b.*|require\([^)]*\)");

/// A file or a folder that was handed in.
#[derive(Clone)]
pub struct Upload {
    pub path: PathBuf,
    /// Its name in the submission. It is empty for a folder whose files go at the top.
    pub inside: PathBuf,
}

impl Upload {
    /// A file under its own name, or the files of a folder.
    pub fn of(path: &Path) -> Upload {
        let inside = if path.is_dir() { "".as_ref() } else { path.file_name().unwrap_or_default() };
        Upload { path: path.into(), inside: inside.into() }
    }
}

#[derive(Clone, Copy)]
pub struct UploadReader<'a> {
    pub languages: &'a Languages,
    pub encoding: LocalEncoding,
    /// Of a folder or an archive, only the folder or the files of this name are taken.
    pub problem: Option<&'a str>,
    /// Whether the uploads come from a platform's download.
    pub is_download: bool,
}

impl UploadReader<'_> {
    pub fn read(self, uploads: &[Upload]) -> Result<Snapshot, IntakeError> {
        match self.read_leaving_out(uploads, |_| false) {
            Err(IntakeError::TooLarge) => {
                let mut snapshot = self.read_leaving_out(uploads, project::is_in_tool_folder)?;
                let note =
                    "it is too large with the folders of its tools, such as venv, so they were left out";
                snapshot.notes.push(note.into());
                Ok(snapshot)
            }
            outcome => outcome,
        }
    }

    fn read_leaving_out(
        self,
        uploads: &[Upload],
        left_out: fn(&Path) -> bool,
    ) -> Result<Snapshot, IntakeError> {
        let mut snapshot = Snapshot::leaving_out(left_out);
        for upload in uploads {
            // The other problems' files, which may be large, need not even be read.
            match self.problem.filter(|problem| self.holds_a_source(&upload.path.join(problem))) {
                Some(problem) => snapshot.add_path(&upload.path.join(problem), problem.as_ref())?,
                None => snapshot.add_path(&upload.path, &upload.inside)?,
            }
        }
        let is_lone_source =
            matches!(uploads, [only] if only.path.is_file() && archive::kind_of(&only.path).is_none());
        let snapshot = self.unpack_only_archive(snapshot, left_out)?;
        match self.problem {
            Some(problem) if !is_lone_source => only_problem(snapshot, problem, self.languages),
            _ => Ok(snapshot),
        }
        .map(Snapshot::unwrapped)
    }

    /// Replaces the only archive by its contents, unless there is a program beside it. What a student uploaded
    /// to a platform is all one project, so there it is unpacked beside the program too.
    fn unpack_only_archive(
        self,
        mut snapshot: Snapshot,
        left_out: fn(&Path) -> bool,
    ) -> Result<Snapshot, IntakeError> {
        let Some(path) = only_archive(&snapshot) else { return Ok(snapshot) };
        let name = self.encoding.file_name(&path);
        let programs = Vec::from_iter(snapshot.files().filter(|(path, bytes)| {
            self.languages.takes_precedence(path) || executable::looks_executable(path, bytes)
        }));
        let file_name = self.encoding.file_name(path.file_name().unwrap_or_default());
        let is_opened_by = |code: &[u8]| {
            let code = String::from_utf8_lossy(code);
            ['"', '\''].iter().any(|quote| code.contains(&format!("{file_name}{quote}")))
        };
        let why_not = if programs.is_empty() {
            return self.unpack(&snapshot, &path, left_out);
        } else if !self.is_download {
            format!("{name} was not unpacked, since there is a program beside it")
        } else if programs.iter().any(|(_, code)| is_opened_by(code)) {
            format!("{name} was not unpacked, since the program names it")
        } else {
            match self.unpack(&snapshot, &path, left_out) {
                Ok(unpacked) => return Ok(unpacked),
                Err(IntakeError::Unusable(reason)) => reason,
                Err(failure) => return Err(failure),
            }
        };
        snapshot.notes.push(why_not);
        Ok(snapshot)
    }

    /// The contents of the snapshot's archive at `path`.
    fn unpack(
        self,
        snapshot: &Snapshot,
        path: &Path,
        left_out: fn(&Path) -> bool,
    ) -> Result<Snapshot, IntakeError> {
        let bytes = snapshot.content(path).unwrap_or_default();
        let name = self.encoding.file_name(path);
        let mut unpacked = Snapshot::leaving_out(left_out);
        let mut add = |ArchiveMember { path, content, size }: ArchiveMember| match content {
            Some(content) => unpacked.add(path, size, content),
            None => Ok(Ok(())),
        };
        let mut notes =
            ArchiveReader::new(&name, BOUNDS, self.encoding).read(Cursor::new(bytes), &mut add)?;
        let beside = snapshot.files().filter(|(other, _)| *other != path);
        if self.is_download && self.problem.is_none() {
            unpacked = unpacked.unwrapped();
            let rivals = self.rival_programs(&unpacked, snapshot);
            if !rivals.is_empty() {
                let names = text::list(rivals.iter().map(|rival| self.encoding.file_name(rival)));
                notes
                    .push(format!("{name} was unpacked without {names}, since there is a program beside it"));
            }
            unpacked.retain(|path| !rivals.iter().any(|rival| rival == path));
            for (other, content) in beside {
                unpacked
                    .add(other.into(), content.len() as u64, content)
                    .map_err(|error| ArchiveReader::broken(&name, error))??;
            }
        } else if let others @ [_, ..] =
            &Vec::from_iter(beside.map(|(other, _)| self.encoding.file_name(other)))[..]
        {
            notes.push(format!("only {name} was taken, and not {}", text::list(others)));
        }
        if unpacked.has_clash() {
            return Err(ArchiveReader::broken(&name, "one name is both a file and a folder"));
        }
        unpacked.notes = [notes, snapshot.notes.clone()].concat();
        Ok(unpacked)
    }

    /// The programs in an archive that could take the place of one which was uploaded by itself, such as its older
    /// versions. A source that the uploaded one names is its helper.
    fn rival_programs(self, unpacked: &Snapshot, uploaded: &Snapshot) -> Vec<PathBuf> {
        let plays = |(path, code): &(&Path, &[u8])| self.languages.knows(path) && TAKES_INPUT.is_in(code);
        let programs = Vec::from_iter(uploaded.files().filter(plays));
        let imports = programs.iter().flat_map(|(_, code)| IMPORT_LINE.find_all(code));
        let imports = String::from_iter(imports.map(|line| line.whole() + " "));
        let imported = Vec::from_iter(imports.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let is_helper =
            |path: &Path| path.file_stem().is_some_and(|stem| imported.iter().any(|word| stem == *word));
        let rivals =
            unpacked.files().filter(|file| !programs.is_empty() && plays(file) && !is_helper(file.0));
        rivals.map(|(path, _)| path.into()).collect()
    }

    fn holds_a_source(self, folder: &Path) -> bool {
        let is_folder = folder.symlink_metadata().is_ok_and(|about| about.is_dir());
        is_folder && files::walk(folder).is_ok_and(|all| all.iter().any(|file| self.languages.knows(file)))
    }
}

/// The only zip. Without any, the only tar, and without those the only other archive.
fn only_archive(snapshot: &Snapshot) -> Option<PathBuf> {
    let rank = |path: &Path| {
        archive::kind_of(path).map(|kind| match kind {
            ArchiveKind::Zip => 0,
            ArchiveKind::Tar | ArchiveKind::GzippedTar => 1,
            ArchiveKind::SevenZip | ArchiveKind::Rar => 2,
        })
    };
    let best = snapshot.files().filter_map(|(path, _)| rank(path)).min()?;
    match Vec::from_iter(snapshot.files().filter(|(path, _)| rank(path) == Some(best)))[..] {
        [(only, _)] => Some(only.into()),
        _ => None,
    }
}

/// Keeps the folder named like the problem that is nearest the top, or else the files so named.
fn only_problem(
    mut snapshot: Snapshot,
    problem: &str,
    languages: &Languages,
) -> Result<Snapshot, IntakeError> {
    let is_named =
        |name: Option<&std::ffi::OsStr>| name.is_some_and(|name| name.eq_ignore_ascii_case(problem));
    let programs = snapshot.files().filter(|(path, bytes)| {
        languages.knows(path) || executable::looks_executable(path, bytes) || archive::kind_of(path).is_some()
    });
    let folders = programs.flat_map(|(path, _)| path.ancestors().skip(1));
    let folder =
        folders.filter(|folder| is_named(folder.file_name())).min_by_key(|folder| folder.iter().count());
    match folder.map(PathBuf::from) {
        Some(folder) => snapshot.retain(|path| path.starts_with(&folder)),
        None => snapshot.retain(|path| is_named(path.file_stem())),
    }
    if snapshot.files().next().is_none() {
        return Err(IntakeError::Unusable(format!(
            "nothing was handed in for the problem {problem}: no folder or file has that name"
        )));
    }
    Ok(snapshot)
}
