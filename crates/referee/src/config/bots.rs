//! An entry of `[bots]` or `[house]` in the tournament file.

use std::collections::BTreeMap;
use std::path::Path;

use referee_record::{BotSettings, IoMode};
use referee_toolchain::{BotSource, BotSpec};
use serde::Deserialize;

use super::values::{Size, TableOf, TextOr, Time, choice};
#[cfg(test)]
use super::{schema::Text, values::OneOf};

/// The short form is its `source` alone.
pub type BotEntry = TextOr<TableOf<BotConfig>>;

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BotConfig {
    /// A source file, a folder, an archive, an executable, builtin:NAME or git:REV:PATH
    source: Option<String>,
    /// The command that starts the bot, instead of a source
    command: Option<Vec<String>>,
    /// The paths that the command needs to read
    read: Option<Vec<String>>,
    /// Where the bot reads and writes [default: the tournament's io]
    #[serde(deserialize_with = "choice")]
    #[cfg_attr(test, schemars(with = "Option<OneOf<IoMode>>"))]
    io: Option<IoMode>,
    /// Arguments that are added to its command
    #[cfg_attr(test, schemars(with = "Vec<Text>"))]
    args: Vec<String>,
    /// Its environment variables
    #[cfg_attr(test, schemars(with = "BTreeMap<String, Text>"))]
    env: BTreeMap<String, String>,
    /// Its own time limit
    time: Option<Time>,
    /// Its own memory limit
    memory: Option<Size>,
    /// Whether the framework is laid over it [default: true]
    framework: Option<bool>,
}

impl BotEntry {
    /// `base` is the folder of the tournament file.
    pub fn spec(&self, name: &str, base: &Path) -> Result<BotSpec, String> {
        let bot = match self.clone() {
            TextOr::Text(source) => BotConfig { source: Some(source), ..BotConfig::default() },
            TextOr::Full(TableOf(table)) => table,
        };
        if name.trim().is_empty() {
            return Err("a bot's name cannot be empty".into());
        } else if bot.args.iter().chain(bot.env.values()).any(|word| word.contains('\0')) {
            return Err("args and env cannot hold a NUL character".into());
        }
        bot.env.keys().try_for_each(|variable| BotSettings::check_variable(variable))?;
        let source = match (bot.command, bot.source, bot.read) {
            (Some(words), None, read) if !words.is_empty() => {
                BotSource::Command { base: base.into(), words, read: read.unwrap_or_default() }
            }
            (None, Some(source), None) => BotSource::parse(source.as_ref(), base)?,
            _ => {
                return Err(
                    "give either command = [\"program\", ...], with read if needed, or source = \"path\""
                        .into(),
                );
            }
        };
        let settings = BotSettings {
            args: bot.args,
            env: bot.env,
            time_ms: bot.time.map(|time| time.ms),
            memory_mib: bot.memory.map(|memory| memory.mib),
        };
        Ok(BotSpec {
            name: Some(name.into()),
            source,
            io: bot.io,
            settings,
            is_exempt: bot.framework == Some(false),
        })
    }
}
