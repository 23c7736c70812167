//! `referee play`.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, refuse, units};
use referee_games::BuiltinGame;
use referee_record::IoMode;

use super::Passed;
use super::judge_flags::JudgeFlags;
use crate::config::{MAX_BEST_OF, OwnSettings, Settings, remembered_game};
use crate::jobs::play::{First, Level, MatchFactory, MatchOptions, OpponentFactory};
use crate::{server, terminal};

/// Play against a bot, in the terminal or the browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee play --web
  referee play --game planes --level easy
  referee play --game planes-9x1 --against mybot.cpp --out my-games
  referee play --judge mygame/judge.py --against mybot.cpp --web")]
pub struct PlayArgs {
    /// pick15, planes (on the level's board), or planes-NxP such as planes-11x2 [default: pick15]
    #[arg(long, value_parser = GameFlag::parse, conflicts_with = "judge")]
    game: Option<GameFlag>,
    /// Take the game, judge, limits, languages and bot names from this tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The sample bot to meet [default: medium, or the next that plays the board]
    #[arg(long, conflicts_with_all = ["against", "judge"])]
    level: Option<Level>,
    /// Your own bot, in place of a level; repeat it for more seats [default under a judge: builtin:random]
    #[arg(long, value_name = "BOT")]
    against: Vec<OsString>,
    /// Who moves first in each game
    #[arg(long, default_value = "computer")]
    first: First,
    /// Your seat in every game, from 0
    #[arg(long, value_name = "N", conflicts_with = "first")]
    seat: Option<usize>,
    /// The games in a match [default: 1, and 19 for planes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_BEST_OF))]
    best_of: Option<u32>,
    /// Serve a page on 127.0.0.1, and print its address
    #[arg(long)]
    web: bool,
    /// The page's port [default: a free one]
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,
    /// Record the games in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A number or text that the computer's choices follow from
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// The time limit of the bot's moves [default: 1s]
    #[arg(long, value_parser = units::milliseconds)]
    time: Option<u64>,
    /// The memory limit of the bot's moves [default: 64M]
    #[arg(long, value_parser = units::mebibytes)]
    memory: Option<u64>,
    /// Where the bot reads and writes [default: files]
    #[arg(long)]
    io: Option<IoMode>,
    /// Run a trusted bot under the limits alone
    #[arg(long)]
    no_sandbox: bool,
    /// Start Python anew for each move, in place of forking one interpreter
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    judging: JudgeFlags,
}

#[derive(Clone, Copy)]
struct GameFlag {
    game: BuiltinGame,
    /// Whether the board is left to the level.
    any_board: bool,
}

impl GameFlag {
    fn parse(name: &str) -> Result<GameFlag, String> {
        Ok(GameFlag { game: name.parse()?, any_board: name == "planes" })
    }
}

impl PlayArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let settings = self.settings(context)?;
        let board =
            self.level.and_then(Level::board).filter(|_| self.game.is_some_and(|flag| flag.any_board));
        let game = board.map_or(settings.game.unwrap_or(BuiltinGame::Pick15), BuiltinGame::Planes);
        let options = MatchOptions {
            game: settings.intake.judge.is_none().then_some(game),
            level: self.level.unwrap_or(Level::default_for(game)),
            first: self.first,
            seat: self.seat,
        };
        let (against, out) = (settings.intake.bots.clone(), self.out.clone());
        let mut matches =
            MatchFactory::new(OpponentFactory { settings, against, out, context: context.clone() })?;
        matches.check(options)?;
        if self.web {
            server::serve(matches, options, self.port.unwrap_or(0), &context.cancel, |address| {
                terminal::note("Open this address in your browser. Ctrl-C stops the server.");
                let _ = terminal::print(&format!("{address}\n"));
            })?;
        } else {
            let mut started = matches.start(options)?;
            let played = terminal::play::play(&mut started, &context.cancel);
            started.close();
            played?;
        }
        context.cancel.check().map(|()| true)
    }

    /// Their bots are those of `--against`.
    fn settings(&self, context: &Context) -> Result<Settings> {
        let own = OwnSettings::read(self.config.as_deref(), None, context)?;
        let against =
            self.against.iter().map(|bot| Ok((own.bot(bot, context)?, None))).collect::<Result<Vec<_>>>()?;
        let mut settings = Settings {
            best_of: self.best_of,
            jobs: Some(1),
            no_sandbox: self.no_sandbox,
            cold: self.cold,
            seed: self.seed.clone(),
            ..own.with_bots(against)
        };
        settings.limits.time_ms = self.time.or(settings.limits.time_ms);
        settings.limits.memory_mib = self.memory.or(settings.limits.memory_mib);
        settings.io = self.io.or(settings.io);
        if let Some(flag) = self.game {
            settings.choose_game(flag.game);
        }
        self.judging.apply_to(&mut settings, None)?;
        if settings.intake.judge.is_some() && self.level.is_some() {
            refuse!(
                "--level is for the built-in games, and the tournament file names a judge; use --against BOT"
            );
        } else if settings.intake.judge.is_none() && settings.game.is_none() {
            settings.game = remembered_game(&settings.intake.bots, context)?;
        }
        // This refuses a judge's flags without a judge, before a page is served.
        settings.terms(true)?;
        Ok(settings)
    }
}
