//! A duel's games as a results folder: a round robin of the two, with a round for each pair.

use std::path::Path;

use referee_common::{Context, Error, Result, refuse};
use referee_record::folder::is_results;
use referee_record::{GameRecord, Manifest, Results, ResultsLock};

use crate::arena::Arena;
use crate::config::Settings;
use crate::jobs::{manifest, output};

pub struct DuelFolder {
    lock: ResultsLock,
    manifest: Manifest,
    /// Those that have games on file.
    rounds: u32,
}

impl DuelFolder {
    /// Until [`DuelFolder::finish`], it is that of an unfinished tournament of `most_pairs`.
    pub fn create(
        folder: &Path,
        fresh: bool,
        title: &str,
        most_pairs: u32,
        settings: &Settings,
        arena: &Arena,
    ) -> Result<DuelFolder> {
        let is_solitaire = arena.terms.game.players() == 1;
        if is_solitaire && arena.terms.best_of > 1 {
            refuse!("--out cannot keep a duel of one-player games with --best-of; raise --pairs instead");
        } else if is_results(folder) && !fresh {
            refuse!(
                "{} holds results already; add --fresh to move them aside, or name another folder with --out",
                folder.display()
            );
        }
        let lock =
            if fresh { ResultsLock::take_fresh(folder, &arena.context) } else { ResultsLock::take(folder) }?;
        let rounds = if is_solitaire { 2 * most_pairs } else { most_pairs };
        let manifest = Manifest { rounds, ..manifest::new(title, settings, arena)? };
        manifest.write(folder)?;
        output::keep_submissions(folder, &manifest, arena)?;
        Ok(DuelFolder { lock, manifest, rounds: 0 })
    }

    pub fn add(&mut self, mut game: GameRecord) -> Result<()> {
        self.manifest.set_versions(&mut game);
        self.rounds = game.round;
        self.lock.journal.append(&game).map(drop)
    }

    /// Ends the schedule at the last pair, and writes the standings and the report. `stopped` is given back.
    pub fn finish(self, stopped: Option<Error>, context: &Context) -> Result<()> {
        let DuelFolder { lock, manifest, rounds } = self;
        lock.journal.sync()?;
        let manifest = Manifest { rounds: rounds.max(1), ..manifest };
        manifest.write(&lock.folder)?;
        // The standings are written after Ctrl-C too.
        let results = Results::with_manifest(&lock.folder, manifest, &Default::default())?;
        output::finish_run(results, stopped, context)?.stopped.map_or(Ok(()), Err)
    }
}
