//! What pages and messages call a game.

use std::ffi::OsStr;
use std::path::Path;

use referee_common::{files, text};

use super::settings::Settings;

/// Names that say nothing of a game.
const GENERIC_FILES: &[&str] = &["judge", "referee", "main", "game"];
const GENERIC_FOLDERS: &[&str] = &["judge", "src", "bin"];

impl Settings {
    /// `None` for a game that goes by its name.
    pub fn judge_title(&self) -> Option<String> {
        let by_path = || Some(title_by_path(&files::resolve(self.config.judge.program.as_ref()?)));
        self.config.judge.title.clone().or_else(by_path)
    }

    pub fn game_title(&self) -> String {
        let name = || self.named_game().map(|game| game.to_string());
        text::plain(&self.judge_title().or_else(name).unwrap_or_default())
    }
}

/// The name of the judge's folder, unless the judge is itself named after its game.
fn title_by_path(judge: &Path) -> String {
    let telling = |name: Option<&OsStr>, generic: &[&str]| {
        name.map(text::file_name).filter(|name| !generic.contains(&name.to_lowercase().as_str()))
    };
    let by_folder =
        || judge.ancestors().skip(1).find_map(|folder| telling(folder.file_name(), GENERIC_FOLDERS));
    telling(judge.file_stem(), GENERIC_FILES).or_else(by_folder).unwrap_or("a judge's game".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_named_after_its_folder_or_its_judge() {
        let titles = ["/a/nim 1.2/Judge.py", "/a/nim/judge/src/main.rs", "/Downloads/Pacman.cpp", "/judge"];
        assert_eq!(
            titles.map(|path| title_by_path(path.as_ref())),
            ["nim 1.2", "nim", "Pacman", "a judge's game"]
        );
    }
}
