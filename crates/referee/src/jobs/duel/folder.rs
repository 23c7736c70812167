//! A duel's games as a results folder, with a round for each pair. It is a round robin of the two, or a gauntlet against the field.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::duel::{DuelTerms, PairFormat};
use referee_record::{GameRecord, Json, Manifest, Results, ResultsLock, ScheduleKind, journal};

use super::tally::{Certainty, Duel, DuelOptions};
use crate::arena::Arena;
use crate::config::Settings;
use crate::jobs::{manifest, output};

/// A power cut loses no more of the journal than this.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// By seat.
pub type SeatInputs = BTreeMap<usize, String>;

/// What happens to results that a folder already holds. Only the same duel can be resumed.
#[derive(Clone, Copy, PartialEq)]
pub enum OldResults {
    Resume,
    MoveAside,
    ResumeOrMoveAside,
}

pub struct FolderRequest<'a> {
    pub path: &'a Path,
    pub old_results: OldResults,
    pub title: &'a str,
    pub settings: &'a Settings,
}

pub struct DuelFolder {
    lock: ResultsLock,
    manifest: Manifest,
    /// Those that have games on file.
    rounds: u32,
    synced: Instant,
}

/// The games of an earlier run.
#[derive(Default)]
pub struct GamesOnFile {
    folder: PathBuf,
    /// By id.
    offsets: HashMap<String, u64>,
}

/// A record does not hold all that a bot was given, so the inputs that were saved of its forfeits are kept here too.
fn inputs_file(folder: &Path, game_id: &str) -> PathBuf {
    folder.join("inputs").join("games").join(format!("{game_id}.json"))
}

impl GamesOnFile {
    pub fn read(&self, id: &str) -> Result<Option<(GameRecord, SeatInputs)>> {
        let Some(&offset) = self.offsets.get(id) else { return Ok(None) };
        let game = journal::read_at(&self.folder, offset)?;
        let saved =
            (!game.forfeits.is_empty()).then(|| std::fs::read(inputs_file(&self.folder, id)).ok()).flatten();
        Ok(Some((game, saved.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default())))
    }
}

impl DuelFolder {
    /// Starts a folder, or goes on with one that holds the same duel. Until [`DuelFolder::finish`], it is that of an
    /// unfinished tournament of all the pairs that may be played.
    pub fn open(
        request: FolderRequest,
        options: DuelOptions,
        arena: &Arena,
    ) -> Result<(DuelFolder, GamesOnFile)> {
        let FolderRequest { path, old_results, title, settings } = request;
        let format = PairFormat::of(&arena.terms);
        let most_rounds = options.most_pairs * format.rounds();
        let mut lock = match old_results {
            OldResults::MoveAside => ResultsLock::take_fresh(path, &arena.context)?,
            OldResults::Resume | OldResults::ResumeOrMoveAside => ResultsLock::take(path)?,
        };
        let mut manifest = Manifest {
            schedule: if format.players > 2 { ScheduleKind::Gauntlet } else { ScheduleKind::RoundRobin },
            duel: Some(DuelTerms { gate: options.gate, counted_pairs: None }),
            ..manifest::new(title, settings, arena)?
        };
        let mut on_file = GamesOnFile { folder: path.into(), offsets: HashMap::new() };
        let mut rounds = 0;
        if let Some(earlier) = lock.earlier.take() {
            let length = journal::read(path, |offset, game| {
                rounds = rounds.max(game.round);
                on_file.offsets.entry(game.id).or_insert(offset);
                arena.context.cancel.check()
            })?;
            let same_duel = refuse_other_duel(path, &earlier, &manifest, rounds.min(most_rounds));
            if same_duel.is_err() && old_results == OldResults::ResumeOrMoveAside {
                drop(lock);
                return DuelFolder::open(
                    FolderRequest { old_results: OldResults::MoveAside, ..request },
                    options,
                    arena,
                );
            }
            same_duel?;
            lock.journal.resume_at(length)?;
            // A shorter duel may have read less of the book than the games on file have used.
            if most_rounds < rounds {
                manifest.terms = earlier.terms;
            }
            let pairs = text::count(rounds.div_ceil(format.rounds()), "pair");
            arena.context.note(format!("Going on with {}, which holds {pairs}.", path.display()));
        }
        manifest.rounds = most_rounds.max(rounds);
        manifest.write(path)?;
        output::keep_submissions(path, &manifest, arena)?;
        Ok((DuelFolder { lock, manifest, rounds, synced: Instant::now() }, on_file))
    }

    /// `saved_inputs` are those that have been saved of its forfeits.
    pub fn add(&mut self, mut game: GameRecord, saved_inputs: SeatInputs) -> Result<()> {
        if !saved_inputs.is_empty() {
            let path = inputs_file(&self.lock.folder, &game.id);
            files::write(&path, Json::of(&saved_inputs).as_str())
                .map_err(Error::machine_io("write", &path))?;
        }
        self.manifest.set_versions(&mut game);
        self.rounds = self.rounds.max(game.round);
        self.lock.journal.append(&game)?;
        if self.synced.elapsed() >= SYNC_EVERY {
            self.synced = Instant::now();
            self.lock.journal.sync()?;
        }
        Ok(())
    }

    /// Ends the schedule at the last pair, and writes the standings and the report. `stopped` is given back.
    pub fn finish(self, duel: &Duel, stopped: Option<Error>, context: &Context) -> Result<()> {
        let DuelFolder { lock, manifest, rounds, .. } = self;
        lock.journal.sync()?;
        let on_file = rounds.div_ceil(PairFormat::of(&manifest.terms).rounds());
        if stopped.is_none() && duel.pairs() < on_file {
            context.note(format!(
                "Only the first {} of the folder's {on_file} pairs count for this result.",
                duel.pairs()
            ));
        }
        let counted_pairs = match duel.certainty() {
            Some(Certainty::Deterministic) => Some(1),
            _ => Some(duel.evidence().pairs()).filter(|&pairs| pairs < on_file),
        };
        let terms = DuelTerms { gate: duel.options.gate, counted_pairs };
        let manifest = Manifest { rounds: rounds.max(1), duel: Some(terms), ..manifest };
        manifest.write(&lock.folder)?;
        // The standings are written after Ctrl-C too.
        let results = Results::with_manifest(&lock.folder, manifest, &Default::default())?;
        output::finish_run(results, stopped, context)?.stopped.map_or(Ok(()), Err)
    }
}

/// The games of the first `rounds` must be those that a new duel would play.
fn refuse_other_duel(folder: &Path, earlier: &Manifest, now: &Manifest, rounds: u32) -> Result<()> {
    let advice = "add --fresh to move them aside, or name another folder with --out";
    if earlier.duel.is_none() {
        refuse!("{} holds results already, and no duel that can go on; {advice}", folder.display());
    }
    let mut differences = earlier.terms.differences_after(rounds, &now.terms);
    if earlier.seed != now.seed {
        differences.push("the seed is different".into());
    }
    for who in &now.contestants {
        if earlier.contestant(&who.name).is_none_or(|before| before.version != who.version) {
            differences.push(format!("{} has changed", who.name));
        }
    }
    if earlier.judge.as_ref().map(|judge| &judge.version) != now.judge.as_ref().map(|judge| &judge.version) {
        differences.push("the judge has changed".into());
    }
    if !differences.is_empty() {
        refuse!(
            "{} holds results already, of another duel: {}; {advice}",
            folder.display(),
            differences.join("; ")
        );
    }
    Ok(())
}
