//! What Python needs beyond its row: a main script that is part of a package.

use std::path::Path;
use std::{fs, io};

use referee_common::text;

use crate::pattern::Pattern;
use crate::project::{Project, folder_of};

/// An indented import may have a fallback.
static IMPORT: Pattern = Pattern::new(r"(?m)^(?:from|import)\s+(?<first>\.|\w+)");

/// A script that works only as an IDE or `python -m` runs it.
pub struct PackageStart {
    /// How many folders above its own its imports start from.
    height: usize,
    is_relative: bool,
}

impl PackageStart {
    /// `None` if the script works as it is, or sees to its own search path.
    pub fn of(project: &Project, main: &Path) -> Option<PackageStart> {
        let has_module = |folder: &Path, name: &str| {
            let module = folder.join(format!("{name}.py"));
            let package = folder.join(name);
            project.code_paths().any(|file| file == module || file.starts_with(&package))
        };
        let folders = Vec::from_iter(folder_of(main).ancestors());
        let code = project.code_of(main);
        let imports: Vec<&str> = IMPORT.find_all(code).filter_map(|found| found.group("first")).collect();
        let is_relative = imports.contains(&".");
        let packages = folders.iter().take_while(|folder| project.has(&folder.join("__init__.py"))).count();
        let heights =
            imports.iter().filter_map(|name| folders.iter().position(|folder| has_module(folder, name)));
        let height = heights.chain(is_relative.then_some(packages.max(1))).max()?;
        (height > 0 && !code.contains("sys.path")).then_some(PackageStart { height, is_relative })
    }

    pub fn note(&self) -> &'static str {
        match self.is_relative {
            true => "run as a module of its package, since it imports relatively",
            false => "run with a folder above its own on the search path, since it imports from there",
        }
    }

    /// Moves the script at `target` aside, for one that starts it.
    pub fn put_in_place_of(&self, target: &Path) -> io::Result<()> {
        let module = format!("{}_module", text::file_name(target.file_stem().unwrap_or_default()));
        let height = self.height;
        fs::rename(target, target.with_file_name(format!("{module}.py")))?;
        let (position, package) = if self.is_relative {
            ("0", format!("parts[-{height}:]"))
        } else {
            ("len(sys.path)", "[]".into())
        };
        let start = format!(
            "import os, runpy, sys\n\
             parts = os.path.dirname(os.path.abspath(__file__)).split(os.sep)\n\
             sys.path.insert({position}, os.sep.join(parts[:-{height}]))\n\
             runpy.run_module('.'.join({package} + ['{module}']), run_name='__main__', alter_sys=True)\n"
        );
        fs::write(target, start)
    }
}
