//! One line of the journal.

use std::time::Duration;

use referee_games::Foul;
use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::is_default;
use crate::json::Json;
use crate::key::GameKey;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: String,
    pub round: u32,
    #[serde(rename = "match")]
    pub leg: u32,
    pub game: u32,
    pub first: String,
    pub second: String,
    pub winner: Option<String>,
    pub forfeits: Vec<Forfeit>,
    pub moves: Vec<Move>,
    /// The versions of the first and the second mover. The game counts only while both are current.
    pub versions: [String; 2],
    /// How often the judge had been changed when this game was played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub judge_revision: u32,
    /// The machine that played it, in a shard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<Host>,
    /// Drawn for passing the limit on turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endless: bool,
    /// The `initdata` of a judge's first answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initdata: Option<Json>,
    /// A judge's `display` before the first move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub display: Option<Json>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Move {
    pub by: String,
    /// In canonical form.
    #[serde(rename = "move")]
    pub text: String,
    pub time_ms: f64,
    pub memory_kib: u64,
    /// These three are only in games under a judge. `display` is what the judge showed after this move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub debug: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub display: Option<Json>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    pub by: String,
    pub kind: ForfeitKind,
    pub detail: String,
    /// `None` unless a run of the bot caused the forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<String>,
    /// The input on which a judge failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub judge_input: Option<String>,
}

/// What a bot did in the run that caused a forfeit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    /// The start of what it wrote as its move.
    pub output: String,
    pub cpu_ms: f64,
    pub asleep_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    pub exit: String,
    /// The end of its standard error.
    pub stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ForfeitKind {
    Time,
    Memory,
    Crash,
    NoOutput,
    BadOutput,
    IllegalMove,
    BrokeJudge,
    Build,
}

impl std::fmt::Display for ForfeitKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// Why a move is a forfeit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ForfeitReason {
    pub kind: ForfeitKind,
    /// In words that follow the player's name.
    pub detail: String,
}

impl ForfeitReason {
    pub fn new(kind: ForfeitKind, detail: impl Into<String>) -> ForfeitReason {
        ForfeitReason { kind, detail: detail.into() }
    }
}

impl From<Foul> for ForfeitReason {
    fn from(foul: Foul) -> ForfeitReason {
        match foul {
            Foul::Malformed(detail) => ForfeitReason::new(ForfeitKind::BadOutput, detail),
            Foul::Illegal(detail) => ForfeitReason::new(ForfeitKind::IllegalMove, detail),
        }
    }
}

impl std::fmt::Display for ForfeitReason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.kind, referee_common::text::plain(&self.detail))
    }
}

impl Forfeit {
    pub fn new(by: &str, ForfeitReason { kind, detail }: ForfeitReason) -> Forfeit {
        Forfeit { by: by.into(), kind, detail, evidence: None, request: None, judge_input: None }
    }

    pub fn reason(&self) -> ForfeitReason {
        ForfeitReason::new(self.kind, &self.detail)
    }
}

/// The time and memory of one move. Both are zero for a move that no program made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub time_ms: f64,
    pub memory_kib: u64,
}

impl Usage {
    /// The larger time and the larger memory.
    #[must_use]
    pub fn max(self, other: Usage) -> Usage {
        Usage { time_ms: self.time_ms.max(other.time_ms), memory_kib: self.memory_kib.max(other.memory_kib) }
    }
}

impl Move {
    pub fn usage(&self) -> Usage {
        Usage { time_ms: self.time_ms, memory_kib: self.memory_kib }
    }
}

impl GameRecord {
    /// The record of a game that has not begun.
    pub fn new(key: GameKey) -> GameRecord {
        let [first, second] = key.seats().map(String::from);
        let GameKey { round, leg, game, .. } = key;
        GameRecord { id: key.id(), round, leg, game, first, second, ..GameRecord::default() }
    }

    pub fn key(&self) -> GameKey<'_> {
        let mut pair = self.names();
        pair.sort_unstable();
        GameKey { pair, round: self.round, leg: self.leg, game: self.game }
    }

    /// The id and both versions. It differs from that of the same game between other submissions.
    pub fn versioned_id(&self) -> String {
        format!("{} {} {}", self.id, self.versions[0], self.versions[1])
    }

    /// The players, by seat.
    pub fn names(&self) -> [&str; 2] {
        [&self.first, &self.second]
    }

    pub fn forfeit_by(&self, name: &str) -> Option<&Forfeit> {
        self.forfeits.iter().find(|forfeit| forfeit.by == name)
    }

    pub fn forfeit_kind(&self, name: &str) -> Option<ForfeitKind> {
        self.forfeit_by(name).map(|forfeit| forfeit.kind)
    }

    /// What each of a player's moves took, a forfeited one included.
    pub fn usage_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Usage> + 'a {
        let accepted = self.moves.iter().filter(move |played| played.by == name).map(Move::usage);
        let evidence = self.forfeit_by(name).and_then(|forfeit| forfeit.evidence.as_ref());
        accepted.chain(
            evidence.map(|run| Usage { time_ms: run.cpu_ms + run.asleep_ms, memory_kib: run.memory_kib }),
        )
    }
}

/// Exact to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
