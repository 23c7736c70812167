//! A person's match as a results folder. The first match takes `--out`, and later ones folders inside it.

use std::path::{Path, PathBuf};

use referee_common::{Error, Result, refuse};
use referee_record::folder::is_results;
use referee_record::{GameRecord, Manifest, Results, ResultsLock, ScheduleKind, Standings};

use crate::arena::Arena;
use crate::jobs::output;
use crate::pages::report;

/// Refuses a folder that cannot take a match, before the person has played a game.
pub fn check_folder(out: &Path) -> Result<()> {
    let lock = ResultsLock::take(out)?;
    if lock.earlier.as_ref().is_some_and(|earlier| !matches!(earlier.schedule, ScheduleKind::PersonMatch(_)))
    {
        refuse!("{} holds a tournament; name another folder with --out", out.display());
    }
    Ok(())
}

pub struct Recorder {
    out: PathBuf,
    /// Taken when the first game ends, so a match that is left at once leaves nothing.
    lock: Option<ResultsLock>,
    /// Why recording has stopped.
    pub failure: Option<String>,
}

impl Recorder {
    pub fn new(out: PathBuf) -> Recorder {
        Recorder { out, lock: None, failure: None }
    }

    /// The folder that holds every finished game of the match.
    pub fn folder(&self) -> Option<&Path> {
        self.lock.as_ref().map(|lock| lock.folder.as_path())
    }

    /// A failure ends the recording with a warning, and leaves the match to go on.
    pub fn add(&mut self, manifest: &Manifest, arena: &Arena, game: &GameRecord) {
        if self.failure.is_none()
            && let Err(error) = self.write(manifest, arena, game)
            && !matches!(error, Error::Interrupted)
        {
            arena.context.warn(format!("the match goes on, but is no longer recorded: {error}"));
            self.lock = None;
            self.failure = Some(error.to_string());
        }
    }

    /// Writes the standings and the report after every game, since a browser's match may stay open for long.
    fn write(&mut self, manifest: &Manifest, arena: &Arena, game: &GameRecord) -> Result<()> {
        let lock = match &mut self.lock {
            Some(lock) => lock,
            empty => empty.insert(create_folder(&self.out, manifest, arena)?),
        };
        // If the folder has gone, the journal would still take the game, and lose it.
        Manifest::read(&lock.folder)?;
        lock.journal.append(game)?;
        lock.journal.sync()?;
        let results = Results::with_manifest(&lock.folder, manifest.clone(), &arena.context.cancel)?;
        let standings = Standings::of(&results);
        standings.write(&lock.folder)?;
        report::write(&results, &standings, &arena.context.cancel).map(drop)
    }
}

fn create_folder(out: &Path, manifest: &Manifest, arena: &Arena) -> Result<ResultsLock> {
    let lock = if is_results(out) {
        ResultsLock::take_numbered(&out.join("rematch"))
    } else {
        ResultsLock::take(out)
    }?;
    manifest.write(&lock.folder)?;
    output::keep_submissions(&lock.folder, manifest, arena)?;
    Ok(lock)
}
