//! The starter bots that `referee new` writes.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use referee_common::{Error, Result, files, refuse, text};
use referee_games::BuiltinGame;

use crate::config::GAME_FILE;

/// A file that has a version for each game.
struct Template {
    name: &'static str,
    pick15: &'static str,
    planes: &'static str,
}

macro_rules! template {
    ($name:literal) => {
        Template {
            name: $name,
            pick15: include_str!(concat!("../../starters/pick15/", $name)),
            planes: include_str!(concat!("../../starters/planes/", $name)),
        }
    };
}

const RULES: Template = template!("RULES.md");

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
    fn source(self) -> Template {
        match self {
            Starter::C => template!("game.c"),
            Starter::Cpp => template!("game.cpp"),
            Starter::Pascal => template!("game.pas"),
            Starter::Rust => template!("game.rs"),
            Starter::Go => template!("game.go"),
            Starter::Python => template!("game.py"),
            Starter::Java => template!("game.java"),
            Starter::Csharp => template!("game.cs"),
            Starter::Javascript => template!("game.js"),
        }
    }

    /// Fills a folder that is absent or empty, and gives the names of the source and of the rules.
    pub fn write(self, game: BuiltinGame, folder: &Path) -> Result<[&'static str; 2]> {
        let templates = [self.source(), RULES];
        let content = |template: &Template| match game {
            BuiltinGame::Pick15 => template.pick15,
            BuiltinGame::Planes(_) => template.planes,
        };
        let [source, rules] = templates.each_ref().map(|template| (template.name, content(template)));
        fill_new_folder(folder, &[source, rules, (GAME_FILE, &format!("{game}\n"))])?;
        Ok(templates.map(|template| template.name))
    }
}

/// Writes each name and content into a folder that is absent or empty.
pub(super) fn fill_new_folder(folder: &Path, contents: &[(&str, &str)]) -> Result<()> {
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        let folder = text::plain(&text::file_name(folder));
        refuse!("{folder} already exists, and nothing is ever overwritten; name a new or empty folder");
    }
    fs::create_dir_all(folder).map_err(Error::input_io("create", folder))?;
    for (name, content) in contents {
        let path = folder.join(name);
        let file = files::create_parent(&path).and_then(|()| File::create_new(&path));
        file.and_then(|mut file| file.write_all(content.as_bytes()))
            .map_err(Error::input_io("write", &path))?;
    }
    Ok(())
}
