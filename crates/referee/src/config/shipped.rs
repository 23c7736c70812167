//! The settings of a game whose judge the referee ships.

use std::path::PathBuf;

use referee_catalogue::{BUILTIN_JUDGE, GameFacts, JudgeProgram, ShippedGame};
use referee_common::{Error, Result, refuse};
use referee_record::Json;
use referee_toolchain::{BotSource, BotSpec, JudgeSource, Languages, python};

use super::judge::JudgeConfig;

/// A shipped game, with what is known of it on this machine.
#[derive(Clone)]
pub struct LoadedGame {
    pub game: ShippedGame,
    pub facts: GameFacts,
}

/// The interpreter of a judge in Python.
pub fn python_of(languages: &Languages) -> PathBuf {
    let usual = if cfg!(windows) { "python" } else { "python3" };
    languages.python_environment.as_deref().map_or(usual.into(), python::interpreter_in)
}

impl LoadedGame {
    /// Refuses the keys of `[judge]` that the game settles by itself.
    pub fn load(game: &ShippedGame, config: &JudgeConfig, languages: &Languages) -> Result<LoadedGame> {
        let facts = game.family.facts(&game.name, &python_of(languages))?;
        let players = facts.terms.players;
        if config.players.is_some_and(|stated| stated.0 != players) {
            refuse!("{game} has {players} players; leave out --players");
        } else if config.bots.is_some_and(|stated| stated != facts.terms.bots) && !facts.takes_any_protocol {
            refuse!("the bots of {game} have a protocol of their own; leave out --bots");
        }
        if let Some(initdata) = &config.initdata {
            let checked = game.family.check_opening(&Json::of(&initdata.0).text());
            checked.map_err(|problem| Error::Input(format!("initdata: {problem}")))?;
        }
        Ok(LoadedGame { game: game.clone(), facts })
    }

    pub fn judge_source(&self) -> JudgeSource {
        match self.facts.program {
            JudgeProgram::Builtin => JudgeSource::Builtin(BUILTIN_JUDGE),
            JudgeProgram::Source { file_name, text } => JudgeSource::Text { file_name, text },
        }
    }

    /// A well-known program gets the arguments that it needs for this game before its own, unless it has the first of them.
    pub fn with_arguments(&self, mut bot: BotSpec) -> BotSpec {
        if let BotSource::Path(path) = &bot.source
            && let Some(name) = path.file_stem().and_then(|stem| stem.to_str())
            && let needed @ [first, ..] = self.game.family.arguments_for(name)
            && path.is_file()
            && !bot.settings.args.iter().any(|own| own.starts_with(first))
        {
            bot.settings.args.splice(..0, needed.iter().map(|&word| word.into()));
        }
        bot
    }
}
