//! What a Python program imports before any code of its own runs, which a warm start may import for it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use referee_common::{files, text};
use referee_exec::PythonImports;

use crate::pattern::Pattern;

/// Importing these prints nothing, starts no thread, and keeps no time, seed or variable of the move. The two that draw
/// random numbers, `random` and `numpy`, are seeded again in each move. Any other module is imported by the move itself.
#[rustfmt::skip]
const FORKABLE: &[&str] = &[
    "__future__", "abc", "argparse", "array", "ast", "base64", "bisect", "cmath", "collections", "contextlib", "copy",
    "csv", "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "gzip", "hashlib", "heapq", "inspect",
    "io", "itertools", "json", "lzma", "math", "numbers", "numpy", "operator", "os", "pathlib", "pickle", "pprint",
    "queue", "random", "re", "secrets", "shutil", "signal", "statistics", "string", "struct", "sys", "textwrap",
    "threading", "time", "traceback", "types", "typing", "warnings", "weakref", "zlib",
    "collections.abc", "numpy.fft", "numpy.linalg", "numpy.random", "numpy.typing", "os.path",
];

/// A fork's CPU clock starts at 0, though the move is charged for a start: a bot that budgets by it would overrun.
/// And a warm move would not close the files that `gc.freeze` hides from it.
static NEEDS_COLD_START: Pattern =
    Pattern::new(r"process_time|thread_time|getrusage|clock_gettime|\b(?:times|clock|freeze|unfreeze)\(");

/// One statement or comment, of those that run no code of the program's own.
static OPENING: Pattern = Pattern::new(
    r#"(?x)\A\s*(?:
        \#.* | try\s*: | [rRuU]?(?s:""".*?"""|'''.*?''')
        | import[\ \t]+(?<modules>[\w.,\ \t]+)
        | from[\ \t]+(?<package>[\w.]+)[\ \t]+import[\ \t]*(?:\([^)]*\)|[\w*,\ \t]+)
    );?"#,
);

/// `None` if the program must start cold. `sources` is the folder of all its files, and `main` its script.
/// Under a framework, the `expected` file's opening imports count too.
pub fn of(sources: &Path, main: &Path, expected: Option<&Path>) -> Option<PythonImports> {
    let is_source = |file: &PathBuf| file == main || file.extension().is_some_and(|ending| ending == "py");
    let mut all = files::walk(sources).ok()?.into_iter().map(|file| sources.join(file)).filter(is_source);
    if all.any(|file| NEEDS_COLD_START.is_in(read(&file))) {
        return None;
    }
    let entries = fs::read_dir(main.parent()?).ok()?.flatten().map(|entry| entry.path());
    let is_module = |path: &PathBuf| {
        path.is_dir()
            || path.extension().is_some_and(|ending| ["py", "pyc", "so"].iter().any(|it| ending == *it))
    };
    let name = |path: PathBuf| Some(path.file_name()?.to_str()?.split('.').next()?.to_owned());
    let own_modules = BTreeSet::from_iter(entries.filter(is_module).filter_map(name));

    let mut modules = BTreeSet::new();
    let mut visited = BTreeSet::new();
    let mut unread = Vec::from_iter(expected.into_iter().chain([main]).map(PathBuf::from));
    // An import of its own runs that module's opening imports, and then its code.
    while let Some(file) = unread.pop() {
        if !visited.insert(file.clone()) {
            continue;
        }
        for module in opening_imports(&read(&file)) {
            let package = module.split('.').next().unwrap_or("");
            if own_modules.contains(package) || package.is_empty() {
                unread.push(main.with_file_name(format!("{package}.py")));
                // A contestant's file usually imports the framework first.
                if expected == Some(&file) {
                    continue;
                }
                break;
            }
            modules.extend(
                [&*module, package].into_iter().find(|name| FORKABLE.contains(name)).map(String::from),
            );
        }
    }
    Some(PythonImports {
        modules: modules.into_iter().collect(),
        own_modules: own_modules.into_iter().collect(),
    })
}

fn read(file: &Path) -> String {
    text::decode(&fs::read(file).unwrap_or_default())
}

fn opening_imports(mut source: &str) -> Vec<String> {
    let mut modules = Vec::new();
    while let Some(found) = OPENING.find(source) {
        let listed = found.group("modules").into_iter().flat_map(|list| list.split(','));
        modules.extend(listed.filter_map(|item| item.split_whitespace().next()).map(String::from));
        modules.extend(found.group("package").map(String::from));
        source = &source[found.whole().len()..];
    }
    modules
}

#[cfg(test)]
mod tests {
    use super::*;

    fn modules(files: &[(&str, &str)]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, source) in files {
            fs::write(folder.path().join(name), source).unwrap();
        }
        Some(of(folder.path(), &folder.path().join(files[0].0), None)?.modules.join(" "))
    }

    #[test]
    fn only_the_imports_before_the_first_statement_count() {
        let source = "#!/usr/bin/env python3\r\n'''A bot.\nimport csv'''\nimport os.path as p, json  # both\r\n\
            from typing import (\n  Any,\n)\nimport logging; import re\ntry:\n  import numpy as np\nexcept ImportError:\n  import math";
        assert_eq!(modules(&[("game.py", source)]).unwrap(), "json numpy os.path re typing");
        assert_eq!(modules(&[("game.py", "import os\nos.environ['A'] = '1'\nimport numpy")]).unwrap(), "os");
    }

    #[test]
    fn a_module_of_its_own_is_followed_and_ends_the_list() {
        let files =
            [("game.py", "import re, random\nimport json"), ("random.py", "import math, game\nimport csv")];
        assert_eq!(modules(&files).unwrap(), "math re");
    }

    #[test]
    fn a_program_that_reads_its_cpu_clock_anywhere_starts_cold() {
        assert_eq!(modules(&[("game.py", "print(5)"), ("search.py", "from time import process_time")]), None);
        assert_eq!(
            modules(&[("game.py", "import numpy.distutils  # three times (at most)")]).unwrap(),
            "numpy"
        );
    }
}
