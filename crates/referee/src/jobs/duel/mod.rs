//! Measures one bot against another, in pairs of matches that give both the same chances. Enter at [`duel`].

mod book_passes;
mod figures;
mod folder;
mod incidents;
mod independence;
mod pair;
mod tally;

use std::ops::Range;
use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use referee_common::{Result, refuse, text};
use referee_record::duel::{PairFormat, SIDES};
use referee_record::{MAX_ROUNDS, Seed};

pub use figures::Estimate;
pub use folder::{DuelFolder, FolderRequest, OldResults};
pub use incidents::DuelIncident;
pub use pair::field_name;
pub use tally::{Certainty, Duel, DuelOptions};

use super::TOO_LONG;
use super::check::InputStore;
use super::in_order::{Series, play_in_order};
use crate::arena::Arena;
use folder::GamesOnFile;
use incidents::DuelIncidents;
use independence::IndependenceTest;
use pair::{PairPlayer, PlayedPair};

/// For each worker. A long pair then seldom keeps the others waiting.
const PAIRS_AHEAD: usize = 4;

pub struct DuelResult {
    pub duel: Duel,
    pub incidents: Vec<DuelIncident>,
}

/// The arena has the bots of [`SIDES`], and in a game of three or more those of [`field_name`].
/// `stores` take the inputs of the two sides' forfeits, and `out` keeps the games.
pub fn duel(
    arena: &Arena,
    options: DuelOptions,
    seed: &Seed,
    stores: Option<[InputStore; 2]>,
    out: Option<FolderRequest>,
) -> Result<DuelResult> {
    let context = &arena.context;
    let [new, old] = SIDES.map(|side| arena.contestant(side).expect("the arena has both sides"));
    refuse_unfit_duel(arena, options, out.is_some())?;
    if let Some(why) = new.describe_build_failure() {
        context.note(why);
    }
    let (folder, on_file) = match out {
        Some(request) => {
            DuelFolder::open(request, options, arena).map(|(folder, games)| (Some(folder), games))?
        }
        None => (None, GamesOnFile::default()),
    };
    let status = context.status_line();
    let mut run = DuelRun {
        arena,
        seed,
        show: &|line| status.show(line),
        duel: Duel::new(options, &arena.terms, pair::same_program(&new.build, &old.build)),
        untaken: 0..options.most_pairs,
        folder,
        incidents: DuelIncidents::new(stores),
        independence: IndependenceTest::start(),
        started: Instant::now(),
        new_pairs: 0,
    };
    let player = PairPlayer { arena, seed, on_file: &on_file };
    let ahead = PAIRS_AHEAD * arena.pool.current_num_threads();
    let played = play_in_order(&mut run, ahead, arena, |index, runner| player.play(index, runner));
    let DuelRun { mut duel, folder, incidents, independence, .. } = run;
    drop(status);
    if played.is_err() && duel.pairs() > 0 {
        context.note(format!("The duel was stopped, so it has no verdict.\n{}", duel.tally().trim_end()));
    }
    if let Some(folder) = folder {
        folder.finish(&duel, played.clone().err(), context)?;
    }
    played?;
    if duel.too_long {
        context.warn(TOO_LONG);
    }
    if let Some(forfeit) = duel.broken_baseline() {
        refuse!("there is nothing to measure against, since old forfeits every game. The first: {forfeit}");
    }
    if duel.has_unfit_field() {
        let forfeit =
            duel.forfeits_of_field.first.as_ref().map(|first| format!(". Its first forfeit: {first}"));
        refuse!(
            "the field cannot tell new from old, since each of its bots beats both in every game, or loses to both; \
             give --field bots of about their strength{}",
            forfeit.unwrap_or_default()
        );
    }
    if duel.certainty() != Some(Certainty::SameProgram) {
        duel.own_luck = independence.finish(duel.pairs(), seed, arena)?;
    }
    Ok(DuelResult { duel, incidents: incidents.all })
}

/// What can be refused before the first game. `is_kept` says whether the duel gets a folder.
pub fn refuse_unfit_duel(arena: &Arena, options: DuelOptions, is_kept: bool) -> Result<()> {
    let format = PairFormat::of(&arena.terms);
    let most_kept = MAX_ROUNDS / format.rounds();
    let mut others = arena.contestants.iter().rev().filter(|built| built.name() != SIDES[0]);
    if let Some(why) = others.find_map(|built| built.describe_build_failure()) {
        refuse!("there is nothing to measure against, since {}", why.trim_end());
    } else if is_kept && format.players == 1 && format.best_of > 1 {
        refuse!("a folder cannot keep a duel of one-player games with --best-of; raise --pairs instead");
    } else if is_kept && options.most_pairs > most_kept {
        refuse!("a folder keeps at most {most_kept} pairs; lower --pairs");
    }
    Ok(())
}

/// A duel while it is played. Pairs past the deciding one are dropped.
struct DuelRun<'a> {
    arena: &'a Arena,
    seed: &'a Seed,
    show: &'a dyn Fn(String),
    duel: Duel,
    /// The indices of the pairs that have not been handed out.
    untaken: Range<u32>,
    folder: Option<DuelFolder>,
    incidents: DuelIncidents,
    independence: IndependenceTest,
    /// The time since then has gone into `new_pairs`, which were not on file.
    started: Instant,
    new_pairs: u32,
}

impl Series for DuelRun<'_> {
    type Task = u32;
    type Outcome = PlayedPair;

    fn next_task(&mut self) -> Option<u32> {
        self.untaken.next()
    }

    fn take(&mut self, pair: PlayedPair) -> Result<()> {
        for (game, seen) in pair.games.iter().zip(&pair.seen) {
            let saved_inputs = self.incidents.add(game, &seen.inputs, self.seed, self.arena);
            self.independence.add(game);
            if let Some(folder) = self.folder.as_mut().filter(|_| !seen.is_on_file) {
                folder.add(game.clone(), saved_inputs)?;
            }
        }
        self.duel.add(&pair.games);
        if pair.seen.iter().all(|seen| seen.is_on_file) {
            self.started = Instant::now();
        } else {
            self.new_pairs += 1;
        }
        let left = self.time_left().map(|left| format!(", about {} left", HumanDuration(left)));
        (self.show)(format!(
            "{}: {}{}",
            text::count(self.duel.pairs(), "pair"),
            self.duel.status(),
            left.unwrap_or_default()
        ));
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.duel.is_over()
    }
}

impl DuelRun<'_> {
    fn time_left(&self) -> Option<Duration> {
        // The first pairs of all workers end at about the same time.
        let has_pace = self.new_pairs as usize >= self.arena.pool.current_num_threads();
        let pairs_left = self.duel.pairs_left().filter(|_| has_pace)?;
        Some(self.started.elapsed().mul_f64(pairs_left / f64::from(self.new_pairs)))
    }
}
