//! What Java needs beyond its row: a file named like its public class, the class to start, its jars and its resources.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use referee_common::{System, files};

use super::class_file;
use crate::project::{Project, folder_of};

/// The file name that the compiler asks for, if it refused `source` for its name.
pub fn wanted_name<'a>(log: &'a str, source: &str) -> Option<&'a str> {
    let complaints =
        log.lines().filter(|line| line.trim_start_matches("./").starts_with(&format!("{source}:")));
    let name =
        complaints.filter_map(|line| line.split_once("should be declared in a file named ")).next()?.1.trim();
    // The log echoes lines of the source, so the name may be anything.
    let class = name.strip_suffix(".java")?;
    (class.len() < 200 && class.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')).then_some(name)
}

/// Whether a class file holds this text. It holds the name of its source, and those of its methods.
pub fn has_constant(class: &[u8], text: &str) -> bool {
    let entry = [&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    class.windows(entry.len()).any(|window| window == entry)
}

/// The compiled class that has a `main` method. If several have one, a class of `source` is preferred,
/// and then one that is named like it.
pub fn main_class(out: &Path, source: &str) -> Option<String> {
    let candidate = |file: &Path| {
        let bytes = fs::read(out.join(file)).ok()?;
        let has = |constant: &str| has_constant(&bytes, constant);
        let class = file.to_str()?.strip_suffix(".class").filter(|_| has("main"))?;
        let named_alike = file.with_extension("java").file_name()? == source;
        let is_start = has(source) && class_file::declares_main(&bytes);
        // A class may also inherit its `main`, so the others are not ruled out.
        let preferences = [
            is_start,
            is_start && named_alike,
            has(class_file::TAKES_ARGUMENTS),
            has(source),
            named_alike,
            !class.contains('$'),
        ];
        Some((preferences, class.replace('/', ".")))
    };
    files::walk(out).ok()?.iter().filter_map(|file| candidate(file)).max().map(|(_, class)| class)
}

/// Adds `jars` at the end of the command's class path, and says whether the command has one.
pub fn extend_class_path(command: &mut [OsString], jars: &[PathBuf]) -> bool {
    let is_flag = |word: &OsString| ["-cp", "-classpath", "--class-path"].iter().any(|flag| word == flag);
    let Some(class_path) = command.iter().rposition(is_flag).and_then(|at| command.get_mut(at + 1)) else {
        return false;
    };
    for jar in jars {
        class_path.push(if System::THIS == System::Windows { ";" } else { ":" });
        class_path.push(jar);
    }
    true
}

/// Puts the data files on the class path, as an IDE or Maven would: each goes by its path from a folder
/// of resources, or from the folder that holds the packages.
pub fn add_resources(project: &Project, main: &Path, main_class: &str, out: &Path) -> io::Result<()> {
    let package = PathBuf::from_iter(main_class.split('.')).with_file_name("");
    let beside = folder_of(main);
    let root = beside.ends_with(&package).then(|| beside.ancestors().nth(package.iter().count())).flatten();
    for file in project.data_paths(main) {
        let resources =
            file.ancestors().skip(1).find(|folder| folder.ends_with("resources") || folder.ends_with("res"));
        let bases = resources.into_iter().chain(root).chain([beside]);
        let mut names: Vec<PathBuf> =
            bases.filter_map(|base| Some(file.strip_prefix(base).ok()?.into())).collect();
        // The folders may not follow the packages, if those around a submission were removed.
        names
            .extend(file.strip_prefix(beside).ok().filter(|_| root.is_none()).map(|name| package.join(name)));
        for target in names.iter().map(|name| out.join(name)) {
            // The compiler has written in `out`, and may have left links there.
            let is_free =
                target.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
            if is_free && files::is_inside(out, &target) && files::create_parent(&target).is_ok() {
                fs::copy(project.folder.join(file), target)?;
            }
        }
    }
    Ok(())
}
