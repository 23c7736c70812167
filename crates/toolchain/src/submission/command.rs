//! A bot that the tournament file gives as a command.

use std::env::consts::EXE_SUFFIX;
use std::path::{Component, Path, PathBuf};

use referee_common::{Error, Result, files, refuse};
use referee_record::Recipe;

use super::snapshot::Snapshot;

/// Copies what the command names, since a move starts in a folder of its own and a change must be noticed.
/// Absolute paths under `read`, and the system's own programs, are used where they are.
pub fn take(name: &str, base: &Path, words: &[String], read: &[String]) -> Result<(Recipe, Snapshot)> {
    let mut snapshot = Snapshot::default();
    let mut copy = |word: &str| {
        let inside: PathBuf =
            Path::new(word).components().filter(|part| matches!(part, Component::Normal(_))).collect();
        if let Err(error) = snapshot.add_path(&base.join(word), &inside) {
            refuse!(
                "the bot {name:?} cannot take {word}: {}; give large data as an absolute path under read",
                error.reason()?
            );
        }
        Ok::<_, Error>(format!("{{bot}}/{}", files::with_slashes(&inside).display()))
    };
    for word in read {
        if !base.join(word).exists() {
            refuse!("the bot {name:?} reads {}, which does not exist", base.join(word).display());
        } else if Path::new(word).is_relative() {
            copy(word)?;
        }
    }
    let mut rewritten = Vec::new();
    for (place, word) in words.iter().enumerate() {
        // On Windows, `./bot` starts `bot.exe`.
        let with_suffix = format!("{word}{EXE_SUFFIX}");
        let word = if place == 0 && base.join(&with_suffix).is_file() { &with_suffix } else { word };
        let path = base.join(word);
        let relative = Path::new(word).is_relative();
        let granted = read.iter().any(|folder| Path::new(word).starts_with(folder));
        let copied = match place {
            0 if word.contains(std::path::is_separator) && !path.is_file() => {
                refuse!("the bot {name:?} runs {}, which does not exist; build it first", path.display())
            }
            0 if relative => path.is_file(),
            0 => !granted && !path.parent().is_some_and(|folder| folder.ends_with("bin")),
            _ => (relative && granted && path.exists()) || (!granted && path.is_file()),
        };
        rewritten.push(if copied { copy(word)? } else { word.clone() });
    }
    let read = read.iter().map(|word| files::resolve(&base.join(word))).collect();
    Ok((Recipe::Command { words: rewritten, read }, snapshot))
}
