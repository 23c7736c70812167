//! What Python needs beyond its row: a main script that is part of a package.

use std::path::Path;
use std::{fs, io};

use referee_common::text;

use crate::pattern::Pattern;
use crate::project::{Project, folder_of};

static IMPORT: Pattern = Pattern::new(r"(?m)^\s*(?:from|import)\s+(?<first>\.|\w+)");

/// A script that imports relatively, or from a folder above its own, works only as a module of its package,
/// which is how `python -m` and an IDE run it. Such a script, at `target` in the working copy, is moved
/// aside for one that runs it so.
pub fn add_package_start(project: &Project, main: &Path, target: &Path) -> io::Result<()> {
    let has_module = |folder: &Path, name: &str| {
        let (module, package) = (folder.join(format!("{name}.py")), folder.join(name));
        project.code_paths().any(|file| file == module || file.starts_with(&package))
    };
    let folders: Vec<&Path> = folder_of(main).ancestors().collect();
    let imports: Vec<&str> =
        IMPORT.find_all(project.code_of(main)).filter_map(|found| found.group("first")).collect();
    let height_of = |name: &&str| folders.iter().position(|folder| has_module(folder, name));
    let packages = folders.iter().take_while(|folder| project.has(&folder.join("__init__.py"))).count();
    let relative = imports.contains(&".").then_some(packages.max(1));
    let Some(height @ 1..) = imports.iter().filter_map(height_of).chain(relative).max() else {
        return Ok(());
    };

    let script = text::file_name(target.file_stem().unwrap_or_default());
    fs::rename(target, target.with_file_name(format!("{script}_module.py")))?;
    let start = format!(
        "import os, runpy, sys\n\
         parts = os.path.dirname(os.path.abspath(__file__)).split(os.sep)\n\
         sys.path.append(os.sep.join(parts[:-{height}]))\n\
         runpy.run_module('.'.join(parts[-{height}:] + ['{script}_module']), run_name='__main__', alter_sys=True)\n"
    );
    fs::write(target, start)
}
