//! An entry of `[bots]` or `[house]` in the tournament file.

use std::collections::BTreeMap;
use std::path::Path;

use indexmap::IndexMap;
use referee_record::{BotOption, BotSettings, Clock, IoMode};
use referee_toolchain::{BotSource, BotSpec};
use serde::Deserialize;

use super::limits::{Depth, LimitsConfig, Nodes};
use super::values::{Size, TableOf, TextOr, Time, choice, parsed};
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
    /// Its own clock, such as "10+0.1"
    #[serde(deserialize_with = "parsed")]
    #[cfg_attr(test, schemars(with = "Option<Text>"))]
    clock: Option<Clock>,
    /// Its own number of nodes for a move of chess
    nodes: Option<Nodes>,
    /// Its own depth for a move of chess
    depth: Option<Depth>,
    /// A chess engine's options, such as { Hash = 16, Threads = 1 }
    options: IndexMap<String, OptionValue>,
    /// Its own memory limit
    memory: Option<Size>,
    /// Whether the framework is laid over it [default: true]
    framework: Option<bool>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, a text in quotes, true or false")]
enum OptionValue {
    Text(#[cfg_attr(test, schemars(with = "Text"))] String),
    Switch(bool),
}

impl BotEntry {
    /// `base` is the folder of the tournament file, and `place_of` gives the file and the line of an option.
    pub fn spec(
        &self,
        name: &str,
        base: &Path,
        place_of: impl Fn(&str) -> String,
    ) -> Result<BotSpec, String> {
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
        let BotConfig { time, clock, nodes, depth, .. } = bot;
        let limits = LimitsConfig { time, clock, nodes, depth, ..LimitsConfig::default() };
        if let Some(problem) = limits.problem() {
            return Err(problem.into());
        }
        let mut options = IndexMap::new();
        for (name, value) in bot.options {
            let value = match value {
                OptionValue::Text(text) => text,
                OptionValue::Switch(is_on) => is_on.to_string(),
            };
            if name.chars().chain(value.chars()).any(char::is_control) {
                return Err(format!("the option {name:?} holds a line end or another control character"));
            }
            let place = Some(place_of(&name));
            options.insert(name, BotOption { value, place });
        }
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
            time_ms: limits.time_ms(),
            pace: limits.pace(),
            options,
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
