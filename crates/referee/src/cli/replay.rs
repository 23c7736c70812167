//! `referee replay`.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_record::{GameRecord, Results};
use referee_toolchain::BotSpec;
use serde::Serialize;

use super::Passed;
use crate::arena::{FolderPermissions, RebuildOptions};
use crate::jobs::move_again;
use crate::jobs::replay::{self, Rerun, RerunCause};
use crate::phrases::outcome;
use crate::table::table;
use crate::terminal;
use crate::views;
use crate::views::replay::{brief, show};

/// Show one game move by move, or list a contestant's games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee replay results/pick15 minimax random
  referee replay results/pick15 random --losses --brief
  referee replay results/pick15 minimax.random.r1m1g1
  referee replay results/pick15 minimax.random.r1m1g1 --move 2 --with mybot
  referee replay results/pick15 minimax.random.r1m1g1 --rerun")]
#[command(group = clap::ArgGroup::new("again").conflicts_with_all(["losses", "brief"]))]
pub struct ReplayArgs {
    /// A results folder
    dir: PathBuf,
    /// A game's id, or the names or ids of the players whose games to list
    #[arg(required = true, num_args = 1..=8, value_name = "GAME_ID|NAME")]
    which: Vec<String>,
    /// List only the games that the first NAME lost or forfeited
    #[arg(long)]
    losses: bool,
    /// Show a line for each move, of one game or of all that are listed
    #[arg(long, conflicts_with = "json")]
    brief: bool,
    /// Also show the exchanges that are no moves, such as an engine's greeting
    #[arg(long, conflicts_with_all = ["brief", "number"])]
    setup: bool,
    /// Run this move again with its seed, and show all that the bot prints; the status is 1 if it forfeits
    #[arg(long = "move", value_name = "N", group = "again")]
    number: Option<usize>,
    /// With --move, run this bot in place of the kept submission
    #[arg(long, value_name = "BOT", requires = "number", conflicts_with = "rerun")]
    with: Option<OsString>,
    /// With --move, build C, C++ or Rust with symbols and sanitizers, and print how to open the move in gdb
    #[arg(long, requires = "number", conflicts_with = "rerun")]
    debug: bool,
    /// Play the game again from the kept submissions; the status is 1 if it goes differently
    #[arg(long, group = "again")]
    rerun: bool,
    /// With --rerun or --move, run trusted bots without the sandbox
    #[arg(long, requires = "again")]
    no_sandbox: bool,
    /// With --rerun or --move, use the tools and readable paths that the folder names, as if they were your own
    #[arg(long, requires = "again")]
    trust: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ReplayArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = Results::open(&self.dir, &context.cancel)?;
        let found = if let [id] = &self.which[..] { replay::find(&results, id)? } else { None };
        let Some(game) = found else { return self.list(&results).map(|()| true) };
        if self.losses {
            refuse!("--losses chooses among a contestant's games; give a name, not a game's id");
        }
        let permissions = FolderPermissions { trust: self.trust, no_sandbox: self.no_sandbox };
        if let Some(number) = self.number {
            let replacement = self.with.as_deref().map(BotSpec::parse).transpose()?;
            let options =
                RebuildOptions { game: Some(&game), replacement: replacement.as_ref(), debug: self.debug };
            let moved = move_again::run(&results, &game, number, permissions, options, context)?;
            let assessment = views::check::of_move_again(&moved);
            if self.json {
                terminal::print_json(&assessment.json)
            } else {
                terminal::print(&assessment.text())
            }?;
            return Ok(assessment.passed());
        } else if !self.rerun {
            return self.show(&results, &game).map(|()| true);
        }
        let Rerun { game: again, difference, cause } = replay::rerun(&results, &game, permissions, context)?;
        if self.json {
            #[derive(Serialize)]
            struct RerunDocument<'a> {
                same: bool,
                difference: &'a Option<String>,
                cause: &'a Option<RerunCause>,
                game: &'a GameRecord,
            }
            terminal::print_json(&RerunDocument {
                same: difference.is_none(),
                difference: &difference,
                cause: &cause,
                game: &again,
            })?;
        } else {
            let verdict = difference.as_ref().map_or("it is the same as the record".into(), |how| {
                format!("it differs from the record: {how}")
            });
            let cause = cause.map(|cause| cause.explanation + "\n").unwrap_or_default();
            terminal::print(&format!(
                "{}\nPlayed again, {verdict}.\n{cause}",
                show(&results, &again, None, self.setup)
            ))?;
        }
        Ok(difference.is_none())
    }

    fn show(&self, results: &Results, game: &GameRecord) -> Result<()> {
        if self.json {
            return terminal::print_json(game);
        } else if self.brief {
            return terminal::print(&brief(results, game));
        }
        let folder = super::path_word(&self.dir);
        let id = text::shell_word(&game.id);
        let command = format!("{} replay {folder} {id}", super::own_name());
        terminal::print(&show(results, game, Some(&command), self.setup))
    }

    fn list(&self, results: &Results) -> Result<()> {
        let names =
            self.which.iter().map(|word| replay::name_of(results, word)).collect::<Result<Vec<_>>>()?;
        let mut games = replay::games_of(results, &names)?;
        games.retain(|game| !self.losses || game.is_lost_by(names[0]));
        if self.rerun || self.number.is_some() {
            let flag = if self.rerun { "--rerun" } else { "--move" };
            refuse!("{flag} needs a game's id; without {flag}, this command lists them");
        } else if self.json {
            return terminal::print_json(&games);
        } else if self.losses && games.is_empty() {
            let against = if names.len() > 1 { " against them" } else { "" };
            terminal::note(format!("{} lost no game{}.", text::plain(names[0]), against));
            return Ok(());
        } else if self.brief {
            return terminal::print(
                &Vec::from_iter(games.iter().map(|game| brief(results, game))).join("\n"),
            );
        } else if results.manifest.terms.game.players() != 2 {
            return terminal::print(&table(
                ["game", "result"],
                games.iter().map(|game| [game.id.clone(), outcome(game)]),
            ));
        }
        let rows = games
            .iter()
            .map(|game| [game.id.clone(), game.first.clone(), game.second.clone(), outcome(game)]);
        terminal::print(&table(["game", "first", "second", "result"], rows))
    }
}
