//! What a file is to its project, as far as its path says.

use std::path::Path;

use crate::pattern::Pattern;

#[derive(Clone, Copy, PartialEq)]
pub enum FileRole {
    /// The author's own, and perhaps the program.
    Own,
    /// A test, an example, or a script that packages the project.
    Test,
    /// Other people's code, which the program may be built with.
    Library,
    /// What a tool has made or installed.
    Tool,
}

static TOOL_FOLDER: Pattern = Pattern::new(
    r"(?:^|/)(?:venv|site-packages|node_modules|CMakeFiles|cmake-build-[^/]*|target|obj)(?:/|$)",
);
/// Visual Studio's output holds no sources, so one there is the author's.
static OUTPUT_FOLDER: Pattern = Pattern::new(
    r"(?:^|/)(?:x64|Debug|Release)/[^\n]*\.(?:i?pdb|i?obj|ilk|idb|tlog|log|pch|ipch|exe|dll|recipe|lastbuildstate|cache|config)$",
);
static LIBRARY_FOLDER: Pattern = Pattern::new(r"(?i)(?:^|/)(?:vendor|third[-_]?party|external|build|dist)/");
static TEST_FOLDER: Pattern =
    Pattern::new(r"(?i)(?:^|/)(?:(?:[^/]*[._-]|unit)?tests?|__tests__|examples|benches)/");
static TEST_FILE: Pattern = Pattern::new(
    r"(?:^|/)(?:(?i:tests?(?:[_-][^/]*)?|[^/]*[._-](?:tests?|spec))|Test[A-Z][^/]*|[^/]*[a-z\d]Tests?)\.\w+$|(?:^|/)(?:conftest\.py|setup\.py|build\.rs)$",
);

pub fn is_in_tool_folder(path: &Path) -> bool {
    [&TOOL_FOLDER, &OUTPUT_FOLDER].iter().any(|pattern| pattern.is_in(path.as_os_str().as_encoded_bytes()))
}

impl FileRole {
    pub fn of(path: &Path) -> FileRole {
        let bytes = path.as_os_str().as_encoded_bytes();
        if is_in_tool_folder(path) {
            FileRole::Tool
        } else if LIBRARY_FOLDER.is_in(bytes) {
            FileRole::Library
        } else if TEST_FOLDER.is_in(bytes) || TEST_FILE.is_in(bytes) {
            FileRole::Test
        } else {
            FileRole::Own
        }
    }
}
