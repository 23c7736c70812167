//! The starter bots that `referee new` writes.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use referee_common::{Error, Result, files, refuse, text};
use referee_toolchain::{FrameworkSpec, Languages};

use crate::config::{GAME_FILE, NamedGame};

/// A folder for each game that has starters, and one for `referee new-game`.
static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/starters");

const RULES: &str = "RULES.md";

pub(super) fn template(folder: &str, name: &str) -> Option<&'static str> {
    STARTERS.get_file(format!("{folder}/{name}"))?.contents_utf8()
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Starter {
    C,
    #[value(aliases = ["c++", "cxx"])]
    Cpp,
    #[value(alias = "pas")]
    Pascal,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "golang")]
    Go,
    #[value(aliases = ["py", "python3"])]
    Python,
    Java,
    #[value(aliases = ["cs", "c#"])]
    Csharp,
    #[value(aliases = ["js", "node"])]
    Javascript,
}

impl Starter {
    fn file_name(self) -> &'static str {
        match self {
            Starter::C => "game.c",
            Starter::Cpp => "game.cpp",
            Starter::Pascal => "game.pas",
            Starter::Rust => "game.rs",
            Starter::Go => "game.go",
            Starter::Python => "game.py",
            Starter::Java => "game.java",
            Starter::Csharp => "game.cs",
            Starter::Javascript => "game.js",
        }
    }

    /// Fills a folder that is absent or empty, and gives the names of the source and of the rules.
    pub fn write(self, game: &NamedGame, folder: &Path) -> Result<[&'static str; 2]> {
        let name = self.file_name();
        let [Some(source), Some(rules)] = [name, RULES].map(|file| template(game.starters()?, file)) else {
            refuse!("{game} has no starter bots; `referee games` says which protocol its bots speak");
        };
        fill_new_folder(folder, &[(name, source), (RULES, rules), (GAME_FILE, &format!("{game}\n"))])?;
        Ok([name, RULES])
    }
}

/// Copies the framework's stubs into a folder that is absent or empty, and gives their paths in it.
pub fn write_stubs(
    framework: &FrameworkSpec,
    language: Option<Starter>,
    folder: &Path,
) -> Result<Vec<PathBuf>> {
    let mut stubs = framework.stubs()?;
    let names = text::list(stubs.iter().map(|(path, _)| text::file_name(path)));
    if stubs.is_empty() {
        refuse!("the framework has no stub to copy: none of its files is named in `expects`");
    }
    let languages = Languages::default();
    let family = |file: &Path| languages.for_file(file).first().map(|row| row.family());
    stubs.retain(|(path, _)| {
        language.is_none_or(|wanted| family(path) == family(wanted.file_name().as_ref()))
    });
    if stubs.is_empty() {
        refuse!("the framework has no stub in that language; it has {names}");
    }
    fill_new_folder(folder, &stubs)?;
    Ok(stubs.into_iter().map(|(path, _)| path).collect())
}

/// Writes each name and content into a folder that is absent or empty.
pub(super) fn fill_new_folder(
    folder: &Path,
    contents: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> Result<()> {
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        let folder = text::plain(&text::file_name(folder));
        refuse!("{folder} already exists, and nothing is ever overwritten; name a new or empty folder");
    }
    fs::create_dir_all(folder).map_err(Error::input_io("create", folder))?;
    for (name, content) in contents {
        let path = folder.join(name);
        let file = files::create_parent(&path).and_then(|()| File::create_new(&path));
        file.and_then(|mut file| file.write_all(content.as_ref()))
            .map_err(Error::input_io("write", &path))?;
    }
    Ok(())
}
