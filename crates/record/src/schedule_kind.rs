//! Which schedule a folder follows, as its manifest says it.

use serde::{Deserialize, Serialize};

use crate::is_default;

pub const MAX_ROUNDS: u32 = 1_000_000;
pub const MAX_EXTRA_PAIRS: u32 = 1000;

/// A schedule that an organizer can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ScheduleName {
    /// Everybody meets everybody
    #[default]
    RoundRobin,
    /// Each contestant meets only the house bots
    Gauntlet,
    /// In each of a few rounds, contestants with similar points play each other
    Swiss,
    /// The winners of each round play each other, and the losers are out
    Knockout,
}

impl ScheduleName {
    pub fn describe(self) -> &'static str {
        match self {
            ScheduleName::RoundRobin => "a round robin",
            ScheduleName::Gauntlet => "a gauntlet",
            ScheduleName::Swiss => "a Swiss tournament",
            ScheduleName::Knockout => "a knockout",
        }
    }

    /// Whether it takes the earlier results to know who meets next.
    pub fn depends_on_results(self) -> bool {
        matches!(self, ScheduleName::Swiss | ScheduleName::Knockout)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "ScheduleFields", into = "ScheduleFields")]
pub enum ScheduleKind {
    RoundRobin,
    Gauntlet,
    Swiss,
    Knockout(BracketTerms),
    /// One match against a person, with the first movers of its odd and of its even games.
    PersonMatch([String; 2]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BracketTerms {
    /// The names in each place, from the best. Lots order those who share a place, and after them those who have none.
    pub seeding: Vec<Vec<String>>,
    /// How many enter the bracket, unless all do.
    pub top: Option<usize>,
    /// The most pairs of matches that are added to a level tie.
    pub extra_pairs: u32,
}

impl ScheduleKind {
    /// A person's match has none.
    pub fn name(&self) -> Option<ScheduleName> {
        match self {
            ScheduleKind::RoundRobin => Some(ScheduleName::RoundRobin),
            ScheduleKind::Gauntlet => Some(ScheduleName::Gauntlet),
            ScheduleKind::Swiss => Some(ScheduleName::Swiss),
            ScheduleKind::Knockout(_) => Some(ScheduleName::Knockout),
            ScheduleKind::PersonMatch(_) => None,
        }
    }

    pub fn describe(&self) -> &'static str {
        self.name().map_or("a person's match", ScheduleName::describe)
    }

    pub fn depends_on_results(&self) -> bool {
        self.name().is_some_and(ScheduleName::depends_on_results)
    }
}

/// A [`ScheduleKind`] as the manifest writes it. A round robin has none of these keys.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ScheduleFields {
    #[serde(skip_serializing_if = "is_default")]
    schedule: ScheduleName,
    #[serde(skip_serializing_if = "is_default")]
    bracket: Option<BracketTerms>,
    #[serde(skip_serializing_if = "is_default")]
    openers: Option<[String; 2]>,
}

impl From<ScheduleKind> for ScheduleFields {
    fn from(kind: ScheduleKind) -> ScheduleFields {
        let named = ScheduleFields { schedule: kind.name().unwrap_or_default(), ..ScheduleFields::default() };
        match kind {
            ScheduleKind::Knockout(bracket) => ScheduleFields { bracket: Some(bracket), ..named },
            ScheduleKind::PersonMatch(openers) => ScheduleFields { openers: Some(openers), ..named },
            _ => named,
        }
    }
}

impl TryFrom<ScheduleFields> for ScheduleKind {
    type Error = &'static str;

    fn try_from(ScheduleFields { schedule, bracket, openers }: ScheduleFields) -> Result<Self, Self::Error> {
        Ok(match schedule {
            ScheduleName::RoundRobin => openers.map_or(ScheduleKind::RoundRobin, ScheduleKind::PersonMatch),
            ScheduleName::Gauntlet => ScheduleKind::Gauntlet,
            ScheduleName::Swiss => ScheduleKind::Swiss,
            ScheduleName::Knockout => ScheduleKind::Knockout(bracket.ok_or("its knockout has no bracket")?),
        })
    }
}
