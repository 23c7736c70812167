//! `referee new`.

use std::path::{Path, PathBuf};

use referee_common::{Context, Result, refuse, text};

use super::Passed;
use crate::config::{NamedGame, OwnSettings};
use crate::jobs::starter::{self, Starter};
use crate::terminal;

/// Write a working starter bot, with the game's rules beside it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  referee new mybot --lang cpp\n  referee new hunter --lang python --game planes\n  referee new mybot --config course.toml"
)]
pub struct NewArgs {
    /// The folder to make
    path: PathBuf,
    /// The language of the bot
    #[arg(long, ignore_case = true, required_unless_present = "config")]
    lang: Option<Starter>,
    /// pick15, planes, planes-NxP such as planes-11x2, or openspiel:NAME
    #[arg(long, default_value = "pick15")]
    game: NamedGame,
    /// Copy the stubs of this tournament file's framework
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    config: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl NewArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        match (&self.config, self.lang) {
            (Some(config), _) => self.copy_stubs(config, context),
            (None, language) => self.write_starter(language.expect("clap asks for one of the two")),
        }
    }

    fn copy_stubs(&self, config: &Path, context: &Context) -> Result<Passed> {
        let settings = OwnSettings::read(Some(config), None, context)?.with_bots([]);
        let Some(framework) = settings.intake().framework else {
            refuse!("{} has no [framework]; leave out --config, and give --lang", config.display());
        };
        let stubs = starter::write_stubs(&framework, self.lang, &self.path)?;
        let stubs = Vec::from_iter(stubs.iter().map(|stub| text::file_name(self.path.join(stub))));
        let next =
            format!("{} --config {}", super::check::command(self.path.as_os_str()), super::path_word(config));
        if self.json {
            terminal::print_json(&serde_json::json!({"stubs": stubs, "next": next}))?;
        } else {
            let edit = if stubs.len() > 1 { "Edit one of them" } else { "Edit it" };
            terminal::print(&format!(
                "Wrote {}. {edit}, and then:\n  {next}\n",
                text::plain(&text::list(&stubs))
            ))?;
        }
        Ok(true)
    }

    fn write_starter(&self, language: Starter) -> Result<Passed> {
        let [source, rules] =
            language.write(&self.game, &self.path)?.map(|name| text::file_name(self.path.join(name)));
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
