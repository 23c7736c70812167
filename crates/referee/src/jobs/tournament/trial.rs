//! The trial moves of a dry run, and the time that they let one expect of the whole run.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use referee_common::{Result, text};
use referee_engine::{Bot, TrialGame, TrialLength};
use referee_exec::CallerThread;
use referee_record::{ContestantSet, ForfeitKind, MatchLength, Move, PythonStart, Results, Seed};
use serde::Serialize;

use crate::arena::{Arena, BuiltBot, ProgramOptions, Runners};

/// No move of the sample game is begun after this time.
const SAMPLE_TIME: Duration = Duration::from_secs(3);

/// What a contestant did when it was asked for one move from each seat, against itself.
#[derive(Serialize)]
pub struct Trial {
    pub moves: Vec<TrialMove>,
    pub forfeit: Option<TrialForfeit>,
    /// The files that it writes and seems to read back, though they do not last to its next move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lost_files: Vec<String>,
}

#[derive(Serialize)]
pub struct TrialMove {
    /// `first`, `second` and so on.
    pub seat: String,
    #[serde(rename = "move")]
    pub text: String,
    pub time_ms: f64,
}

#[derive(Serialize)]
pub struct TrialForfeit {
    pub seat: String,
    pub kind: ForfeitKind,
    pub detail: String,
    /// The time of the move that failed.
    #[serde(skip)]
    time_ms: f64,
}

impl Trial {
    fn of(game: TrialGame, built: &BuiltBot, arena: &Arena) -> Trial {
        let ProgramOptions { languages, build, .. } = &arena.options;
        let loses_files = arena.terms.protocol().io.is_none() && !arena.terms.files.keep;
        let is_lost =
            |file: &&PathBuf| loses_files && built.build.seems_to_read_back(file, languages, build.encoding);
        let lost_files = game.written_files.iter().filter(is_lost).map(text::file_name).collect();
        let moves = game.record.moves.into_iter().map(|it| TrialMove {
            seat: it.by,
            text: it.text,
            time_ms: it.time_ms,
        });
        let forfeit = game.record.forfeits.into_iter().next().map(|forfeit| TrialForfeit {
            time_ms: forfeit.evidence.map_or(0.0, |evidence| evidence.wall_ms),
            seat: forfeit.by,
            kind: forfeit.kind,
            detail: forfeit.detail,
        });
        Trial { moves: moves.collect(), forfeit, lost_files }
    }

    pub fn mean_ms(&self) -> f64 {
        self.moves.iter().map(|played| played.time_ms).sum::<f64>() / self.moves.len().max(1) as f64
    }
}

/// A trial for each contestant that builds, in the arena's order.
pub fn try_everybody(arena: &Arena, seed: &Seed) -> Result<Vec<Option<Trial>>> {
    let runners = Runners::new(arena);
    let progress = arena.context.progress(arena.contestants.len() as u64, "tried");
    let try_one = |built: &BuiltBot| {
        let BuiltBot { build, bot, .. } = built;
        // Keeping its files shows which it writes, and cannot help it in a first move.
        let mut keeping = Bot::clone(bot);
        keeping.files.keep = arena.terms.protocol().io.is_none();
        let bot = &Arc::new(keeping);
        let play =
            || runners.with(|runner| arena.driver.trial(&[bot], TrialLength::MovesEach(1), seed, runner));
        let game = build.failure().is_none().then(play).transpose();
        progress.advance();
        Ok(game?.map(|game| Trial::of(game, built, arena)))
    };
    arena.pool.install(|| arena.contestants.par_iter().map(try_one).collect())
}

/// The time of the whole run, if every move takes as long as its contestant's trial moves.
pub struct TimeEstimate {
    pub seconds: f64,
    /// The moves of a sample game between the two quickest contestants, which is taken for every game's length.
    pub moves_in_a_game: usize,
    /// Whether the sample game was cut short, so that the run will take longer.
    pub is_lower_bound: bool,
}

/// The part of a move's recorded time that a warm start does not take.
fn charged_only_ms(arena: &Arena, built: &BuiltBot) -> f64 {
    let charge = built.bot.warm_start_charge().filter(|_| arena.start_of(built) == Some(PythonStart::Warm));
    charge.map_or(0.0, referee_record::milliseconds)
}

pub fn estimate(arena: &Arena, results: &Results, trials: &[Option<Trial>]) -> Result<TimeEstimate> {
    let mut working: Vec<(&BuiltBot, &Trial)> = (arena.contestants.iter().zip(trials))
        .filter_map(|(built, trial)| Some((built, trial.as_ref().filter(|trial| trial.forfeit.is_none())?)))
        .collect();
    working.sort_by(|(_, one), (_, other)| one.mean_ms().total_cmp(&other.mean_ms()));
    let mut moves = 0;
    let mut overhead_ms = 0.0;
    let mut is_lower_bound = false;
    if let Some((quickest, _)) = working.first() {
        let pair = [&quickest.bot, &working.get(1).map_or(*quickest, |(built, _)| built).bot];
        let seed = &results.manifest.seed;
        let mut runner = arena.runner(CallerThread::Other);
        // The first game starts the runner's launcher, which a run does only once.
        arena.driver.trial(&pair, TrialLength::MovesEach(1), seed, &mut runner)?;
        let sample = arena.driver.trial(&pair, TrialLength::Time(SAMPLE_TIME), seed, &mut runner)?;
        let taken_ms = |played: &Move| {
            played.time_ms - arena.contestant(&played.by).map_or(0.0, |built| charged_only_ms(arena, built))
        };
        let in_bots: f64 = sample.record.moves.iter().map(taken_ms).sum();
        moves = sample.record.moves.len();
        is_lower_bound = !sample.is_over;
        overhead_ms = (sample.wall.as_secs_f64() * 1000.0 - in_bots).max(0.0) / moves.max(1) as f64;
    }

    let game_ms = |table: ContestantSet| {
        let built: Vec<&Trial> =
            table.iter().filter_map(|&index| trials[usize::from(index)].as_ref()).collect();
        let taken_ms = |&index: &u16| {
            let built = &arena.contestants[usize::from(index)];
            let trial = trials[usize::from(index)].as_ref()?;
            Some((trial.mean_ms() - charged_only_ms(arena, built)).max(0.0))
        };
        let move_ms = table.iter().filter_map(taken_ms).sum::<f64>() / table.len() as f64;
        let whole_game = moves as f64 * (move_ms + overhead_ms);
        match built.iter().find_map(|trial| trial.forfeit.as_ref()) {
            forfeit if table.len() > 2 => whole_game + forfeit.map_or(0.0, |forfeit| forfeit.time_ms),
            _ if built.len() < table.len() => 0.0,
            Some(forfeit) => forfeit.time_ms + move_ms,
            None => whole_game,
        }
    };
    let terms = &results.manifest.terms;
    let games_in_a_match = f64::from(MatchLength::of(terms).fewest_games() + terms.best_of) / 2.0;
    let core_ms: f64 = results.own_matches().map(|key| game_ms(key.table) * games_in_a_match).sum();
    let seconds = core_ms / 1000.0 / arena.pool.current_num_threads() as f64;
    Ok(TimeEstimate { seconds, moves_in_a_game: moves, is_lower_bound })
}
