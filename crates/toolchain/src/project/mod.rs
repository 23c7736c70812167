//! Reading a submission as a project: which file is the program, what it is built with, and what is data.
//! Sources are searched with patterns, not parsed, so whatever is decided here is also put in a note.

pub mod cargo;
mod causes;
mod containers;
mod data;
mod framework;
mod helpers;
mod imports;
pub mod jar;
pub mod main_file;
mod main_rules;
pub mod notebook;
mod online_judge;
mod role;
mod syntax;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use referee_common::{Error, LocalEncoding, Result, files, system};
use referee_record::{Container, MoveFiles};

pub use causes::USE_INT_MAIN;
pub use data::is_named_in_a_string;
pub use helpers::Helpers;
pub use role::is_in_tool_folder;

use crate::languages::{Languages, is_header};
use crate::pattern::Pattern;
use imports::lowercase;
use role::FileRole;
use syntax::Syntax;

pub struct Project<'a> {
    pub folder: &'a Path,
    /// All its files, relative to `folder` and sorted.
    pub files: Vec<PathBuf>,
    pub languages: &'a Languages,
    pub encoding: LocalEncoding,
    pub move_files: MoveFiles,
    /// Finds the name of either of those in a source.
    uses_move_files: Pattern,
    /// The sources and the headers.
    code: Vec<CodeFile>,
}

struct CodeFile {
    path: PathBuf,
    role: FileRole,
    is_header: bool,
    container: Option<Container>,
    /// The names of its folder and of itself, in lower case and without its extension.
    import_name: (String, String),
    syntax: Option<&'static Syntax>,
    /// Without comments. It is read when it is first needed.
    text: OnceCell<String>,
    /// The positions of the files that it imports.
    imports: OnceCell<Vec<usize>>,
}

impl<'a> Project<'a> {
    pub fn read(
        folder: &'a Path,
        languages: &'a Languages,
        encoding: LocalEncoding,
        move_files: MoveFiles,
    ) -> Result<Project<'a>> {
        let files = files::walk(folder).map_err(Error::machine_io("read", folder))?;
        let code_file = |path: &PathBuf| {
            let row = languages.for_file(path).first().copied();
            let syntax = match row {
                Some(row) if row.container == Some(Container::Jar) => Syntax::of(&row.name),
                Some(row) => Syntax::of(row.family()),
                None if is_header(path) => Syntax::of("c"),
                None => return None,
            };
            let role = FileRole::of(path);
            let is_header = row.is_none();
            Some(CodeFile {
                path: path.clone(),
                role,
                is_header,
                container: row.and_then(|row| row.container),
                import_name: (lowercase(folder_of(path).file_name()), lowercase(path.file_stem())),
                syntax,
                text: OnceCell::new(),
                imports: OnceCell::new(),
            })
        };
        let code = files.iter().filter_map(code_file).collect();
        let [input, output] = move_files.names().map(regex::escape);
        let uses_move_files = Pattern::from(format!(r"(?i)(?:^|\W)(?:{input}|{output})(?:$|\W)"));
        let mut project = Project { folder, code, files, languages, encoding, move_files, uses_move_files };
        let passed_over = project.passed_over_containers();
        if !passed_over.is_empty() {
            let kept = project.files.iter().filter(|file| !passed_over.contains(file.as_path()));
            project.code = kept.filter_map(code_file).collect();
        }
        Ok(project)
    }

    /// A file's path, for people.
    pub fn show(&self, path: &Path) -> String {
        self.encoding.decode(&system::path_to_bytes(path)).text
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.binary_search_by(|file| file.as_path().cmp(path)).is_ok()
    }

    /// The paths of the sources and the headers.
    pub fn code_paths(&self) -> impl Iterator<Item = &Path> {
        self.code.iter().map(|file| file.path.as_path())
    }

    pub fn has_one_source(&self) -> bool {
        self.sources().filter(|file| file.role != FileRole::Tool).count() <= 1
    }

    /// The text of a source or a header, without its comments.
    pub fn code_of(&self, path: &Path) -> &str {
        self.code_file(path).map_or("", |file| self.text(file))
    }

    /// Whether a source or a header holds the pattern outside its comments. What a tool has made does not count.
    pub fn has_code(&self, pattern: &Pattern) -> bool {
        self.code.iter().any(|file| file.role != FileRole::Tool && pattern.is_in(self.text(file)))
    }

    /// What a compiler is given of a file: the program in a notebook, and any other file as it was saved.
    pub fn source_bytes(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let saved = std::fs::read(self.folder.join(path))?;
        Ok(match self.languages.container_of(path) {
            Some(Container::Notebook) => notebook::program(&saved).unwrap_or_default().into_bytes(),
            Some(Container::Jar) | None => saved,
        })
    }

    fn sources(&self) -> impl Iterator<Item = &CodeFile> + Clone {
        self.code.iter().filter(|file| !file.is_header)
    }

    fn code_file(&self, path: &Path) -> Option<&CodeFile> {
        self.code.binary_search_by(|file| file.path.as_path().cmp(path)).ok().map(|at| &self.code[at])
    }

    /// A file that has gone from the cache counts as empty here. The build then reports its loss.
    fn text_with_comments(&self, file: &CodeFile) -> String {
        if file.container == Some(Container::Jar) {
            return jar::manifest(&self.folder.join(&file.path));
        }
        let bytes = self.source_bytes(&file.path).unwrap_or_default();
        referee_common::text::clean(&self.encoding.decode(&bytes).text)
    }

    fn text<'f>(&self, file: &'f CodeFile) -> &'f str {
        file.text.get_or_init(|| {
            let source = self.text_with_comments(file);
            file.syntax.map_or(source.clone(), |syntax| syntax.without_comments(&source))
        })
    }
}

impl CodeFile {
    fn is_in_language_of(&self, other: &CodeFile) -> bool {
        self.syntax.map(std::ptr::from_ref) == other.syntax.map(std::ptr::from_ref)
    }

    fn folder(&self) -> &Path {
        folder_of(&self.path)
    }
}

/// The folder that holds a file of a project. It is empty for one at the top.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The way from one folder of a project to one of its files. It starts with a dot, so it is never taken for a flag.
pub fn path_from(folder: &Path, file: &Path) -> PathBuf {
    let shared = folder.iter().zip(file).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    let here = (shared == folder.iter().count()).then_some(".".as_ref());
    files::with_slashes(&PathBuf::from_iter(here.into_iter().chain(up).chain(file.iter().skip(shared))))
}
