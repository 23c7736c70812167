//! A results folder may come from anybody, so the commands and paths that it records are only data.

use std::path::{Path, PathBuf};

use referee_common::{Result, files, refuse};
use referee_exec::OWN_MEMORY_MAP;
use referee_record::{Manifest, Recipe};

/// How far the languages and commands of a build are believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// They are the user's own.
    Full,
    /// They come from a results folder. No tool that they name runs outside the sandbox, and none is used
    /// unless it is among the system's software.
    Limited,
}

/// Where a system's packages are installed. Nothing private lies there.
pub fn system_software() -> Vec<PathBuf> {
    let parts = ["bin", "lib", "lib64", "libexec", "include", "share"];
    ["/", "/usr", "/usr/local"]
        .iter()
        .flat_map(|prefix| parts.map(|part| Path::new(prefix).join(part)))
        .collect()
}

pub fn is_system_software(path: &Path) -> bool {
    // A path through /proc could lead a launcher to another place than it leads us.
    let is_there = |path: &Path| system_software().iter().any(|folder| path.starts_with(folder));
    is_there(path) && !path.iter().any(|part| part == "..") && is_there(&files::resolve(path))
}

/// Takes from a manifest every path that it asks programs to read, other than the system's software.
/// Gives those paths.
pub fn withhold_reads(manifest: &mut Manifest) -> Vec<PathBuf> {
    let commands =
        manifest.contestants.iter_mut().chain(&mut manifest.judge).filter_map(|who| match &mut who.recipe {
            Recipe::Command { read, .. } => Some(read),
            _ => None,
        });
    let mut withheld = Vec::new();
    for read in commands.chain(manifest.languages.iter_mut().map(|language| &mut language.read)) {
        withheld.extend(read.extract_if(.., |path| !is_system_software(path) && path != OWN_MEMORY_MAP));
    }
    withheld.extend(manifest.python_environment.take());
    if std::mem::take(&mut manifest.build.cargo_cache) {
        withheld.push("your downloaded crates".into());
    }
    withheld
}

/// Refuses a recorded command that the referee cannot have written.
pub fn check_recipe(name: &str, recipe: &Recipe) -> Result<()> {
    let Recipe::Command { words, .. } = recipe else { return Ok(()) };
    match words.first().map(|first| first.strip_prefix("{bot}/")) {
        Some(None) => Ok(()),
        Some(Some(file)) if files::is_plain_relative(file.as_ref()) => Ok(()),
        _ => refuse!("the recorded command of {name:?} is empty, or leads out of its submission"),
    }
}
