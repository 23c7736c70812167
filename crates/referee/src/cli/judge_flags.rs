//! The flags that name a judge and say how its game is played.

use std::path::PathBuf;

use clap::value_parser;
use referee_common::{Error, LocalEncoding, Result, text};
use referee_record::{Json, MAX_PLAYERS, ProtocolKind};

use crate::config::{Settings, read_openings};

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// A program that holds the rules, in place of --game
    #[arg(long, value_name = "PROGRAM")]
    pub judge: Option<PathBuf>,
    /// How bots talk under a judge [default: files]
    #[arg(long, value_name = "PROTOCOL")]
    pub bots: Option<ProtocolKind>,
    /// The players in each of a judge's games, from 1 to 8 [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    pub players: Option<u8>,
    /// Give the judge the same seed in both matches of a pair, so that luck cancels
    #[arg(long)]
    pub same_deal: bool,
    /// A file with one initdata a line, which the games take in turn
    #[arg(long, value_name = "FILE", conflicts_with = "initdata")]
    pub openings: Option<PathBuf>,
    /// The bots that use Botzone's simple form, where a trial does not show it; in a duel, new and old
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub simple_bots: Option<Vec<String>>,
    /// The order of an object's values in the simple form; if it is repeated, the last is that of a response
    #[arg(long, value_name = "KEY,...")]
    pub simple_fields: Option<Vec<String>>,
    /// The judge's starting data: JSON, or else text
    #[arg(long, value_name = "JSON|TEXT", value_parser = initdata)]
    pub initdata: Option<serde_json::Value>,
}

fn initdata(text: &str) -> Result<serde_json::Value, String> {
    let value = Json::parse_or_quote(text)
        .map_err(|error| format!("it {error}; to give it as text, write it as a JSON string"))?;
    serde_json::from_str(value.as_str()).map_err(|error| error.to_string())
}

impl JudgeFlags {
    /// The flags that were given, quoted for a shell.
    pub fn words(&self) -> Vec<String> {
        let flag = |name: &str, value: String| text::shell_word(format!("--{name}={value}"));
        let words = [
            self.judge.as_ref().map(|judge| format!("--judge {}", super::path_word(judge))),
            self.bots.map(|bots| format!("--bots {bots}")),
            self.players.map(|players| format!("--players {players}")),
            self.same_deal.then(|| "--same-deal".into()),
            self.openings.as_ref().map(|openings| format!("--openings {}", super::path_word(openings))),
            self.simple_bots.as_ref().map(|names| flag("simple-bots", names.join(","))),
            self.initdata.as_ref().map(|initdata| flag("initdata", initdata.to_string())),
        ];
        let shapes = self.simple_fields.iter().flatten().map(|keys| flag("simple-fields", keys.clone()));
        words.into_iter().flatten().chain(shapes).collect()
    }

    /// `encoding` overrides that of the settings.
    pub fn apply_to(&self, settings: &mut Settings, encoding: Option<LocalEncoding>) -> Result<()> {
        if let Some(judge) = &self.judge {
            judge.metadata().map_err(Error::input_io("read the judge", judge))?;
            settings.intake.judge = Some(judge.clone());
        }
        let terms = &mut settings.judge_terms;
        terms.bots = self.bots.unwrap_or(terms.bots);
        terms.players = self.players.map_or(terms.players, usize::from);
        terms.same_deal |= self.same_deal;
        if let Some(shapes) = &self.simple_fields {
            terms.request_fields =
                shapes.iter().map(|keys| keys.split(',').map(String::from).collect()).collect();
            // Keys may also be given one to a flag.
            terms.simple_fields = match terms.request_fields.iter().all(|keys| keys.len() == 1) {
                true => std::mem::take(&mut terms.request_fields).concat(),
                false => terms.request_fields.pop().unwrap_or_default(),
            };
        }
        if let Some(path) = &self.openings {
            terms.openings = read_openings(path, encoding.unwrap_or(settings.build.encoding))?;
        }
        if let Some(initdata) = &self.initdata {
            (terms.initdata, terms.openings) = (initdata.clone(), Vec::new());
        }
        if let Some(names) = &self.simple_bots {
            settings.intake.simple_bots = names.clone();
        }
        Ok(())
    }
}
