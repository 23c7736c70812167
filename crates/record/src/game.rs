//! One line of the journal.

use std::time::Duration;

use referee_games::Foul;
use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::is_default;
use crate::json::Json;
use crate::key::{GameKey, MAX_PLAYERS, PerPlayer};
use crate::seat_terms::SeatTerms;
use crate::stats::GameStats;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: String,
    pub round: u32,
    #[serde(rename = "match")]
    pub leg: u32,
    pub game: u32,
    pub first: String,
    /// Empty in a game of one player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second: String,
    /// The names by seat, under a judge. Without them, the seats are `first` and `second`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "at_most_eight")]
    pub seats: Vec<String>,
    /// The judge's numbers by seat, as it wrote them, if it finished the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scores: Vec<Json>,
    /// Whoever was alone in first place, among two or more.
    pub winner: Option<String>,
    pub forfeits: Vec<Forfeit>,
    pub moves: Vec<Move>,
    /// The exchanges that are no moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setups: Vec<SetupReply>,
    /// By seat, unless all are empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat_terms: Vec<SeatTerms>,
    /// By seat, if the judge gave any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Vec<GameStats>,
    /// The players' versions, by seat. The game counts only while all are current.
    pub versions: Vec<String>,
    /// How often the judge had been changed when this game was played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub judge_revision: u32,
    /// Its players' salts, which went into its seeds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub salt: String,
    /// Whether its programs were given a seed for each move. Before format 4 their usual random numbers were the system's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seeded: bool,
    /// The players whose moves were started warm.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warm: Vec<String>,
    /// The machine that played it, in a shard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<Host>,
    /// Drawn for its length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endless: bool,
    /// Which bound an endless game passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed_bound: Option<LengthBound>,
    /// Under a judge: a hash of all that the players were asked, with `lines` and `choices`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prompts_hash: String,
    /// The `initdata` of a judge's first answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initdata: Option<Json>,
    /// A judge's `display` before the first move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub display: Option<Json>,
    /// A judge's whole first answer, from which a game whose start it drew by itself can be checked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_answer: Option<Json>,
}

/// A bound on the length of a judge's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LengthBound {
    Turns,
    JudgeOutput,
}

impl LengthBound {
    /// The most that a judge may answer in one game.
    pub const JUDGE_OUTPUT_MIB: usize = 16;
}

/// What happened in a game that passed it.
impl std::fmt::Display for LengthBound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            LengthBound::Turns => write!(f, "it passed `max_turns`"),
            LengthBound::JudgeOutput => {
                write!(f, "the judge's answers passed {} MiB", LengthBound::JUDGE_OUTPUT_MIB)
            }
        }
    }
}

fn at_most_eight<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let seats = Vec::deserialize(from)?;
    if seats.len() > MAX_PLAYERS { Err(serde::de::Error::custom("it has too many seats")) } else { Ok(seats) }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Move {
    pub by: String,
    /// In canonical form.
    #[serde(rename = "move")]
    pub text: String,
    pub time_ms: f64,
    pub memory_kib: u64,
    /// The end of what the bot wrote to standard error during this move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stderr: String,
    /// These four are only in games under a judge. `label` is its short name for the move, and `display` what it showed after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub debug: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub display: Option<Json>,
}

/// A reply that is no move, such as one to a greeting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetupReply {
    pub by: String,
    /// How many moves had been made before it.
    pub after_moves: usize,
    pub request: String,
    pub response: String,
    pub time_ms: f64,
    pub memory_kib: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stderr: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    pub by: String,
    pub kind: ForfeitKind,
    pub detail: String,
    /// Among three or more players: in which of the judge's turns the seat went out. It is 0 before the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
    /// Among three or more players: how many moves had been made before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after_moves: Option<usize>,
    /// Whether it failed in an exchange that is no move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_setup: bool,
    /// `None` unless a run of the bot caused the forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<String>,
    /// The input on which a judge failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub judge_input: Option<String>,
    /// What that judge had written to standard error.
    #[serde(default, skip_serializing_if = "is_default")]
    pub judge_stderr: String,
}

/// What a bot did in the run that caused a forfeit.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

impl Evidence {
    pub fn is_clean_exit(&self) -> bool {
        self.exit == "exited with status 0"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
        Forfeit {
            by: by.into(),
            kind,
            detail,
            turn: None,
            after_moves: None,
            in_setup: false,
            evidence: None,
            request: None,
            judge_input: None,
            judge_stderr: String::new(),
        }
    }

    /// The standard error of the program that failed: the bot's, or else the judge's.
    pub fn stderr(&self) -> &str {
        self.evidence.as_ref().map_or(&self.judge_stderr, |evidence| &evidence.stderr)
    }

    pub fn reason(&self) -> ForfeitReason {
        ForfeitReason::new(self.kind, &self.detail)
    }
}

impl std::fmt::Display for Forfeit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} forfeits ({}): {}", self.by, self.kind, self.detail)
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

impl SetupReply {
    pub fn usage(&self) -> Usage {
        Usage { time_ms: self.time_ms, memory_kib: self.memory_kib }
    }
}

impl Move {
    /// How it is shown in a list of moves.
    pub fn shown(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.text)
    }

    pub fn usage(&self) -> Usage {
        Usage { time_ms: self.time_ms, memory_kib: self.memory_kib }
    }
}

impl GameRecord {
    /// The record of a game that has not begun.
    pub fn new(key: GameKey) -> GameRecord {
        let GameKey { round, leg, game, .. } = key;
        let names = key.seats();
        let [first, second] = [0, 1].map(|seat| names.get(seat).copied().unwrap_or_default().into());
        let seats =
            if names.len() == 2 { Vec::new() } else { names.iter().map(|&name| name.into()).collect() };
        let versions = vec![String::new(); names.len()];
        GameRecord { id: key.id(), round, leg, game, first, second, seats, versions, ..GameRecord::default() }
    }

    /// Its key before any seating.
    pub fn key(&self) -> GameKey<'_> {
        let mut table = self.names();
        table.sort_unstable();
        GameKey { table, round: self.round, leg: self.leg, game: self.game }
    }

    /// Its key with the seats as they were played.
    pub fn seated_key(&self) -> GameKey<'_> {
        self.key().seated_as(&self.names())
    }

    /// The id and the versions. It differs from that of the same game between other submissions.
    pub fn versioned_id(&self) -> String {
        format!("{} {}", self.id, self.versions.join(" "))
    }

    /// The players, by seat.
    pub fn names(&self) -> PerPlayer<&str> {
        match self.seats.len() {
            0 | 2 => [&self.first, &self.second].into_iter().map(String::as_str).collect(),
            _ => self.seats.iter().map(String::as_str).collect(),
        }
    }

    /// The judge's number for a seat.
    pub fn score_at(&self, seat: usize) -> Option<f64> {
        self.scores.get(seat)?.number()
    }

    /// The place of each seat, from 1; seats that are level share the better one. Whoever forfeits is
    /// below all who were still in, and the rest go by the judge's numbers.
    pub fn places(&self) -> PerPlayer<u8> {
        let names = self.names();
        let standing = |seat: usize| match self.forfeit_by(names[seat]) {
            Some(forfeit) => (false, f64::from(forfeit.turn.unwrap_or(0))),
            // A game of two may have no numbers.
            None if names.len() == 2 => (true, f64::from(self.winner.as_deref() == Some(names[seat]))),
            None => (true, self.score_at(seat).unwrap_or(0.0)),
        };
        let above = |seat| (0..names.len()).filter(|&other| standing(other) > standing(seat)).count();
        (0..names.len()).map(|seat| 1 + above(seat) as u8).collect()
    }

    /// Whether this player forfeited, or came behind another.
    pub fn is_lost_by(&self, name: &str) -> bool {
        let seat = self.names().iter().position(|&seated| seated == name);
        self.forfeit_by(name).is_some() || seat.is_some_and(|seat| self.places()[seat] > 1)
    }

    /// The forfeits that a run of a bot caused, each with a number that follows those of the moves.
    pub fn failed_moves(&self) -> impl Iterator<Item = (usize, &Forfeit)> {
        (self.moves.len() + 1..).zip(self.forfeits.iter().filter(|forfeit| forfeit.evidence.is_some()))
    }

    /// Where a replay shows the forfeit. A reply that the judge refused is its place, however late the judge named it.
    /// So is the seat's last reply in a line that has no `after_moves`.
    pub fn moves_before(&self, forfeit: &Forfeit) -> usize {
        if forfeit.turn.is_none() {
            return self.moves.len();
        }
        let after_last_reply =
            self.moves.iter().rposition(|played| played.by == forfeit.by).map_or(0, |index| index + 1);
        let recorded = forfeit.after_moves.filter(|_| forfeit.kind != ForfeitKind::IllegalMove);
        recorded.unwrap_or(after_last_reply).min(self.moves.len())
    }

    /// The last thing that the judge showed.
    pub fn last_display(&self) -> Option<&Json> {
        self.moves.iter().rev().find_map(|played| played.display.as_ref()).or(self.display.as_ref())
    }

    /// The reply that a judge called illegal, or failed on. `None` if the forfeit has another cause.
    pub fn move_behind(&self, forfeit: &Forfeit) -> Option<&Move> {
        let is_judges = forfeit.evidence.is_none() && forfeit.request.is_none() && !forfeit.in_setup;
        self.moves.iter().rfind(|played| is_judges && played.by == forfeit.by && played.request.is_some())
    }

    /// In a game of one player, the number that counts. `None` is below every number, and is what a forfeit gets.
    pub fn lone_score(&self) -> Option<f64> {
        self.score_at(0).filter(|_| self.forfeits.is_empty())
    }

    pub fn terms_of(&self, name: &str) -> SeatTerms {
        let seat = self.names().iter().position(|&seated| seated == name);
        seat.and_then(|seat| self.seat_terms.get(seat)).cloned().unwrap_or_default()
    }

    pub fn setups_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a SetupReply> {
        self.setups.iter().filter(move |setup| setup.by == name)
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
