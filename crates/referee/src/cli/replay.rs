//! `referee replay`.

use std::path::PathBuf;

use referee_common::{Context, Result, refuse};
use referee_record::{GameRecord, Results};
use serde::Serialize;

use super::Passed;
use crate::arena::FolderPermissions;
use crate::jobs::replay::{self, Rerun};
use crate::terminal;
use crate::views::replay::{outcome, show};
use crate::views::table::table;

/// Show one game move by move, or list a contestant's games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee replay results/pick15 minimax random
  referee replay results/pick15 minimax.random.r1m1g1
  referee replay results/pick15 minimax.random.r1m1g1 --rerun")]
pub struct ReplayArgs {
    /// A results folder
    dir: PathBuf,
    /// A game's id, or the names of the players whose games to list
    #[arg(required = true, num_args = 1..=8, value_name = "GAME_ID|NAME")]
    which: Vec<String>,
    /// Play the game again from the kept submissions; the status is 1 if it goes differently
    #[arg(long)]
    rerun: bool,
    /// With --rerun, run trusted bots under the limits alone
    #[arg(long, requires = "rerun")]
    no_sandbox: bool,
    /// With --rerun, use the tools and readable paths that the folder names, as if they were your own
    #[arg(long, requires = "rerun")]
    trust: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl ReplayArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let results = Results::open(&self.dir, &context.cancel)?;
        let found = if let [id] = &self.which[..] { replay::find(&results, id)? } else { None };
        let Some(game) = found else { return self.list(&results).map(|()| true) };
        if !self.rerun {
            return if self.json {
                terminal::print_json(&game)
            } else {
                terminal::print(&show(&results, &game))
            }
            .map(|()| true);
        }
        let permissions = FolderPermissions { trust: self.trust, no_sandbox: self.no_sandbox };
        let Rerun { game: again, difference } = replay::rerun(&results, &game, permissions, context)?;
        if self.json {
            #[derive(Serialize)]
            struct RerunDocument<'a> {
                same: bool,
                difference: &'a Option<String>,
                game: &'a GameRecord,
            }
            terminal::print_json(&RerunDocument {
                same: difference.is_none(),
                difference: &difference,
                game: &again,
            })?;
        } else {
            let verdict = difference.as_ref().map_or("it is the same as the record".into(), |how| {
                format!("it differs from the record: {how}")
            });
            terminal::print(&format!("{}\nPlayed again, {verdict}.\n", show(&results, &again)))?;
        }
        Ok(difference.is_none())
    }

    fn list(&self, results: &Results) -> Result<()> {
        let games = replay::games_of(results, &self.which)?;
        if self.rerun {
            refuse!("--rerun needs a game's id; without --rerun, this command lists them");
        } else if self.json {
            return terminal::print_json(&games);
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
