//! The flags that several commands share. They override a tournament file.

use std::path::PathBuf;

use clap::value_parser;
use referee_common::{Error, LocalEncoding, Result, units};
use referee_games::BuiltinGame;
use referee_record::{IoMode, JudgeTerms, MAX_PLAYERS, ProtocolKind};

use crate::config::{MAX_BEST_OF, Settings, read_openings};

#[derive(clap::Args)]
pub struct Flags {
    /// pick15, planes, or planes-NxP such as planes-11x2 [default: pick15]
    #[arg(long, conflicts_with = "judge")]
    pub game: Option<BuiltinGame>,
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
    /// The judge's starting data
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<serde_json::Value>(text))]
    pub initdata: Option<serde_json::Value>,
    /// The games in a match [default: 1, and 19 for a planes tournament]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_BEST_OF))]
    pub best_of: Option<u32>,
    /// The time limit of a move [default: 1s]
    #[arg(long, value_parser = units::milliseconds)]
    pub time: Option<u64>,
    /// Overtime that a bot may spread over one game [default: none]
    #[arg(long, value_name = "TIME", value_parser = units::milliseconds)]
    pub bank: Option<u64>,
    /// The memory limit of a move [default: 64M]
    #[arg(long, value_parser = units::mebibytes)]
    pub memory: Option<u64>,
    /// Where bots read and write [default: files]
    #[arg(long)]
    pub io: Option<IoMode>,
    /// The encoding of sources and names that are not Unicode [default: gb18030]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<LocalEncoding>,
    /// A number or text that every game's seeds follow from
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// How many games are played at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Run trusted bots under the limits alone
    #[arg(long)]
    pub no_sandbox: bool,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Flags {
    /// These settings, with the flags that were given in place of their own.
    pub fn apply_to(&self, mut settings: Settings) -> Result<Settings> {
        if let Some(judge) = &self.judge {
            judge.metadata().map_err(Error::input_io("read the judge", judge))?;
            settings.intake.judge = Some(judge.clone());
        } else if self.game.is_some() {
            settings.game = self.game;
            settings.intake.judge = None;
            settings.intake.simple_bots.clear();
            settings.judge_terms = JudgeTerms::default();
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
            terms.openings = read_openings(path, self.encoding.unwrap_or(settings.build.encoding))?;
        }
        if let Some(initdata) = &self.initdata {
            (terms.initdata, terms.openings) = (initdata.clone(), Vec::new());
        }
        if let Some(names) = &self.simple_bots {
            settings.intake.simple_bots = names.clone();
        }
        settings.best_of = self.best_of.or(settings.best_of);
        settings.limits.time_ms = self.time.or(settings.limits.time_ms);
        settings.limits.bank_ms = self.bank.or(settings.limits.bank_ms);
        settings.limits.memory_mib = self.memory.or(settings.limits.memory_mib);
        settings.build.encoding = self.encoding.unwrap_or(settings.build.encoding);
        settings.io = self.io.or(settings.io);
        settings.seed = self.seed.clone().or(settings.seed);
        settings.jobs = self.jobs.map(usize::from);
        settings.no_sandbox = self.no_sandbox;
        Ok(settings)
    }
}
