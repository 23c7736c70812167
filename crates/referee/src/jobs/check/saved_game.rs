//! The game behind a saved input under a judge. With it, the judge can be asked about the bot's new reply.

use std::path::Path;

use referee_common::{Error, Result, files};
use referee_record::{GameRecord, Json, Seed};
use serde::{Deserialize, Serialize};

use super::RecordedMove;

#[derive(Serialize, Deserialize)]
pub struct SavedGame {
    pub input: String,
    pub seed: Seed,
    /// The seat that forfeited.
    pub seat: usize,
    pub record: GameRecord,
}

impl SavedGame {
    pub(super) fn write_beside(&self, input_file: &Path) -> Result<()> {
        let path = input_file.with_extension("json");
        files::write(&path, Json::of(self).as_str()).map_err(Error::input_io("write", &path))
    }

    /// `None` unless `check` or `duel` saved this very input.
    pub fn read_beside(input_file: &Path, input: &str) -> Option<SavedGame> {
        let saved: SavedGame =
            serde_json::from_slice(&std::fs::read(input_file.with_extension("json")).ok()?).ok()?;
        (saved.input == input && saved.seat < saved.record.names().len()).then_some(saved)
    }

    /// The move in which the seat forfeited.
    pub fn last_move(&self) -> RecordedMove<'_> {
        let record = &self.record;
        let name = self.record.names()[self.seat];
        let was_refused = record.forfeit_by(name).and_then(|forfeit| record.move_behind(forfeit)).is_some();
        let own_moves = record.moves.iter().filter(|played| played.by == name).count();
        RecordedMove {
            record,
            seed: self.seed.clone(),
            seat: self.seat,
            earlier: own_moves - usize::from(was_refused),
        }
    }
}
