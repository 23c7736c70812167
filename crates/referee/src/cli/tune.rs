//! `referee tune`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use referee_common::{Context, Result, refuse, text};
use referee_record::duel::SIDES;
use referee_record::{BotSettings, Seed};
use referee_toolchain::BotSpec;

use super::Passed;
use super::duel_flags::DuelFlags;
use crate::arena::Arena;
use crate::config::{OwnSettings, Settings, Whole};
use crate::jobs::duel::{DuelOptions, DuelResult, FolderRequest, OldResults, duel, refuse_unfit_duel};
use crate::jobs::tune::{
    GAMES_IN_A_STEP, Parameter, TUNED, TuneRequest, Tuning, opponent_name, refuse_unfit, tune,
};
use crate::views;

/// The duel at the end has a pair for so many games of tuning, and at least the other number.
const GAMES_FOR_A_PAIR: u32 = 10;
const FEWEST_PAIRS: u32 = 100;

/// Find good values for the numbers that a bot reads from its environment, or from its UCI options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee tune mybot --param DEPTH=4:1:12 --param GREED=0.5:0:1
  referee tune mybot --param RISK=0.2:0:1 --against rival --games 20000 --sprt 0,10
  referee tune ./engine --game chess --nodes 5000 --openings book.epd --param Margin=100:0:400

It ends with a duel of the found values (NEW) against the start (OLD), which gives the status.")]
#[command(mut_arg("pairs", |arg| arg.help("The most pairs of the duel at the end [default: a tenth of --games but at least 100, or 20000 under a gate]")))]
pub struct TuneArgs {
    /// The bot to tune
    bot: OsString,
    /// A number to tune, with its start and its range; it is whole if all three are written so
    #[arg(long = "param", value_name = "NAME=START:LOW:HIGH", required = true)]
    parameters: Vec<Parameter>,
    /// How many games are played to find the values
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(2..=10_000_000))]
    games: u32,
    /// Play against this bot, and not against itself; repeat it for several
    #[arg(long, value_name = "BOT")]
    against: Vec<OsString>,
    /// Keep the tuning in this folder, and go on with the one that it holds [default: results/tune-NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Move an old tuning in that folder aside
    #[arg(long, hide_short_help = true)]
    fresh: bool,
    #[command(flatten)]
    duel: DuelFlags,
}

impl TuneArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        refuse_unfit(&self.parameters)?;
        let own = self.duel.own_settings(context)?;
        let mut bot = own.bot(&self.bot, context)?;
        for Parameter { name, .. } in &self.parameters {
            bot.settings.env.remove(name);
            bot.settings.options.retain(|option, _| !option.eq_ignore_ascii_case(name));
        }
        let usual = || Path::new("results").join(format!("tune-{}", text::slug(&bot.default_name(0))));
        let folder = &self.out.clone().unwrap_or_else(usual);

        let names = Vec::from_iter((0..self.against.len()).map(opponent_name));
        let mut bots = vec![(bot.clone(), TUNED)];
        for (word, name) in self.against.iter().zip(&names) {
            bots.push((own.bot(word, context)?, name));
        }
        // As much of a book is read as can be, so that a tuning can go on with more games.
        let mut settings = self.duel.settings(&own, bots, u32::MAX, context)?;
        settings.config.best_of = Some(Whole(1));
        settings.config.judge.simple_bots.retain(|name| name != SIDES[1]);
        let last_duel = LastDuel { args: &self, own: &own, bot: &bot, tuning_settings: &settings, folder };
        let arena = Arena::open(&settings, Some(folder), context)?;
        if let Some(why) = arena.contestants.iter().find_map(|built| built.describe_build_failure()) {
            refuse!("there is nothing to tune, since {}", why.trim_end());
        }
        last_duel.refuse_unfit(context)?;

        let title = &format!("Tuning of {} at {}", bot.source, settings.game_title());
        let TuneArgs { parameters, games, fresh, .. } = &self;
        let request =
            TuneRequest { parameters, games: *games, folder, fresh: *fresh, title, settings: &settings };
        let mut tuning = tune(&arena, request)?;
        drop(arena);
        context.note(format!("Found {}. They now play against the start.", tuning.describe_best()));
        let result = last_duel.play(&tuning, context)?;
        tuning.finish(&result.duel, context)?;
        self.duel.ci.conclude(
            &views::tune::assessment(&tuning, &result, title),
            self.duel.common.json,
            context,
        )
    }
}

/// The duel of the found values against the start.
struct LastDuel<'a> {
    args: &'a TuneArgs,
    own: &'a OwnSettings,
    bot: &'a BotSpec,
    tuning_settings: &'a Settings,
    /// The tuning's.
    folder: &'a Path,
}

impl LastDuel<'_> {
    fn options(&self) -> DuelOptions {
        self.args.duel.options((self.args.games / GAMES_FOR_A_PAIR).max(FEWEST_PAIRS))
    }

    /// Each side has the bot's own settings, and these.
    fn settings(&self, sides: [BotSettings; 2], context: &Context) -> Result<Settings> {
        let sides = sides.map(|BotSettings { env, options, .. }| {
            let mut side = self.bot.clone();
            side.settings.env.extend(env);
            side.settings.options.extend(options);
            side
        });
        let mut settings =
            self.args.duel.duel_settings(self.own, sides, self.options().most_pairs, context)?;
        let tuning = self.tuning_settings;

        // A program that had the simple form in the tuning has it here, under any name.
        let simple_names = &tuning.config.judge.simple_bots;
        let was_simple = |bot: &&BotSpec| {
            tuning.bots.iter().any(|it| {
                it.source.to_string() == bot.source.to_string() && simple_names.contains(&it.default_name(0))
            })
        };
        let bots = settings.bots.iter().chain(&settings.house);
        settings.config.judge.simple_bots = bots.filter(was_simple).map(|bot| bot.default_name(0)).collect();

        // The book goes on after the openings that the tuning has used.
        let used = self.args.games / GAMES_IN_A_STEP;
        let unused = tuning.openings.iter().cycle().skip(used as usize);
        settings.openings = unused.take(settings.openings.len()).cloned().collect();
        Ok(settings)
    }

    /// Its faults should not show only after the whole tuning.
    fn refuse_unfit(&self, context: &Context) -> Result<()> {
        let settings = self.settings(Default::default(), context)?;
        refuse_unfit_duel(&Arena::open(&settings, Some(self.folder), context)?, self.options(), true)
    }

    fn play(&self, tuning: &Tuning, context: &Context) -> Result<DuelResult> {
        let mut settings = self.settings(tuning.best_and_start(), context)?;
        let seed = Seed(settings.config.seed.take().unwrap_or_default()).salted("after tuning");
        settings.config.seed = Some(seed.0.clone());
        let path = &self.folder.join(tuning.duel_folder());
        let title =
            &format!("Duel of the found values (new) against the start (old) at {}", settings.game_title());
        let out =
            FolderRequest { path, old_results: OldResults::ResumeOrMoveAside, title, settings: &settings };
        duel(&Arena::open(&settings, Some(self.folder), context)?, self.options(), &seed, None, Some(out))
    }
}
