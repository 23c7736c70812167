//! A project's data files, which a bot finds in the folder of each move.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use referee_exec::DataFile;

use super::role::FileRole;
use super::{Project, folder_of};
use crate::executable;
use crate::pattern::Pattern;

/// Each move pays for its copies, so a larger file is read-only, as are all past the total.
const MAX_COPY_BYTES: u64 = 64 << 10;
const MAX_COPIED_BYTES: u64 = 1 << 20;
/// A folder with more files is read-only as a whole, which costs a move no more than one file,
/// unless the program writes into it.
const MAX_FOLDER_FILES: usize = 64;

/// What people and build tools read, and what compilers make.
static NOT_DATA: Pattern = Pattern::new(concat!(
    r"(?i)(?:^|/)(?:readme|licen[cs]e|copying|changelog|makefile|dockerfile|cmakelists\.txt|requirements\.txt|",
    r"cargo\.toml|pyproject\.toml|go\.mod|go\.sum|pom\.xml|package(?:-lock)?\.json|app\.config)(?:\.txt)?$|",
    r"\.(?:md|pdf|docx?|pptx?|html|png|jpe?g|gif|ipynb|lock|cmake|gradle|iml|sln|\w+proj|filters|user|dev|cbp|",
    r"layout|exe|o|obj|ppu|class|pdb|pyc|bak|orig|zip)$|~$",
));
static LOG_FILE: Pattern = Pattern::new(r"(?i)(?:^|[/_.-])(?:logs?|debug|trace|out|output)(?:$|[/_.\d-])");
static OPENS_TO_WRITE: Pattern =
    Pattern::new(r#"["'][wa][bt]?["']|ofstream|Writer|OutputStream|[cC]reate|[wW]rite"#);

/// Whether a string of this code ends with the name.
pub fn is_named_in_a_string(name: &str, code: &str) -> bool {
    ['"', '\''].iter().any(|quote| code.contains(&format!("{name}{quote}")))
}

impl Project<'_> {
    /// The files that the program of `main` may open. Code and documents count only if a source names them.
    pub fn data_paths(&self, main: &Path) -> Vec<&Path> {
        let is_data = |path: &&Path| {
            let is_for_others = NOT_DATA.is_in(path.as_os_str().as_encoded_bytes())
                || !matches!(FileRole::of(path), FileRole::Own | FileRole::Test)
                || executable::is_executable(&self.folder.join(path));
            match self.code_file(path) {
                _ if *path == main
                    || self.move_files.is_in_path(path)
                    || FileRole::of(path) == FileRole::Tool =>
                {
                    false
                }
                Some(file) if !file.is_script() => false,
                None if !is_for_others => true,
                _ => self.lines_naming(path).next().is_some(),
            }
        };
        self.files.iter().map(PathBuf::as_path).filter(is_data).collect()
    }

    /// Where they go in a move's folder. The author may have worked in the main file's folder or in any
    /// above it, so each of those is laid over the next.
    pub fn data_files(&self, main: &Path) -> Vec<DataFile> {
        let paths = self.data_paths(main);
        let mut data = Vec::new();
        let mut room = MAX_COPIED_BYTES;
        let mut taken: BTreeSet<&Path> = BTreeSet::new();
        for base in folder_of(main).ancestors() {
            let mut by_top: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
            for name in paths.iter().filter_map(|path| path.strip_prefix(base).ok()) {
                by_top.entry(Path::new(name.iter().next().unwrap_or_default())).or_default().push(name);
            }
            let names = by_top.into_iter().flat_map(|(top, names)| {
                if names.len() > MAX_FOLDER_FILES && !self.writes_into(top) { vec![top] } else { names }
            });
            for name in names {
                let is_inside_taken = name.ancestors().any(|outer| taken.contains(outer));
                if is_inside_taken || taken.range(name..).next().is_some_and(|inner| inner.starts_with(name))
                {
                    continue;
                }
                taken.insert(name);
                let source = self.folder.join(base).join(name);
                let size = source.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
                let copied = size.filter(|&size| size <= MAX_COPY_BYTES.min(room));
                room -= copied.unwrap_or(0);
                let is_writable = copied.is_some();
                let seems_written = copied.is_none() && self.seems_written(name);
                data.push(DataFile {
                    name: name.into(),
                    source: Some(source.into()),
                    is_writable,
                    seems_written,
                });
            }
        }
        data
    }

    /// Whether it is named like a log, or the code names it only where it writes.
    fn seems_written(&self, path: &Path) -> bool {
        let mut lines = self.lines_naming(path).peekable();
        LOG_FILE.is_in(path.as_os_str().as_encoded_bytes())
            || (lines.peek().is_some() && lines.all(|line| OPENS_TO_WRITE.is_in(line)))
    }

    /// Whether a file that the program writes is no log, and its code also names it in a statement that does not write.
    pub fn seems_read_back(&self, path: &Path) -> bool {
        let name = self.show(path);
        let scripts = self.files.iter().filter(|file| self.code_file(file).is_none() && self.is_script(file));
        let scripts =
            Vec::from_iter(scripts.filter_map(|file| std::fs::read_to_string(self.folder.join(file)).ok()));
        let in_scripts = scripts.iter().flat_map(|text| text.lines()).filter(|line| line.contains(&name));
        let is_written_in = |statement: &str| {
            let statement = statement.replace(' ', "").replace('\'', "\"");
            let is_assigned = statement.contains(&format!("=\"{name}\""));
            (OPENS_TO_WRITE.is_in(&statement) && !is_assigned) || statement.contains(&format!(">{name}"))
        };
        let own_name = self.show(path.file_name().unwrap_or_default().as_ref());
        let statements = self.lines_naming(path).chain(in_scripts).flat_map(|line| line.split(';'));
        !LOG_FILE.is_in(&name) && statements.filter(|it| it.contains(&own_name)).any(|it| !is_written_in(it))
    }

    fn is_script(&self, file: &Path) -> bool {
        executable::interpreter(&executable::head(&self.folder.join(file))).is_some()
    }

    /// Whether a line of the author's code writes a file in this folder.
    fn writes_into(&self, folder: &Path) -> bool {
        let start = format!("{}/", self.show(folder));
        let own = self.code.iter().filter(|file| file.role == FileRole::Own);
        own.flat_map(|file| self.text(file).lines())
            .any(|line| line.contains(&start) && OPENS_TO_WRITE.is_in(line))
    }

    /// The lines of the author's code in which a string ends with the file's name.
    fn lines_naming(&self, path: &Path) -> impl Iterator<Item = &str> {
        let name = self.show(path.file_name().unwrap_or_default().as_ref());
        let is_in = move |text: &&str| is_named_in_a_string(&name, text);
        let own = self.code.iter().filter(|file| file.role == FileRole::Own);
        own.map(|file| self.text(file)).filter(is_in.clone()).flat_map(str::lines).filter(is_in)
    }
}
