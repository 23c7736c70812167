//! `referee check`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::value_parser;
use rand::Rng;
use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::Seed;

use super::Passed;
use super::ci::{CiFlags, DEFAULT_SEED};
use super::flags::{CommonFlags, words_for_check};
use crate::arena::Arena;
use crate::config::{GameFlags, NamedGame, OwnSettings, Settings};
use crate::extras::examiner::CheckOptions;
use crate::extras::{self, GameExtras, Requirements};
use crate::jobs::check::{CheckKind, InputStore, SavedGame, check, check_judge};
use crate::views;

/// More than a judge can send a bot in a whole game.
const MAX_INPUT_MIB: u64 = 32;

/// Test a bot against everything that an opponent can do, or test a judge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee check mybot --never-loses
  referee check mybot --game planes --max-mean-shots 5 --max-shots 8
  referee check mybot --input game.in
  referee check mybot --input game.in --debug
  referee check mybot --config cup.toml
  referee check mybot --judge judge.py
  referee check --judge judge.py

The status is 1 if the bot forfeits any move, or fails a gate.")]
#[command(mut_args = |arg| if arg.get_id() == "best_of" { arg.hide(true) } else { arg })]
pub struct CheckArgs {
    /// A source file, a submission folder, an executable, builtin:NAME or git:REV:PATH; without one, the judge is tested
    #[arg(required_unless_present_any = ["judge", "config"])]
    bot: Option<OsString>,
    /// Fail if an opponent can beat it (pick-15)
    #[arg(long)]
    never_loses: bool,
    /// Fail if it needs more shots than this on average (planes)
    #[arg(long, value_name = "X", value_parser = super::positive)]
    max_mean_shots: Option<f64>,
    /// Fail if any layout takes more shots than this (planes)
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    max_shots: Option<u16>,
    /// How many seeds to check, if its answers change with the seed
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..), hide_short_help = true)]
    seeds: u16,
    /// The most layouts to hunt; a board with more is sampled. It also sets the exploiter's effort
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000), hide_short_help = true)]
    samples: u32,
    /// Run one move on this game.in, and show all that the bot printed
    #[arg(long, value_name = "FILE", requires = "bot", conflicts_with_all = ["never_loses", "max_mean_shots", "max_shots"])]
    input: Option<PathBuf>,
    /// The bot's REFEREE_SEED for that move [default: follows from --seed]
    #[arg(long, value_name = "N", requires = "input", hide_short_help = true)]
    move_seed: Option<u64>,
    /// Build C, C++ or Rust with symbols and sanitizers for that move, and print how to open it in gdb
    #[arg(long, requires = "input")]
    debug: bool,
    /// Take the game, judge, limits, languages and bot names from this tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Under a judge, how many games are played [default: 10, or 100 with no bot]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000), hide_short_help = true)]
    games: Option<u32>,
    /// Where the inputs of bad moves are saved [default: results/check-NAME]
    #[arg(long, value_name = "DIR", hide_short_help = true)]
    out: Option<PathBuf>,
    #[command(flatten)]
    ci: CiFlags,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    flags: GameFlags,
}

impl CheckArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let input = self.input.as_deref().map(read_input).transpose()?;
        let own = OwnSettings::read(self.config.as_deref(), self.flags.encoding(), context)?;
        let bot = self.bot.as_ref().map(|bot| own.bot(bot, context)).transpose()?;
        let mut settings = own.with_bots(bot.map(|bot| (bot, None))).with_flags(&self.flags)?;
        if !settings.has_judge() && settings.config.game.is_none() {
            settings.config.game = input.as_deref().and_then(extras::game_named_in).map(NamedGame::Builtin);
        }
        settings.take_remembered_game(context)?;
        let title = settings.game_title();
        // The exhaustive check asks for single moves, and a bot that keeps files needs the moves before them.
        let keeps_files = settings.config.files.resolve().keep;
        let extras = extras::of(&settings.game()?).filter(|_| !keeps_files);
        let situation = match (&self.input, &input, &extras) {
            (Some(path), Some(text), Some(extras)) => Some(extras.situation(text).ok_or_else(|| {
                let path = path.display();
                Error::Input(format!(
                    "{path} is not a game.in of {title} with a move to make; check the file and --game"
                ))
            })?),
            _ => None,
        };
        self.refuse_unfit_flags(&settings, extras.as_deref())?;
        settings.debug = self.debug;
        settings.jobs = self.common.jobs();
        let arena = Arena::open(&settings, None, context)?;
        let seed = Seed(settings.config.seed.clone().unwrap_or(DEFAULT_SEED.into()));
        let tested = arena.contestants.first().map_or(title.as_str(), |built| built.name());
        let flags = words_for_check(&self.flags, &["seed", "best-of"], &settings, self.config.as_deref());
        let store = InputStore {
            folder: self
                .out
                .clone()
                .unwrap_or(Path::new("results").join(format!("check-{}", text::slug(tested)))),
            command: Vec::from_iter(self.bot.iter().map(|bot| command(bot)).chain(flags)).join(" "),
        };
        let debug_in = self.debug.then(|| store.folder.clone());
        if self.bot.is_none() {
            let findings = check_judge(&arena, &seed, self.games.unwrap_or(100), &store)?;
            let assessment = views::judge_check::assessment(&findings, &title);
            return self.ci.conclude(&assessment, self.common.json, context);
        }
        let options =
            CheckOptions { seed: &seed.0, seeds: self.seeds.into(), samples: self.samples as usize };
        let move_seed = self.move_seed.unwrap_or_else(|| options.rng().random());
        let saved = self
            .input
            .as_ref()
            .zip(input.as_ref())
            .and_then(|(path, input)| SavedGame::read_beside(path, input));
        let kind = match (situation, &saved, input) {
            (Some(situation), ..) => CheckKind::OneMove { situation, seed: move_seed },
            (_, Some(saved), _) => CheckKind::Recorded { recorded: saved.last_move(), seed: self.move_seed },
            (.., Some(input)) => CheckKind::UnjudgedMove { input, seed: move_seed },
            _ => match extras {
                Some(extras) => {
                    CheckKind::Everything { extras, options, requirements: self.requirements(), store }
                }
                None => CheckKind::SampleGames { seed: seed.clone(), games: self.games.unwrap_or(10), store },
            },
        };
        let found = check(&arena, kind, debug_in.as_deref())?;
        self.ci.conclude(&views::check::assessment(&found, &title), self.common.json, context)
    }

    fn requirements(&self) -> Requirements {
        let max_shots = self.max_shots.map(usize::from);
        Requirements { never_loses: self.never_loses, max_mean_shots: self.max_mean_shots, max_shots }
    }

    fn refuse_unfit_flags(&self, settings: &Settings, extras: Option<&dyn GameExtras>) -> Result<()> {
        if !settings.has_judge() && self.bot.is_none() {
            refuse!("name a bot: without one a judge is tested, and {} is built in", settings.game_title());
        } else if extras.is_some() && self.games.is_some() {
            refuse!(
                "check plays no sample games of {}; leave out --games, or add --judge PROGRAM",
                settings.game_title()
            );
        } else if settings.config.files.resolve().keep && !self.requirements().is_empty() {
            refuse!(
                "with keep = true a bot plays sample games, which those gates cannot judge; gate with `referee duel`"
            );
        } else if extras.is_none() && !self.requirements().is_empty() {
            refuse!(
                "those gates are for the built-in games pick15 and planes; for this one, gate with `referee duel`"
            );
        } else if self.flags.has("best-of") && self.input.is_none() {
            refuse!("check plays no matches; leave out --best-of");
        }
        extras.map_or(Ok(()), |extras| extras.refuse_other_gates(self.requirements()))
    }
}

/// The shell command that checks a bot.
pub fn command(bot: &OsStr) -> String {
    format!("{} check {}", super::own_name(), super::path_word(bot.as_ref()))
}

fn read_input(path: &Path) -> Result<String> {
    Ok(text::decode(&files::read_at_most(path, MAX_INPUT_MIB, "an input")?))
}
