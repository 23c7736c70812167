//! Reading and writing `tournament.json`.

use std::path::Path;

use referee_common::{Error, Result, files, refuse, system, text};
use referee_games::BuiltinGame;

use crate::folder::{FORMAT, MANIFEST, TUNING_STEPS};
use crate::manifest::Manifest;
use crate::migrate;
use crate::schedule_kind::{MAX_EXTRA_PAIRS, MAX_ROUNDS, ScheduleKind};

impl Manifest {
    pub fn read(folder: &Path) -> Result<Manifest> {
        let path = folder.join(MANIFEST);
        if folder.join(TUNING_STEPS).exists() {
            refuse!(
                "{} holds a tuning, which keeps no games; name the folder `duel-after-N` in it",
                folder.display()
            );
        } else if folder.is_dir() && !path.exists() {
            refuse!(
                "{} is not a results folder: it has no {MANIFEST}; name the folder that `referee run` wrote",
                folder.display()
            );
        }
        let text = text::decode(&std::fs::read(&path).map_err(Error::input_io("read", &path))?);
        let damaged =
            |error| Error::Input(format!("{} is damaged: {error}; restore it from a copy", path.display()));
        let whole: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if let Some(format) = whole["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            refuse!(
                "{} is of format {format}, and this referee reads up to format {FORMAT}; upgrade the referee",
                folder.display()
            );
        }
        if let Some(game) = whole["rules"]["game"].as_str()
            && whole["rules"]["judge"].is_null()
            && game.parse::<BuiltinGame>().is_err()
        {
            refuse!(
                "this referee does not know the game {game:?} of {}; upgrade the referee",
                folder.display()
            );
        }
        let mut manifest: Manifest = serde_json::from_str(&text).map_err(damaged)?;
        manifest.contestants.sort_by(|a, b| a.name.cmp(&b.name));
        if !manifest.has_playable_schedule() {
            refuse!("{} is damaged: its schedule cannot be played; restore it from a copy", path.display());
        }
        if let Some(problem) = manifest.terms.files.problem() {
            refuse!("{} is damaged: {problem}; restore it from a copy", path.display());
        }
        migrate::upgrade(&mut manifest, folder);
        Ok(manifest)
    }

    fn has_playable_schedule(&self) -> bool {
        let is_of_two = self.terms.game.players() == 2;
        (1..=MAX_ROUNDS).contains(&self.rounds)
            && match &self.schedule {
                ScheduleKind::RoundRobin | ScheduleKind::PersonMatch(_) => true,
                ScheduleKind::Gauntlet => self.contestants.iter().any(|who| who.house),
                ScheduleKind::Swiss => is_of_two,
                ScheduleKind::Knockout(bracket) => {
                    is_of_two
                        && bracket.top.is_none_or(|top| top >= 2)
                        && bracket.extra_pairs <= MAX_EXTRA_PAIRS
                }
            }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        files::replace(&folder.join(MANIFEST), text::pretty_json(self))?;
        let attributes = folder.join(".gitattributes");
        if attributes.symlink_metadata().is_err() {
            files::replace(
                &attributes,
                "# Submissions are checked by their hash, so git must not convert line ends here.\n* -text\n",
            )?;
        }
        // The rename is synced too, or a power cut could leave games whose versions the manifest lacks.
        system::sync_folder(folder).map_err(Error::machine_io("sync", folder))
    }
}
