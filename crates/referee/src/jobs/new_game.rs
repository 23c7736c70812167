//! The small game that `referee new-game` writes, for an organizer to turn into their own.

use std::path::{Path, PathBuf};

use referee_common::{Result, files, text};

use super::starter::{self, fill_new_folder};

fn template(name: &str) -> &'static str {
    starter::template("new-game", name).expect("only our own files are asked for")
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum JudgeLanguage {
    #[value(aliases = ["py", "python3"])]
    Python,
    #[value(aliases = ["c++", "cxx"])]
    Cpp,
}

/// The files that were written.
pub struct NewGame {
    pub judge: PathBuf,
    pub bot: PathBuf,
    pub tournament: PathBuf,
    pub rules: PathBuf,
}

/// Fills a folder that is absent or empty. The game takes the folder's name.
pub fn write(folder: &Path, language: JudgeLanguage) -> Result<NewGame> {
    let [judge, bot] = match language {
        JudgeLanguage::Python => {
            [("judge.py", template("judge.py")), ("submissions/starter.py", template("starter.py"))]
        }
        JudgeLanguage::Cpp => {
            [("judge.cpp", template("judge.cpp")), ("submissions/starter.cpp", template("starter.cpp"))]
        }
    };
    let title = text::plain(&text::file_name(files::resolve(folder).file_name().unwrap_or_default()));
    let settings = template("tournament.toml").replace("JUDGE", judge.0);
    let settings = settings.replace("\"TITLE\"", &toml::Value::from(title.as_str()).to_string());
    let rules = template("RULES.md").replace("JUDGE", judge.0).replace("TITLE", &title);
    let contents = [judge, bot, ("tournament.toml", &settings), ("RULES.md", &rules)];
    fill_new_folder(folder, &contents)?;
    let [judge, bot, tournament, rules] = contents.map(|(name, _)| folder.join(name));
    Ok(NewGame { judge, bot, tournament, rules })
}
