//! Keeps the `game.in` of each move that went wrong, and gives the command that runs it again.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use referee_common::{Error, Result, files, text};
use referee_record::{Seat, Terms};
use serde::Serialize;

use super::SavedGame;

pub struct InputStore {
    /// The folder is created when there is something to keep.
    pub folder: PathBuf,
    /// The command that checks this bot under these limits, quoted for a shell.
    pub command: String,
}

#[derive(Serialize)]
pub struct SavedInput {
    #[serde(skip)]
    pub path: PathBuf,
    pub input: String,
    pub file: String,
    /// As text, since many readers of JSON lose the end of a 64-bit number.
    pub move_seed: String,
    pub command: String,
}

impl InputStore {
    /// A file is named after its content, so a command from an earlier check stays true.
    pub(super) fn write(&self, label: impl Display, input: &str) -> Result<PathBuf> {
        let path = self.folder.join(format!("{label}-{:.8}.in", blake3::hash(input.as_bytes()).to_hex()));
        files::write(&path, input).map_err(Error::input_io("write", &path))?;
        Ok(path)
    }

    /// Saves the last input of a seat that forfeited. The game goes beside it, unless the input says all.
    pub fn save_forfeit(&self, label: impl Display, terms: &Terms, game: SavedGame) -> Result<SavedInput> {
        let seed = game.seed.for_seat(game.record.seated_key(), Seat(game.seat));
        let saved = self.save(label, &game.input, seed)?;
        if !terms.game.records_only_moves() || terms.files.keep {
            game.write_beside(&saved.path)?;
        }
        Ok(saved)
    }

    pub(super) fn save(&self, label: impl Display, input: &str, seed: u64) -> Result<SavedInput> {
        let path = self.write(label, input)?;
        let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        Ok(SavedInput {
            path: path.clone(),
            input: input.into(),
            file: text::file_name(&path),
            move_seed: seed.to_string(),
            command: format!(
                "{} --input {} --move-seed {seed}",
                self.command,
                text::shell_word(Path::new(if is_like_a_flag { "." } else { "" }).join(&path))
            ),
        })
    }
}
