//! `[judge]`, and the flags that override it.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use referee_record::{Json, JudgeTerms, MAX_PLAYERS, ProtocolKind};
use serde::Deserialize;

use super::values::{Size, TextOr, Time, Whole, choice, not_empty, parsed};

#[derive(Clone, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct JudgeConfig {
    /// A program that holds the rules, in place of --game
    #[arg(id = "judge", long, value_name = "PROGRAM")]
    pub program: Option<PathBuf>,

    /// What the game is called [default: after the judge's file or folder]
    #[arg(skip)]
    #[serde(deserialize_with = "not_empty")]
    pub title: Option<String>,

    /// How bots talk under a judge [default: files]
    #[arg(long, value_name = "PROTOCOL")]
    #[serde(deserialize_with = "choice")]
    pub bots: Option<ProtocolKind>,

    /// The players in each of a judge's games, from 1 to 8 [default: 2]
    #[arg(long, value_name = "N")]
    pub players: Option<Whole<usize, 1, { MAX_PLAYERS as i64 }>>,

    /// Among three or more players, the most tables for each contestant [default: 200]
    #[arg(skip)]
    pub tables: Option<Whole<u32, 1, 10_000>>,

    /// Give the judge the same seed in both matches of a pair, so that luck cancels
    #[arg(long)]
    pub same_deal: bool,

    /// The judge's starting data: JSON, or else text
    #[arg(long, value_name = "JSON|TEXT")]
    #[serde(deserialize_with = "parsed")]
    pub initdata: Option<Initdata>,

    /// A file with one initdata a line, which the games take in turn
    #[arg(long, value_name = "FILE", conflicts_with = "initdata")]
    pub openings: Option<PathBuf>,

    /// The bots that use Botzone's simple form, where a trial does not show it; in a duel, new and old
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub simple_bots: Vec<String>,

    /// The order of an object's values in the simple form; if it is repeated, the last is that of a response
    #[arg(long, value_name = "KEY,...")]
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
pub struct Initdata(serde_json::Value);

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
    pub fn protocol(&self) -> ProtocolKind {
        self.bots.unwrap_or_default()
    }

    pub fn players(&self) -> usize {
        self.players.map_or(JudgeTerms::default().players, |players| players.0)
    }

    /// `openings` are the lines of its file of openings.
    pub fn terms(&self, openings: &[String]) -> JudgeTerms {
        let usual = JudgeTerms::default();
        let mut shapes = Vec::from_iter(self.simple_fields.iter().map(FieldNames::keys));
        if self.simple_fields.iter().all(|names| matches!(names.0, TextOr::Text(_))) {
            shapes = vec![shapes.concat()];
        }
        JudgeTerms {
            bots: self.protocol(),
            initdata: self.initdata.clone().map_or(usual.initdata, |initdata| initdata.0),
            simple_fields: shapes.pop().unwrap_or_default(),
            request_fields: shapes,
            time_ms: self.time.map_or(usual.time_ms, |time| time.ms),
            memory_mib: self.memory.map_or(usual.memory_mib, |memory| memory.mib),
            max_turns: self.max_turns.map_or(usual.max_turns, |turns| turns.0),
            players: self.players(),
            tables: self.tables.map(|tables| tables.0),
            same_deal: self.same_deal,
            openings: openings.into(),
        }
    }
}
