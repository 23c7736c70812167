//! Every setting, defined once. A field is a key of the tournament file, unless it has `serde(skip)`. It is a flag,
//! unless it has `arg(skip)`, and its comment is then the flag's help. What is `None` takes its default where it is used.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use referee_common::LocalEncoding;
use referee_games::BuiltinGame;
use referee_record::{IoMode, LayoutKind, MAX_EXTRA_PAIRS, MAX_ROUNDS, ScheduleName, ScoringBasis, Tiebreak};
use serde::Deserialize;

use super::bots::BotEntry;
use super::judge::JudgeConfig;
use super::languages::LanguageConfig;
use super::limits::LimitsConfig;
use super::values::{
    Name, ProblemName, Size, TableOf, TextOr, Time, Whole, choice, choices, not_empty, parsed, table,
};
use crate::sheet::SheetColumns;

/// The heading of the flags that only `run` takes. `check`, `duel` and `play` take every other flag too.
pub const TOURNAMENT: &str = "Tournament";

#[derive(Clone, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The tournament's name, which is also that of its results folder
    #[arg(skip)]
    #[serde(deserialize_with = "not_empty")]
    pub name: Option<String>,

    #[arg(long, conflicts_with = "judge", help = format!("{} [default: pick15]", BuiltinGame::usage()))]
    #[serde(deserialize_with = "parsed")]
    pub game: Option<BuiltinGame>,

    /// A folder with the contestants' entries, or an archive of one
    #[arg(skip)]
    pub submissions: Option<PathBuf>,

    /// How the contest's entries are named [default: recognised by their names]
    #[arg(long, help_heading = TOURNAMENT)]
    #[serde(deserialize_with = "choice")]
    pub layout: Option<LayoutKind>,

    /// Of each contestant's files, look only at the folder or file of this name
    #[arg(long, value_name = "NAME", help_heading = TOURNAMENT)]
    pub problem: Option<ProblemName>,

    /// The entries that do not play: names or globs
    #[arg(skip)]
    pub exclude: Vec<String>,

    /// The class's sheet, which says who is in the class, and in which team
    #[arg(skip)]
    pub roster: Option<RosterConfig>,

    /// The encoding of text and names that are not Unicode [default: gb18030]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<LocalEncoding>,

    /// Who meets whom [default: round-robin]
    #[arg(long, help_heading = TOURNAMENT)]
    #[serde(deserialize_with = "choice")]
    pub schedule: Option<ScheduleName>,

    /// How often those who meet play their pair of matches [default: 1], or the rounds of a Swiss tournament
    #[arg(long, value_name = "N", help_heading = TOURNAMENT)]
    pub rounds: Option<Whole<u32, 1, { MAX_ROUNDS as i64 }>>,

    /// Seed a knockout by the standings of this results folder [default: by lot]
    #[arg(long, value_name = "DIR", help_heading = TOURNAMENT, value_parser = SeedingSource::parser())]
    pub seeding: Option<SeedingSource>,

    /// Only the N highest seeds enter the knockout
    #[arg(long, value_name = "N", help_heading = TOURNAMENT)]
    pub top: Option<Whole<usize, 2, 65_535>>,

    /// The most pairs of matches that are added while two contestants of a knockout are tied [default: 3]
    #[arg(skip)]
    pub extra_pairs: Option<Whole<u32, 0, { MAX_EXTRA_PAIRS as i64 }>>,

    /// What orders contestants who are tied on points, with commas between [default: they share places]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = TOURNAMENT)]
    #[serde(deserialize_with = "choices")]
    pub tiebreaks: Vec<Tiebreak>,

    /// Add Elo ratings, and the places between which each contestant would land in a rerun
    #[arg(long, help_heading = TOURNAMENT)]
    pub ratings: bool,

    /// The games in a match [default: 1, and 19 for planes except in a duel]
    #[arg(long, value_name = "N")]
    pub best_of: Option<Whole<u32, 1, 9999>>,

    /// Where bots read and write [default: files]
    #[arg(long)]
    #[serde(deserialize_with = "choice")]
    pub io: Option<IoMode>,

    /// A number or text that every game's seeds follow from
    #[arg(long, allow_negative_numbers = true)]
    #[serde(deserialize_with = "not_empty")]
    pub seed: Option<String>,

    /// Run trusted bots under the limits alone
    #[arg(long)]
    #[serde(skip)]
    pub no_sandbox: bool,

    /// Start Python anew for each move, in place of forking one interpreter
    #[arg(long)]
    #[serde(skip)]
    pub cold: bool,

    #[command(flatten, next_help_heading = "Limits")]
    #[serde(deserialize_with = "table")]
    pub limits: LimitsConfig,

    /// The tables such as `[limits.python]`
    #[arg(skip)]
    #[serde(skip)]
    pub language_limits: BTreeMap<String, LimitsConfig>,

    #[command(flatten, next_help_heading = "A game of your own")]
    #[serde(deserialize_with = "table")]
    pub judge: JudgeConfig,

    #[arg(skip)]
    #[serde(deserialize_with = "table")]
    pub build: BuildConfig,

    #[arg(skip)]
    #[serde(deserialize_with = "table")]
    pub scoring: ScoringConfig,

    /// The languages that are changed or added
    #[arg(skip)]
    pub languages: IndexMap<String, TableOf<LanguageConfig>>,

    /// The bots that play beside the submissions, or in their place
    #[arg(skip)]
    pub bots: IndexMap<String, BotEntry>,

    /// The bots that meet every contestant, but take no place
    #[arg(skip)]
    pub house: IndexMap<String, BotEntry>,

    /// From a contestant to the reason
    #[arg(skip)]
    pub disqualified: BTreeMap<String, String>,

    /// From an entry of the folder to its name in the results
    #[arg(skip)]
    pub names: BTreeMap<String, Name>,

    /// From a contestant to the file that is their program
    #[arg(skip)]
    pub main: BTreeMap<String, Name>,
}

/// `[build]`. The limits are those of each run of a compiler.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildConfig {
    pub time: Option<Time>,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    /// A source that fails as it is given gets no second try
    pub strict: bool,
    /// Cargo projects may use the crates that the user has downloaded
    pub cargo_cache: bool,
}

/// `[scoring]`: the points of a match.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoringConfig {
    pub win: Option<Whole<i64, -1000, 1000>>,
    pub draw: Option<Whole<i64, -1000, 1000>>,
    pub loss: Option<Whole<i64, -1000, 1000>>,
    #[serde(deserialize_with = "choice")]
    pub by: Option<ScoringBasis>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "TextOr<TableOf<RosterTable>>")]
pub struct RosterConfig {
    pub file: PathBuf,
    pub columns: SheetColumns,
}

/// The sheet, and the headings of its columns.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RosterTable {
    file: Option<PathBuf>,
    #[serde(deserialize_with = "not_empty")]
    id: Option<String>,
    #[serde(deserialize_with = "not_empty")]
    name: Option<String>,
    team: Option<String>,
}

impl TryFrom<TextOr<TableOf<RosterTable>>> for RosterConfig {
    type Error = &'static str;

    fn try_from(written: TextOr<TableOf<RosterTable>>) -> Result<RosterConfig, Self::Error> {
        let RosterTable { file, id, name, team } = match written {
            TextOr::Text(file) => RosterTable { file: Some(file.into()), ..RosterTable::default() },
            TextOr::Full(TableOf(table)) => table,
        };
        let file = file.ok_or("it needs the key \"file\", such as file = \"class.csv\"")?;
        Ok(RosterConfig { file, columns: SheetColumns { id, name, team } })
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "TextOr<Vec<String>>")]
pub enum SeedingSource {
    /// The standings of this results folder.
    Results(PathBuf),
    /// From the highest seed.
    Names(Vec<String>),
}

impl SeedingSource {
    fn parser() -> impl clap::builder::TypedValueParser<Value = SeedingSource> {
        clap::builder::TypedValueParser::map(clap::builder::PathBufValueParser::new(), SeedingSource::Results)
    }
}

impl TryFrom<TextOr<Vec<String>>> for SeedingSource {
    type Error = &'static str;

    fn try_from(written: TextOr<Vec<String>>) -> Result<SeedingSource, Self::Error> {
        match written {
            TextOr::Text(folder) => folder.parse().map(|Name(folder)| SeedingSource::Results(folder.into())),
            TextOr::Full(names) => Ok(SeedingSource::Names(names)),
        }
    }
}
