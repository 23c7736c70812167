//! `referee new-game`.

use std::path::PathBuf;

use referee_common::{Context, Result, text};
use serde_json::json;

use super::{Passed, own_name, path_word};
use crate::jobs::new_game::{self, JudgeLanguage, NewGame};
use crate::terminal;

/// Write a small working game to make your own: a judge, a bot, a tournament file and the rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  referee new-game mygame --lang python")]
pub struct NewGameArgs {
    /// The folder to make, which gives the game its name
    path: PathBuf,
    /// The language of the judge and the starter bot
    #[arg(long, ignore_case = true)]
    lang: JudgeLanguage,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl NewGameArgs {
    pub fn run(self, _: &Context) -> Result<Passed> {
        let NewGame { judge, bot, tournament, rules } = new_game::write(&self.path, self.lang)?;
        let referee = own_name();
        let paths = [&judge, &bot, &tournament, &rules];
        let [judge, bot, tournament, rules] = paths.map(|path| path_word(path));
        let next = format!("{referee} run {tournament}{}", super::no_sandbox_flag());
        if self.json {
            let [judge, bot, tournament, rules] = paths.map(text::file_name);
            let written =
                json!({"judge": judge, "bot": bot, "tournament": tournament, "rules": rules, "next": next});
            return terminal::print_json(&written).map(|()| true);
        }
        terminal::print(&format!(
            "Wrote the judge {judge} and the bot {bot}; the rules are in {rules}. Next:\n  {next}\n\
             To play it yourself:\n  {referee} play --judge {judge} --against {bot} --web\n\
             After each change to the judge:\n  {referee} check --judge {judge}\n"
        ))?;
        Ok(true)
    }
}
