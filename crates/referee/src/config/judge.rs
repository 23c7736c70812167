//! `[judge]`, and the flags that override it.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use referee_record::{Json, JudgeTerms, MAX_PLAYERS, ProtocolKind};
use serde::Deserialize;

#[cfg(test)]
use super::values::OneOf;
use super::values::{Size, TextOr, Time, Whole, choice, not_empty, parsed};

/// Your own game
#[derive(Clone, Default, Deserialize, clap::Args)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct JudgeConfig {
    /// The judge: a program that knows the rules, instead of a built-in game
    #[arg(id = "judge", long, value_name = "PROGRAM")]
    pub program: Option<PathBuf>,

    /// The name of the game [default: the name of the judge's file or folder]
    #[arg(skip)]
    #[serde(deserialize_with = "not_empty")]
    pub title: Option<String>,

    /// The protocol that the bots use [default: files]
    #[arg(long, value_name = "PROTOCOL", hide_short_help = true)]
    #[serde(deserialize_with = "choice")]
    #[cfg_attr(test, schemars(with = "Option<OneOf<ProtocolKind>>"))]
    pub bots: Option<ProtocolKind>,

    /// The number of players in a game, from 1 to 8 [default: 2]
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub players: Option<Whole<usize, 1, { MAX_PLAYERS as i64 }>>,

    /// With three or more players, the most tables for each contestant in a round [default: 200]
    #[arg(skip)]
    pub tables: Option<Whole<u32, 1, 10_000>>,

    /// Give the judge the same seed in both matches of a pair, so that luck cancels out
    #[arg(long, hide_short_help = true)]
    pub same_deal: bool,

    /// The data that the judge gets at the start of a game
    #[arg(long, value_name = "JSON|TEXT", hide_short_help = true)]
    #[serde(deserialize_with = "parsed")]
    #[cfg_attr(test, schemars(with = "Option<serde_json::Value>"))]
    pub initdata: Option<Initdata>,

    /// A file with one initdata on each line, or for chess a book in EPD or PGN; the games use them in order
    #[arg(long, value_name = "FILE", conflicts_with = "initdata", hide_short_help = true)]
    pub openings: Option<PathBuf>,

    /// The bots that use Botzone's simple form, if their trial does not show it; in a duel, they are called new and old, and a tuned bot is new
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', hide_short_help = true)]
    pub simple_bots: Vec<String>,

    /// The keys of a JSON object, in the order in which Botzone's simple form has their values; if you give several lists, the last is for responses
    #[arg(long, value_name = "KEY,...", hide_short_help = true)]
    pub simple_fields: Vec<FieldNames>,

    /// The judge's own time limit, for each turn [default: 5s]
    #[arg(skip)]
    pub time: Option<Time>,

    /// The judge's own memory limit [default: 512M]
    #[arg(skip)]
    pub memory: Option<Size>,

    /// A game that goes past this many turns is drawn [default: 1000]
    #[arg(skip)]
    pub max_turns: Option<Whole<u32, 1, 100_000>>,
}

#[derive(Clone)]
pub struct Initdata(pub serde_json::Value);

impl FromStr for Initdata {
    type Err = String;

    fn from_str(text: &str) -> Result<Initdata, String> {
        let value = Json::parse_or_quote(text)
            .map_err(|error| format!("it {error}; to give it as text, write it as a JSON string"))?;
        serde_json::from_str(value.as_str()).map(Initdata).map_err(|error| error.to_string())
    }
}

/// One key of an object, or all its keys in their order.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FieldNames(TextOr<Vec<String>>);

impl FromStr for FieldNames {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<FieldNames, Infallible> {
        let keys = Vec::from_iter(text.split(',').map(String::from));
        Ok(FieldNames(if keys.len() == 1 { TextOr::Text(text.into()) } else { TextOr::Full(keys) }))
    }
}

impl FieldNames {
    fn keys(&self) -> Vec<String> {
        match &self.0 {
            TextOr::Text(key) => vec![key.clone()],
            TextOr::Full(keys) => keys.clone(),
        }
    }
}

impl JudgeConfig {
    /// These settings, laid over the `usual` ones of the game.
    pub fn terms(&self, usual: JudgeTerms) -> JudgeTerms {
        let mut shapes = Vec::from_iter(self.simple_fields.iter().map(FieldNames::keys));
        if self.simple_fields.iter().all(|names| matches!(names.0, TextOr::Text(_))) {
            shapes = vec![shapes.concat()];
        }
        JudgeTerms {
            bots: self.bots.unwrap_or(usual.bots),
            initdata: self.initdata.clone().map_or(usual.initdata, |initdata| initdata.0),
            simple_fields: shapes.pop().unwrap_or_default(),
            request_fields: shapes,
            time_ms: self.time.map_or(usual.time_ms, |time| time.ms),
            memory_mib: self.memory.map_or(usual.memory_mib, |memory| memory.mib),
            max_turns: self.max_turns.map_or(usual.max_turns, |turns| turns.0),
            players: self.players.map_or(usual.players, |players| players.0),
            tables: self.tables.map(|tables| tables.0),
            same_deal: self.same_deal,
            ..usual
        }
    }
}
