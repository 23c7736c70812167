//! A project's data files, which a bot finds in the folder of each move.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_exec::DataFile;

use super::role::FileRole;
use super::{Project, folder_of};
use crate::pattern::Pattern;

/// Each move pays for its copies, so a larger file is read-only, as are all past the total.
const MAX_COPY_BYTES: u64 = 64 << 10;
const MAX_COPIED_BYTES: u64 = 1 << 20;
/// A folder with more files is read-only as a whole, which costs a move no more than one file.
const MAX_FOLDER_FILES: usize = 64;

/// What people and build tools read, and what compilers make.
static NOT_DATA: Pattern = Pattern::new(concat!(
    r"(?i)(?:^|/)(?:readme|licen[cs]e|copying|changelog|makefile|dockerfile|cmakelists\.txt|requirements\.txt|",
    r"cargo\.toml|pyproject\.toml|go\.mod|go\.sum|pom\.xml|package(?:-lock)?\.json|app\.config)(?:\.txt)?$|",
    r"\.(?:md|pdf|docx?|pptx?|html|png|jpe?g|gif|ipynb|lock|cmake|gradle|iml|sln|\w+proj|filters|user|dev|cbp|",
    r"layout|exe|o|obj|ppu|class|pdb|pyc|bak|orig|zip)$|~$",
));
static MOVE_FILE: Pattern = Pattern::new(r"(?i)(?:^|/)game\.(?:in|out)(?:/|$)");
static LOG_FILE: Pattern = Pattern::new(r"(?i)(?:^|[/_.-])(?:logs?|debug|trace|out|output)(?:$|[/_.\d-])");
static OPENS_TO_WRITE: Pattern =
    Pattern::new(r#"["'][wa][bt]?["']|ofstream|Writer|OutputStream|[cC]reate|[wW]rite"#);

/// Whether it is a `game.in` or a `game.out` that was left in a submission.
pub fn is_move_file(path: &Path) -> bool {
    MOVE_FILE.is_in(path.as_os_str().as_encoded_bytes())
}

impl Project<'_> {
    /// The files that the program of `main` may open. Code and documents count only if a source names them.
    pub fn data_paths(&self, main: &Path) -> Vec<&Path> {
        let is_data = |path: &&Path| {
            let is_for_others = NOT_DATA.is_in(path.as_os_str().as_encoded_bytes())
                || !matches!(FileRole::of(path), FileRole::Own | FileRole::Test)
                || crate::executable::is_executable(&self.folder.join(path));
            match self.code_file(path) {
                _ if *path == main || is_move_file(path) || FileRole::of(path) == FileRole::Tool => false,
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
        let mut by_top: BTreeMap<&Path, (&Path, Vec<&Path>)> = BTreeMap::new();
        let paths = self.data_paths(main);
        for base in folder_of(main).ancestors() {
            for name in paths.iter().filter_map(|path| path.strip_prefix(base).ok()) {
                let top = Path::new(name.iter().next().unwrap_or_default());
                let (owner, names) = by_top.entry(top).or_insert((base, Vec::new()));
                if *owner == base {
                    names.push(name);
                }
            }
        }
        let (mut data, mut room) = (Vec::new(), MAX_COPIED_BYTES);
        for (top, (base, names)) in by_top {
            let file = |name: &Path, is_writable| DataFile {
                name: name.into(),
                source: self.folder.join(base).join(name).into(),
                is_writable,
            };
            if names.len() > MAX_FOLDER_FILES {
                data.extend((!self.is_only_written(top)).then(|| file(top, false)));
                continue;
            }
            for name in names {
                let size = self.folder.join(base).join(name).metadata().map_or(0, |about| about.len());
                if size <= MAX_COPY_BYTES.min(room) {
                    room -= size;
                    data.push(file(name, true));
                } else if !self.is_only_written(name) {
                    data.push(file(name, false));
                }
            }
        }
        data
    }

    /// Such a file is left out rather than made read-only, so that the bot can write its own.
    fn is_only_written(&self, path: &Path) -> bool {
        let mut lines = self.lines_naming(path).peekable();
        LOG_FILE.is_in(path.as_os_str().as_encoded_bytes())
            || (lines.peek().is_some() && lines.all(|line| OPENS_TO_WRITE.is_in(line)))
    }

    /// The lines of the author's code in which a string ends with the file's name.
    fn lines_naming(&self, path: &Path) -> impl Iterator<Item = &str> {
        let name = self.show(path.file_name().unwrap_or_default().as_ref());
        let ends = ['"', '\''].map(|quote| format!("{name}{quote}"));
        let is_in = move |text: &&str| ends.iter().any(|end| text.contains(end));
        let own = self.code.iter().filter(|file| file.role == FileRole::Own);
        own.map(|file| self.text(file)).filter(is_in.clone()).flat_map(str::lines).filter(is_in)
    }
}
