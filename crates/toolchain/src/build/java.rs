//! What Java needs beyond its row: a file named like its public class, and the class to start.

use std::path::Path;

use referee_common::files;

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

/// The compiled class that has a `main` method. If several have one, a class of `source` is preferred,
/// and then one that is named like it.
pub fn main_class(out: &Path, source: &str) -> Option<String> {
    let candidate = |file: &Path| {
        let bytes = std::fs::read(out.join(file)).ok()?;
        let has = |constant: &str| {
            let entry = [&[1][..], &(constant.len() as u16).to_be_bytes(), constant.as_bytes()].concat();
            bytes.windows(entry.len()).any(|window| window == entry)
        };
        let class = file.to_str()?.strip_suffix(".class").filter(|_| has("main"))?;
        let named_alike = file.with_extension("java").file_name()? == source;
        Some((
            (has("([Ljava/lang/String;)V"), has(source), named_alike, !class.contains('$')),
            class.replace('/', "."),
        ))
    };
    files::walk(out).ok()?.iter().filter_map(|file| candidate(file)).max().map(|(_, class)| class)
}
