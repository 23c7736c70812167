//! Which of a submission's files is the program.

use std::path::{Path, PathBuf};

use referee_common::text;

use crate::executable;
use crate::languages::Languages;

/// Other people's code, which is never the program.
const LIBRARY_FOLDERS: [&str; 3] = ["venv", "site-packages", "node_modules"];

pub enum MainFile<'a> {
    Source(&'a Path),
    Executable(&'a Path),
}

/// `files` are relative to `folder`. The error is in words for the submission's author.
pub fn choose<'a>(
    folder: &Path,
    files: &'a [PathBuf],
    languages: &Languages,
) -> Result<MainFile<'a>, String> {
    let matching = |test: &dyn Fn(&Path) -> bool| {
        files.iter().map(PathBuf::as_path).filter(|file| test(file)).collect::<Vec<_>>()
    };
    let in_library =
        |file: &Path| file.iter().any(|part| LIBRARY_FOLDERS.iter().any(|folder| part == *folder));
    let sources = matching(&|file| languages.knows(file) && !in_library(file));
    if !sources.is_empty() {
        return choose_among(&sources, "sources").map(MainFile::Source);
    }
    let executables = matching(&|file| executable::is_executable(&folder.join(file)));
    if !executables.is_empty() {
        return choose_among(&executables, "executables").map(MainFile::Executable);
    }
    Err(explain(files, languages))
}

/// The only candidate, or else the one named `game`, or else `main`. If several have that name, the one
/// nearest the top.
fn choose_among<'a>(candidates: &[&'a Path], kind: &str) -> Result<&'a Path, String> {
    let named = |stem: &str| -> Vec<&Path> {
        let all = candidates
            .iter()
            .copied()
            .filter(|file| file.file_stem().is_some_and(|s| s.eq_ignore_ascii_case(stem)));
        let top = all.clone().map(|file| file.iter().count()).min();
        all.filter(|file| Some(file.iter().count()) == top).collect()
    };
    let best = [named("game"), named("main")].into_iter().find(|found| !found.is_empty());
    match best.as_deref().unwrap_or(candidates) {
        [only] => Ok(only),
        _ => Err(format!(
            "it has several {kind} ({}); name exactly one of them game or main",
            text::list(candidates.iter().map(text::file_name))
        )),
    }
}

fn explain(files: &[PathBuf], languages: &Languages) -> String {
    let specific = |file: &PathBuf| {
        let name = text::file_name(file);
        let ending = text::file_name(file.extension()?).to_lowercase();
        match ending.as_str() {
            "exe" => Some(format!("{name} is a Windows program, which cannot run here; hand in its source")),
            "rar" | "7z" | "tar" | "gz" | "tgz" | "xz" | "bz2" => {
                Some(format!("{name} is an archive that is not unpacked; hand in the source, or a .zip"))
            }
            "zip" => Some(format!(
                "{name} is a zip inside a zip, or one of several; hand in one zip of the source"
            )),
            _ if languages.knows(&file.with_extension("")) => Some(format!(
                "{name} ends in .{ending}; rename it to {}",
                text::file_name(file.with_extension(""))
            )),
            _ => None,
        }
    };
    if files.is_empty() {
        return "the folder is empty".into();
    }
    files.iter().find_map(specific).unwrap_or_else(|| {
        let names = text::list(files.iter().map(text::file_name));
        format!("it has only {names}, in no known language; the known ones are {}", languages.endings())
    })
}
