//! Hashes that are equal for two entries with the same program, whatever their files are called.

use std::path::{Path, PathBuf};

use referee_common::files;
use referee_exec::Program;

use super::Build;

/// One of the contestant's own files, and one of what was compiled together with its data files.
pub fn of(build: &Build, program: Option<&Program>) -> Vec<String> {
    let compiled = Some(files_in(build.out.as_deref())).filter(|compiled| !compiled.is_empty());
    // Under a framework, what is compiled need not hold the contestant's part: that may be a script or a data file.
    let compiled = compiled.filter(|_| build.submission.framed.is_none());
    let with_data = compiled.zip(program).map(|(compiled, program)| {
        let data = program.data.iter().filter_map(|file| file.source.as_ref()).map(Path::new);
        let data = data.flat_map(|path| if path.is_dir() { files_in(Some(path)) } else { vec![path.into()] });
        compiled.into_iter().chain(data).collect()
    });
    let own_files = match build.submission.framed() {
        Some(framed) => framed.own_files.iter().map(|file| framed.copy.path.join(file)).collect(),
        None => files_in(build.submission.folder()),
    };
    [own_files].into_iter().chain(with_data).filter_map(|paths| hash_contents(&paths)).collect()
}

fn files_in(folder: Option<&Path>) -> Vec<PathBuf> {
    let inside = |folder: &Path| {
        Vec::from_iter(files::walk(folder).into_iter().flatten().map(|file| folder.join(file)))
    };
    folder.map(inside).unwrap_or_default()
}

/// `None` if they hold nothing.
fn hash_contents(paths: &[PathBuf]) -> Option<String> {
    let mut hashes = Vec::new();
    for path in paths {
        let content = std::fs::read(path).ok()?;
        hashes.extend((!content.is_empty()).then(|| *blake3::hash(&content).as_bytes()));
    }
    hashes.sort_unstable();
    (!hashes.is_empty()).then(|| blake3::hash(&hashes.concat()).to_hex()[..16].into())
}
