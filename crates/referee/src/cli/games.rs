//! `referee games`.

use referee_common::{Context, Result};

use super::Passed;
use crate::jobs::games::list_games;
use crate::table::table;
use crate::terminal;

/// List the games that --game takes, with their players and what they need
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  referee games\n  referee games --json")]
pub struct GamesArgs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl GamesArgs {
    pub fn run(self, _: &Context) -> Result<Passed> {
        let games = list_games();
        if self.json {
            return terminal::print_json(&games).map(|()| true);
        }
        let rows = games.into_iter().map(|game| {
            let needs = match game.needs {
                None => "nothing".into(),
                Some(needs) if game.ready => format!("{needs} (done)"),
                Some(needs) => needs.into(),
            };
            [
                game.name,
                game.players.map_or("?".into(), |players| players.to_string()),
                game.bots.into(),
                needs,
            ]
        });
        terminal::print(&table(["game", ">players", "bots", "needs"], rows)).map(|()| true)
    }
}
