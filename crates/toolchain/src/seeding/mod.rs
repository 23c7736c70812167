//! The code that makes a program's usual random numbers follow from the seed of its move, and how each compiler
//! gets it. `seeding.toml` explains the keys.

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::languages::second_tries::FileEdit;
use crate::pattern::Pattern;
use crate::project::Project;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!($name))),*] };
}

/// The name and the text of each.
pub const FILES: [(&str, &str); 8] = files![
    "seeding.toml",
    "referee_seeds.c",
    "referee_seeds.go",
    "referee_seeds.js",
    "referee_seeds.pas",
    "RefereeSeeds.cs",
    "RefereeSeeds.java",
    "sitecustomize.py"
];

pub const C_FILE: &str = "referee_seeds.c";

/// A program in C may give these names to things of its own.
const COMMON_WORDS: [&str; 3] = ["time", "read", "kill"];

static WRAPPER: Pattern = Pattern::new(r"(?m)^(?:WRAP\([^,]+, |WRAP_\w+\(|\w+ __wrap_)(?<name>\w+)");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeedingRow {
    compiler: Pattern,
    code: Option<Pattern>,
    unless: Option<Pattern>,
    #[serde(default)]
    pub link: Vec<String>,
    pub helper: Option<String>,
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub edits: Vec<FileEdit>,
    pub package_line: Option<Pattern>,
}

impl SeedingRow {
    /// Otherwise its sources are edited.
    pub fn is_linked(&self) -> bool {
        !self.link.is_empty()
    }

    pub fn is_safe_for(&self, project: &Project) -> bool {
        !self.unless.as_ref().is_some_and(|pattern| project.has_code(pattern))
    }
}

#[derive(Deserialize)]
struct SeedingTable {
    row: Vec<SeedingRow>,
}

static TABLE: LazyLock<SeedingTable> =
    LazyLock::new(|| toml::from_str(text_of("seeding.toml")).expect("the embedded table is valid"));

pub fn text_of(file: &str) -> &'static str {
    FILES.iter().find(|(name, _)| *name == file).expect("only our own files are asked for").1
}

/// `None` if the project needs no seeding, or its compiler is not known.
pub fn row_for(compiler: &Path, project: &Project) -> Option<&'static SeedingRow> {
    let name = program_name(compiler);
    TABLE.row.iter().find(|row| {
        row.compiler.is_in(&name) && row.code.as_ref().is_none_or(|pattern| project.has_code(pattern))
    })
}

/// Without the ending that it has on Windows.
pub fn program_name(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".exe").trim_end_matches(".bat").into()
}

/// The flags by which a linker sends the project's calls to [`C_FILE`].
pub fn linker_flags(project: &Project) -> Vec<String> {
    let is_projects_own = |name: &str| {
        let function = format!(r"(?m)^\w[\w \t*]*\b{name}\s*\([^;{{]*\)\s*\{{");
        let variable = format!(r"\bextern\b[^;(]*\b{name}\s*[;,\[]");
        COMMON_WORDS.contains(&name) && project.has_code(&format!("{function}|{variable}").into())
    };
    let wrapped = WRAPPER.find_all(text_of(C_FILE)).filter_map(|found| found.group("name"));
    // Our object refers to `__real_NAME` in either case.
    let flag = |name| match is_projects_own(name) {
        true => format!("--defsym=__real_{name}={name}"),
        false => format!("--wrap={name}"),
    };
    wrapped.map(flag).collect()
}
