//! The terms of play: all that must stay the same for two games to belong in one tournament.

use std::collections::{BTreeMap, BTreeSet};

use referee_games::BuiltinGame;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten)]
    pub game: GameKind,
    pub best_of: u32,
    pub io: IoMode,
    pub limits: MoveLimits,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub language_limits: BTreeMap<String, MoveLimits>,
    pub build_limits: BuildLimits,
    pub scoring: Scoring,
    /// False where bots run under the limits alone.
    pub sandbox: bool,
}

/// Who holds the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "GameFields", into = "GameFields")]
pub enum GameKind {
    Builtin(BuiltinGame),
    Judge(JudgeTerms),
}

impl GameKind {
    /// As it stands in JSON and in `REFEREE_GAME`.
    pub fn name(&self) -> String {
        match self {
            GameKind::Builtin(game) => game.to_string(),
            GameKind::Judge(_) => "judge".into(),
        }
    }

    pub fn builtin(&self) -> Option<BuiltinGame> {
        match self {
            GameKind::Builtin(game) => Some(*game),
            GameKind::Judge(_) => None,
        }
    }

    pub fn judge(&self) -> Option<&JudgeTerms> {
        match self {
            GameKind::Builtin(_) => None,
            GameKind::Judge(terms) => Some(terms),
        }
    }
}

/// A [`GameKind`] as the manifest writes it.
#[derive(Serialize, Deserialize)]
struct GameFields {
    game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    judge: Option<JudgeTerms>,
}

impl From<GameKind> for GameFields {
    fn from(kind: GameKind) -> GameFields {
        GameFields { game: kind.name(), judge: kind.judge().cloned() }
    }
}

impl TryFrom<GameFields> for GameKind {
    type Error = String;

    fn try_from(fields: GameFields) -> Result<GameKind, String> {
        match fields.judge {
            Some(terms) if fields.game == "judge" => Ok(GameKind::Judge(terms)),
            Some(_) => Err(format!("the game {:?} has no judge", fields.game)),
            None => fields.game.parse().map(GameKind::Builtin),
        }
    }
}

/// What a program does in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Contestant,
    Judge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum IoMode {
    /// Read game.in, write game.out
    #[default]
    Files,
    /// Read standard input, write standard output
    Stdio,
}

impl IoMode {
    pub fn name(self) -> &'static str {
        ["files", "stdio"][self as usize]
    }
}

/// How bots talk under an organizer's judge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ProtocolKind {
    /// The request is game.in, and game.out is the response
    #[default]
    Files,
    /// Botzone's JSON or simple form, on standard input and output
    Botzone,
}

impl std::fmt::Display for ProtocolKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveLimits {
    pub time_ms: u64,
    /// The time limit of a bot's first move in each game.
    pub first_turn_ms: u64,
    pub memory_mib: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildLimits {
    pub time_ms: u64,
    pub memory_mib: u64,
    pub output_mib: u64,
}

impl Default for BuildLimits {
    fn default() -> Self {
        BuildLimits { time_ms: 30_000, memory_mib: 2048, output_mib: 256 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    pub win: i64,
    pub draw: i64,
    pub loss: i64,
}

impl Default for Scoring {
    fn default() -> Self {
        Scoring { win: 2, draw: 0, loss: -2 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgeTerms {
    pub bots: ProtocolKind,
    pub initdata: Value,
    /// The order of an object's values in Botzone's simple form.
    pub simple_fields: Vec<String>,
    /// The judge's own limits, for each turn.
    pub time_ms: u64,
    pub memory_mib: u64,
    /// A game that goes past this many turns is drawn.
    pub max_turns: u32,
}

impl Default for JudgeTerms {
    fn default() -> Self {
        JudgeTerms {
            bots: ProtocolKind::Files,
            initdata: "".into(),
            simple_fields: Vec::new(),
            time_ms: 5000,
            memory_mib: 512,
            max_turns: 1000,
        }
    }
}

impl Terms {
    pub fn protocol(&self) -> ProtocolKind {
        self.game.judge().map_or(ProtocolKind::Files, |judge| judge.bots)
    }

    /// The limits of a program in this language.
    pub fn limits_for(&self, role: Role, language: &str) -> MoveLimits {
        match (role, &self.game) {
            (Role::Judge, &GameKind::Judge(JudgeTerms { time_ms, memory_mib, .. })) => {
                MoveLimits { time_ms, first_turn_ms: time_ms, memory_mib }
            }
            _ => self.language_limits.get(language).copied().unwrap_or(self.limits),
        }
    }

    /// Each way in which `other` differs, such as "limits.time_ms is 1000 there and 2000 here".
    pub fn differences(&self, other: &Terms) -> Vec<String> {
        fn compare(path: &str, there: &Value, here: &Value, found: &mut Vec<String>) {
            if let (Value::Object(a), Value::Object(b)) = (there, here) {
                for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                    compare(&format!("{path}.{key}"), &there[key], &here[key], found);
                }
            } else if there != here {
                let show = |value: &Value| if value.is_null() { "not set".into() } else { value.to_string() };
                found.push(format!("{} is {} there and {} here", &path[1..], show(there), show(here)));
            }
        }
        let mut found = Vec::new();
        compare("", &serde_json::json!(self), &serde_json::json!(other), &mut found);
        found
    }
}
