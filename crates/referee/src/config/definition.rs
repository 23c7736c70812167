//! Every setting, defined once. A field is a key of the tournament file, unless it has `serde(skip)`. It is a flag,
//! unless it has `arg(skip)`, and `-h` shows it unless it has `hide_short_help`. Its comment is the flag's help, and its line in the reference.
//! What is `None` takes its default where it is used.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indexmap::IndexMap;
use referee_common::LocalEncoding;
use referee_record::{IoMode, MAX_EXTRA_PAIRS, MAX_ROUNDS, MoveFiles, ScheduleName, ScoringBasis, Tiebreak};
use referee_toolchain::FrameworkSpec;
use serde::Deserialize;

use super::adjudication::AdjudicationConfig;
use super::bots::BotEntry;
use super::grading::GradingConfig;
use super::judge::JudgeConfig;
use super::languages::LanguageConfig;
use super::layout::LayoutConfig;
use super::limits::LimitsConfig;
use super::named_game::NamedGame;
use super::values::{
    Name, ProblemName, Size, TableOf, TextOr, Time, Whole, choice, choices, not_empty, parsed, table,
};
#[cfg(test)]
use super::{schema::Text, values::OneOf};
use crate::sheet::SheetColumns;

/// The flags under these two headings are only for `run`. `check`, `duel` and `play` take every other flag too.
pub const CONTESTANTS: &str = "Contestants";
pub const SCHEDULE: &str = "Schedule";
const LIMITS: &str = "Limits";
const GAME: &str = "Game";

fn game_help() -> String {
    format!("The game: {} [default: pick15]", NamedGame::usage())
}

#[derive(Clone, Default, Deserialize, clap::Args)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The name of the tournament and of its results folder [default: the file's name]
    #[arg(skip)]
    #[serde(deserialize_with = "not_empty")]
    #[cfg_attr(test, schemars(with = "Option<Text>"))]
    pub name: Option<String>,

    #[arg(long, conflicts_with = "judge", help = game_help(), help_heading = GAME)]
    #[cfg_attr(test, schemars(with = "Option<String>", description = game_help()))]
    #[serde(deserialize_with = "parsed")]
    pub game: Option<NamedGame>,

    /// A folder with the contestants' entries, or an archive of one
    #[arg(skip)]
    pub submissions: Option<PathBuf>,

    /// How the download names its entries [default: recognised from the names]
    #[arg(long, value_parser = LayoutConfig::parser(), help_heading = CONTESTANTS, hide_short_help = true)]
    pub layout: Option<LayoutConfig>,

    /// Use only the folder or file with this name from each contestant's files
    #[arg(long, value_name = "NAME", help_heading = CONTESTANTS, hide_short_help = true)]
    pub problem: Option<ProblemName>,

    /// The entries that do not play, as names or patterns such as x-*
    #[arg(skip)]
    #[cfg_attr(test, schemars(with = "Vec<Text>"))]
    pub exclude: Vec<String>,

    /// The CSV sheet that lists the students and their teams
    #[arg(skip)]
    pub roster: Option<RosterConfig>,

    /// The encoding of text and names that are not Unicode [default: gb18030]
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub encoding: Option<LocalEncoding>,

    /// Who plays whom [default: round-robin]
    #[arg(long, help_heading = SCHEDULE)]
    #[serde(deserialize_with = "choice")]
    #[cfg_attr(test, schemars(with = "Option<OneOf<ScheduleName>>"))]
    pub schedule: Option<ScheduleName>,

    /// How many pairs of matches two contestants play [default: 1]; in a Swiss tournament, the number of rounds
    #[arg(long, value_name = "N", help_heading = SCHEDULE)]
    pub rounds: Option<Whole<u32, 1, { MAX_ROUNDS as i64 }>>,

    /// Seed a knockout by the standings of this results folder; in the file, also a list of names [default: random]
    #[arg(long, value_name = "DIR", value_parser = SeedingSource::parser(), help_heading = SCHEDULE, hide_short_help = true)]
    pub seeding: Option<SeedingSource>,

    /// How many of the highest seeds enter the knockout [default: all]
    #[arg(long, value_name = "N", help_heading = SCHEDULE, hide_short_help = true)]
    pub top: Option<Whole<usize, 2, 65_535>>,

    /// The most pairs of matches that are added while two contestants of a knockout are tied [default: 3]
    #[arg(skip)]
    pub extra_pairs: Option<Whole<u32, 0, { MAX_EXTRA_PAIRS as i64 }>>,

    /// How to order contestants who are tied on points [default: they share places]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = SCHEDULE, hide_short_help = true)]
    #[serde(deserialize_with = "choices")]
    #[cfg_attr(test, schemars(with = "Vec<OneOf<Tiebreak>>"))]
    pub tiebreaks: Vec<Tiebreak>,

    /// Add Elo ratings, and the range of ranks that each contestant could get in a rerun
    #[arg(long, help_heading = SCHEDULE, hide_short_help = true)]
    pub ratings: bool,

    /// The number of games in a match [default: 1, but 19 for planes outside a duel]
    #[arg(long, value_name = "N", help_heading = GAME, hide_short_help = true)]
    pub best_of: Option<Whole<u32, 1, 9999>>,

    /// Where bots read and write [default: files]
    #[arg(long, help_heading = GAME, hide_short_help = true)]
    #[serde(deserialize_with = "choice")]
    #[cfg_attr(test, schemars(with = "Option<OneOf<IoMode>>"))]
    pub io: Option<IoMode>,

    /// A number or text that decides all random numbers [default: random, but 0 in check and duel]
    #[arg(long, allow_negative_numbers = true, help_heading = GAME, hide_short_help = true)]
    #[serde(deserialize_with = "not_empty")]
    #[cfg_attr(test, schemars(with = "Option<Text>"))]
    pub seed: Option<String>,

    /// Run trusted bots without the sandbox
    #[arg(long, help_heading = LIMITS, hide_short_help = true)]
    #[serde(skip)]
    pub no_sandbox: bool,

    /// Start a new Python for each move, which is slower than the usual copy of a running one
    #[arg(long, help_heading = LIMITS, hide_short_help = true)]
    #[serde(skip)]
    pub cold: bool,

    #[command(flatten, next_help_heading = LIMITS)]
    #[serde(deserialize_with = "table")]
    pub limits: LimitsConfig,

    /// The tables such as `[limits.python]`
    #[arg(skip)]
    #[serde(skip)]
    pub language_limits: BTreeMap<String, LimitsConfig>,

    #[command(flatten, next_help_heading = "Your own game")]
    #[serde(deserialize_with = "table")]
    pub judge: JudgeConfig,

    #[command(flatten, next_help_heading = "Adjudication in chess")]
    #[serde(deserialize_with = "table")]
    pub adjudication: AdjudicationConfig,

    /// The course's own code, which every bot of sources is built with
    #[arg(skip)]
    pub framework: Option<TableOf<FrameworkConfig>>,

    #[arg(skip)]
    #[serde(deserialize_with = "table")]
    pub files: FilesConfig,

    #[arg(skip)]
    #[serde(deserialize_with = "table")]
    pub build: BuildConfig,

    #[arg(skip)]
    #[serde(deserialize_with = "table")]
    pub scoring: ScoringConfig,

    /// How grades are given
    #[arg(skip)]
    pub grading: Option<TableOf<GradingConfig>>,

    /// Each table changes or adds a language
    #[arg(skip)]
    pub languages: IndexMap<String, TableOf<LanguageConfig>>,

    /// Bots that play in addition to the submissions, each under its name
    #[arg(skip)]
    pub bots: IndexMap<String, BotEntry>,

    /// Bots that play every contestant, but are not ranked
    #[arg(skip)]
    pub house: IndexMap<String, BotEntry>,

    /// Each key is a contestant's name or id, and its value is the reason
    #[arg(skip)]
    pub disqualified: BTreeMap<String, String>,

    /// Each key is an entry, and its value is the name to use in the results
    #[arg(skip)]
    pub names: BTreeMap<String, Name>,

    /// Each key is a contestant, and its value is the file that is their program
    #[arg(skip)]
    pub main: BTreeMap<String, Name>,
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FrameworkConfig {
    /// A folder that is laid over every entry
    pub files: Option<PathBuf>,
    /// The program of every entry, or one for each language
    main: Option<TextOr<Vec<String>>>,
    /// The file that an entry must have, or several of which it needs one; globs are allowed
    expects: Option<TextOr<Vec<String>>>,
    /// The framework's other files that a student may change; an entry's copy of such a file is used
    editable: Option<TextOr<Vec<String>>>,
}

impl FrameworkConfig {
    pub fn spec(&self) -> FrameworkSpec {
        let paths = |written: &Option<TextOr<Vec<String>>>| {
            let words = match written.clone() {
                None => Vec::new(),
                Some(TextOr::Text(word)) => vec![word],
                Some(TextOr::Full(words)) => words,
            };
            words.iter().map(|word| word.replace('\\', "/").trim_start_matches("./").into()).collect()
        };
        FrameworkSpec {
            files: self.files.clone(),
            main: paths(&self.main),
            expects: paths(&self.expects),
            editable: paths(&self.editable),
        }
    }
}

/// The files of a move
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FilesConfig {
    /// The file that a bot reads [default: game.in]
    input: Option<String>,
    /// The file that a bot writes its move to [default: game.out]
    output: Option<String>,
    /// Let the other files that a bot writes last until its game ends
    keep: bool,
}

impl FilesConfig {
    pub fn resolve(&self) -> MoveFiles {
        let usual = MoveFiles::default();
        let FilesConfig { input, output, keep } = self.clone();
        MoveFiles { input: input.unwrap_or(usual.input), output: output.unwrap_or(usual.output), keep }
    }
}

/// How submissions are built
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BuildConfig {
    /// The time limit of a compiler [default: 30s]
    pub time: Option<Time>,
    /// The memory limit of a compiler [default: 2G]
    pub memory: Option<Size>,
    /// The most that a compiler may write [default: 256M]
    pub output: Option<Size>,
    /// Do not try to repair a source that fails to build
    pub strict: bool,
    /// Let Cargo projects use the crates that you have downloaded
    pub cargo_cache: bool,
}

/// How points are given
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ScoringConfig {
    /// The points for a won match [default: 2]
    pub win: Option<Whole<i64, -1000, 1000>>,
    /// The points for a drawn match [default: 0]
    pub draw: Option<Whole<i64, -1000, 1000>>,
    /// The points for a lost match [default: -2]
    pub loss: Option<Whole<i64, -1000, 1000>>,
    /// What the points are [default: result, but score in a game of one player]
    #[serde(deserialize_with = "choice")]
    #[cfg_attr(test, schemars(with = "Option<OneOf<ScoringBasis>>"))]
    pub by: Option<ScoringBasis>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "TextOr<TableOf<RosterTable>>")]
#[cfg_attr(test, schemars(with = "TextOr<TableOf<RosterTable>>"))]
pub struct RosterConfig {
    pub file: PathBuf,
    pub columns: SheetColumns,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct RosterTable {
    /// The sheet
    file: Option<PathBuf>,
    /// The heading of the students' ids [default: recognised]
    #[serde(deserialize_with = "not_empty")]
    id: Option<String>,
    /// The heading of the students' names [default: recognised]
    #[serde(deserialize_with = "not_empty")]
    name: Option<String>,
    /// The heading of their teams, or "" for none [default: team or group]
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
