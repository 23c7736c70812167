//! `referee play`.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, units};
use referee_games::BuiltinGame;
use referee_record::IoMode;
use referee_toolchain::BotSpec;

use super::Passed;
use super::judge_flags::JudgeFlags;
use crate::config::{LimitSettings, MAX_BEST_OF, Settings};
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
    /// pick15, planes (on the level's board), or planes-NxP such as planes-11x2
    #[arg(long, default_value = "pick15", value_parser = GameFlag::parse, conflicts_with = "judge")]
    game: GameFlag,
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
        let board = self.level.and_then(Level::board).filter(|_| self.game.any_board);
        let game = board.map_or(self.game.game, BuiltinGame::Planes);
        let options = MatchOptions {
            game: self.judging.judge.is_none().then_some(game),
            level: self.level.unwrap_or(Level::default_for(game)),
            first: self.first,
            seat: self.seat,
        };
        let mut matches = self.matches(context)?;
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

    fn matches(&self, context: &Context) -> Result<MatchFactory> {
        let against = self.against.iter().map(|bot| BotSpec::parse(bot)).collect::<Result<_>>()?;
        let mut settings = Settings {
            limits: LimitSettings { time_ms: self.time, memory_mib: self.memory, ..LimitSettings::default() },
            best_of: self.best_of,
            io: self.io,
            jobs: Some(1),
            no_sandbox: self.no_sandbox,
            seed: self.seed.clone(),
            ..Settings::of_own_bots(Vec::new())
        };
        self.judging.apply_to(&mut settings, None)?;
        // This refuses a judge's flags without a judge, before a page is served.
        settings.terms(true)?;
        MatchFactory::new(OpponentFactory {
            settings,
            against,
            out: self.out.clone(),
            context: context.clone(),
        })
    }
}
