//! Finds good values for a bot's numbers, by games between values on both sides of the best so far. Enter at [`tune`].

mod folder;
mod parameter;
mod reading;
mod spsa;
mod table;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use referee_common::{Context, Result, refuse, text};
use referee_record::{BotSettings, ForfeitKind, Seed};

pub use parameter::{Parameter, refuse_unfit};
pub use table::{TUNED, TuningForfeit, Values, opponent_name};

use super::duel::{Duel, Estimate};
use super::in_order::{Series, play_in_order};
use crate::arena::Arena;
use crate::config::Settings;
use crate::pages::tuning::{self, ParameterPlot, TuningDuel, TuningPage};
use folder::TuningFolder;
use spsa::{Comparison, STEPS_AHEAD, Spsa};
use table::{Delivery, StepOutcome, TuningTable};

pub const GAMES_IN_A_STEP: u32 = 2;
/// The page shows about so many of the steps, and is written again this often.
const PLOTTED_STEPS: u32 = 300;
const PAGE_EVERY: Duration = Duration::from_secs(30);
/// So many forfeits are reported with their values.
const MOST_EXAMPLES: usize = 3;

pub struct TuneRequest<'a> {
    pub parameters: &'a [Parameter],
    pub games: u32,
    pub folder: &'a Path,
    pub fresh: bool,
    pub title: &'a str,
    pub settings: &'a Settings,
}

/// A tuning, as far as it has come.
pub struct Tuning {
    delivery: Delivery,
    search: Spsa,
    folder: TuningFolder,
    page: TuningPage,
    /// The names of the parameters that the bot seems not to read.
    pub unread: Vec<String>,
    /// The bot's own, by kind.
    pub forfeits: BTreeMap<ForfeitKind, u32>,
    /// The first of those, each with the values that the bot had.
    pub forfeit_examples: Vec<(Values, TuningForfeit)>,
    pub forfeits_of_opponents: u32,
}

/// The arena has [`TUNED`], and any opponents under their [`opponent_name`].
pub fn tune(arena: &Arena, request: TuneRequest) -> Result<Tuning> {
    let TuneRequest { parameters, games, folder, fresh, title, settings } = request;
    let context = &arena.context;
    if arena.terms.game.players() == 1 && arena.contestants.len() > 1 {
        refuse!("a game of one player has no opponents; leave out --against");
    }
    let seed = Seed(settings.config.seed.clone().unwrap_or_default());
    let delivery = Delivery { parameters: parameters.into(), is_option: vec![false; parameters.len()] };
    let mut table = TuningTable { arena, delivery, seed };
    reading::find_options(&mut table, settings)?;
    let unread = reading::find_unread(&table)?;
    for name in &unread {
        context.warn(format!(
            "the bot seems not to read {name}, so the value that is found for it means nothing"
        ));
    }
    let (folder, on_file) = TuningFolder::open(folder, fresh, parameters, &table.seed, arena)?;
    if !on_file.is_empty() {
        let played = text::count(on_file.len() as u32 * GAMES_IN_A_STEP, "game");
        context.note(format!("Going on with {}, which holds {played}.", folder.path.display()));
    }

    let steps = games / GAMES_IN_A_STEP;
    let starts = parameters.iter().map(|parameter| (parameter.start_position(), parameter.grain()));
    let mut tuning = Tuning {
        delivery: table.delivery.clone(),
        search: Spsa::new(starts, table.seed.for_alias("tuned"), steps),
        folder,
        page: blank_page(title, steps * GAMES_IN_A_STEP, parameters, &unread),
        unread,
        forfeits: BTreeMap::new(),
        forfeit_examples: Vec::new(),
        forfeits_of_opponents: 0,
    };
    tuning.plot();
    tuning.write_page()?;
    let steps_on_file = steps.min(on_file.len() as u32);
    let progress = context.progress(u64::from((steps - steps_on_file) * GAMES_IN_A_STEP), "games");
    let mut run = TuningRun {
        tuning,
        untaken: 0..steps,
        steps_on_file,
        show: &|games, remark| progress.show(games, remark),
        page_written: Instant::now(),
    };
    let played = play_in_order(&mut run, STEPS_AHEAD, arena, |task, runner| {
        let outcome = match on_file.get(task.step as usize) {
            Some(outcome) => outcome.clone(),
            None => table.compare(task.step, &task.sides, runner)?,
        };
        Ok((task, outcome))
    });
    let mut tuning = run.tuning;
    drop(progress);
    let written = tuning.write_page();
    if played.is_err() {
        let so_far = format!("after {}, at {}", text::count(tuning.games(), "game"), tuning.describe_best());
        context.note(format!("The tuning was stopped {so_far}. The same command goes on with it."));
    }
    played.and(written).map(|()| tuning)
}

fn blank_page(title: &str, planned_games: u32, parameters: &[Parameter], unread: &[String]) -> TuningPage {
    let plot = |parameter: &Parameter| ParameterPlot {
        name: parameter.name.clone(),
        start: parameter.start(),
        range: [parameter.low(), parameter.high()],
        best: parameter.start(),
        is_unread: unread.contains(&parameter.name),
        points: Vec::new(),
    };
    TuningPage {
        title: title.into(),
        games: 0,
        planned_games,
        parameters: parameters.iter().map(plot).collect(),
        duel: None,
    }
}

impl Tuning {
    pub fn parameters(&self) -> &[Parameter] {
        &self.delivery.parameters
    }

    pub fn games(&self) -> u32 {
        self.search.steps() * GAMES_IN_A_STEP
    }

    pub fn best(&self) -> Values {
        self.delivery.values_at(&self.search.best())
    }

    /// What the bot must be given to play with each of the two.
    pub fn best_and_start(&self) -> [BotSettings; 2] {
        [self.best(), self.delivery.start()].map(|values| self.delivery.settings(&values))
    }

    /// Such as `DEPTH=6, GREED=0.41`.
    pub fn describe(&self, values: &[f64]) -> String {
        text::list(
            self.parameters()
                .iter()
                .zip(values)
                .map(|(parameter, value)| format!("{}={value}", parameter.name)),
        )
    }

    pub fn describe_best(&self) -> String {
        self.describe(&self.best())
    }

    /// Inside the tuning's. More games give other values, and those get a duel of their own.
    pub fn duel_folder(&self) -> String {
        format!("duel-after-{}", self.games())
    }

    /// Adds the duel against the start to the page.
    pub fn finish(&mut self, duel: &Duel, context: &Context) -> Result<()> {
        let Estimate { elo, error, .. } = duel.estimate();
        self.page.duel = Some(TuningDuel { folder: self.duel_folder(), pairs: duel.pairs(), elo, error });
        self.write_page()?;
        context.note(format!("The parameters over time: {}", tuning::path_in(&self.folder.path).display()));
        Ok(())
    }

    fn learn(&mut self, task: &StepTask, outcome: StepOutcome) {
        self.search.learn(&task.comparison, outcome.result);
        for forfeit in outcome.forfeits {
            let Some(values) = forfeit.side.and_then(|side| task.sides.get(side)) else {
                self.forfeits_of_opponents += 1;
                continue;
            };
            *self.forfeits.entry(forfeit.kind).or_default() += 1;
            if self.forfeit_examples.len() < MOST_EXAMPLES
                && self.forfeit_examples.iter().all(|(seen, _)| seen != values)
            {
                self.forfeit_examples.push((values.clone(), forfeit));
            }
        }
        let planned_steps = self.page.planned_games / GAMES_IN_A_STEP;
        let steps = self.search.steps();
        if steps.is_multiple_of(planned_steps.div_ceil(PLOTTED_STEPS)) || steps == planned_steps {
            self.plot();
        }
    }

    fn plot(&mut self) {
        let games = f64::from(self.games());
        let plots = self.page.parameters.iter_mut().zip(&self.delivery.parameters);
        for ((plot, parameter), [centre, spread]) in plots.zip(self.search.centres()) {
            let [value, below, above] = [centre, centre - spread, centre + spread]
                .map(|position| parameter.at(position.clamp(0.0, 1.0)));
            plot.points.push([games, value, below, above]);
        }
    }

    fn write_page(&mut self) -> Result<()> {
        self.page.games = self.games();
        for (best, plot) in self.best().into_iter().zip(&mut self.page.parameters) {
            plot.best = best;
        }
        tuning::write(&self.page, &self.folder.path)
    }
}

struct StepTask {
    step: u32,
    comparison: Comparison,
    sides: [Values; 2],
}

/// A tuning while it is played. The steps on file go the same way as new ones, so they lead to the same values.
struct TuningRun<'a> {
    tuning: Tuning,
    untaken: Range<u32>,
    steps_on_file: u32,
    /// It takes the games of this run, and a remark.
    show: &'a dyn Fn(u64, String),
    page_written: Instant,
}

impl Series for TuningRun<'_> {
    type Task = StepTask;
    type Outcome = (StepTask, StepOutcome);

    fn next_task(&mut self) -> Option<StepTask> {
        let step = self.untaken.next()?;
        let comparison = self.tuning.search.propose();
        let sides = comparison.sides.each_ref().map(|positions| self.tuning.delivery.values_at(positions));
        Some(StepTask { step, comparison, sides })
    }

    fn take(&mut self, (task, outcome): Self::Outcome) -> Result<()> {
        let Some(earlier_new_steps) = task.step.checked_sub(self.steps_on_file) else {
            self.tuning.learn(&task, outcome);
            return Ok(());
        };
        self.tuning.folder.add(&outcome)?;
        self.tuning.learn(&task, outcome);
        let games = u64::from((earlier_new_steps + 1) * GAMES_IN_A_STEP);
        (self.show)(games, format!(": {}", text::shorten(&self.tuning.describe_best(), 50)));
        if self.page_written.elapsed() >= PAGE_EVERY {
            self.page_written = Instant::now();
            self.tuning.write_page()?;
        }
        Ok(())
    }
}
