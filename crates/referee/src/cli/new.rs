//! `referee new`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_games::BuiltinGame;

use super::Passed;
use crate::jobs::starter::Starter;
use crate::terminal;

/// Write a working starter bot, with the game's rules beside it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  referee new mybot --lang cpp\n  referee new hunter --lang python --game planes"
)]
pub struct NewArgs {
    /// The folder to make
    path: PathBuf,
    /// The language of the bot
    #[arg(long, ignore_case = true)]
    lang: Starter,
    /// pick15, planes, or planes-NxP such as planes-11x2
    #[arg(long, default_value = "pick15")]
    game: BuiltinGame,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl NewArgs {
    pub fn run(self, _: &Context) -> Result<Passed> {
        let [source, rules] =
            self.lang.write(self.game, &self.path)?.map(|name| text::file_name(self.path.join(name)));
        let next = super::check::command(self.path.as_os_str());
        if self.json {
            terminal::print_json(&serde_json::json!({"source": source, "rules": rules, "next": next}))?;
        } else {
            let [source, rules] = [&source, &rules].map(|path| text::plain(path));
            terminal::print(&format!("Wrote {source}; the rules are in {rules}. Next:\n  {next}\n"))?;
        }
        Ok(true)
    }
}
