//! `referee play`.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, refuse};

use super::Passed;
use crate::config::{GameFlags, NamedGame, OwnSettings, Settings};
use crate::extras::{self, Level};
use crate::jobs::play::{First, MatchFactory, MatchOptions, OpponentFactory};
use crate::{server, terminal};

/// Play against a bot, in the terminal or the browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee play --web
  referee play --game planes --level easy
  referee play --game planes-9x1 --against mybot.cpp --out my-games
  referee play --judge mygame/judge.py --against mybot.cpp --web")]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "game" => arg.help(format!("The game: {}; planes is on the level's board [default: pick15]", NamedGame::usage())),
    _ => arg,
})]
pub struct PlayArgs {
    /// Take the game, judge, limits, languages and bot names from this tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The sample bot to meet [default: medium, or the next that plays the board]
    #[arg(long, conflicts_with_all = ["against", "judge"])]
    level: Option<Level>,
    /// Your own bot, in place of a level; repeat it for more seats [default in a game without levels: builtin:random]
    #[arg(long, value_name = "BOT")]
    against: Vec<OsString>,
    /// Who moves first in each game
    #[arg(long, default_value = "computer")]
    first: First,
    /// Your seat in every game, from 0
    #[arg(long, value_name = "N", conflicts_with = "first")]
    seat: Option<usize>,
    /// Serve a page on 127.0.0.1, and print its address
    #[arg(long)]
    web: bool,
    /// The page's port [default: a free one]
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,
    /// Record the games in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: GameFlags,
}

impl PlayArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let settings = self.settings(context)?;
        let options = self.options(&settings)?;
        let against = settings.bots.clone();
        let out = self.out.clone();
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
        let own = OwnSettings::read(self.config.as_deref(), self.flags.encoding(), context)?;
        let against =
            self.against.iter().map(|bot| Ok((own.bot(bot, context)?, None))).collect::<Result<Vec<_>>>()?;
        let mut settings = Settings { jobs: Some(1), ..own.with_bots(against) }.with_flags(&self.flags)?;
        settings.take_remembered_game(context)?;
        Ok(settings)
    }

    fn options(&self, settings: &Settings) -> Result<MatchOptions> {
        let options = MatchOptions { game: None, level: Level::Medium, first: self.first, seat: self.seat };
        let Some(extras) = extras::of(&settings.game()?) else {
            if self.level.is_some() {
                refuse!(
                    "--level is for the built-in games pick15 and planes; for {}, use --against BOT",
                    settings.game_title()
                );
            }
            return Ok(options);
        };
        let mut game = extras.game();
        // A name without a variant leaves that to the level.
        if self.flags.value("game").is_some_and(|name| name == game.kind.name()) {
            game = self.level.and_then(|level| extras.game_at(level)).unwrap_or(game);
        }
        let plays = |level: &Level| extras.game_at(*level).is_none_or(|own| own == game);
        let usual = [Level::Medium, Level::Hard].into_iter().find(plays).unwrap_or(Level::Expert);
        Ok(MatchOptions { game: Some(game), level: self.level.unwrap_or(usual), ..options })
    }
}
