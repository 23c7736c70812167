//! The protocols in which bots talk, and all that follows from choosing one. `referee-engine` reads and writes their messages.

use serde::{Deserialize, Serialize};

use crate::limits::MoveLimits;
use crate::notation::Notation;

/// The line with which a judge, or a bot of Botzone, asks to stay alive for its next turn.
pub const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// The bot stays alive for a game: each request comes on standard input, and its next line is the response
    Lines,
}

impl std::fmt::Display for ProtocolKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

pub struct ProtocolRules {
    pub usual_limits: MoveLimits,
    /// The languages that get more time for a move.
    pub slow_languages: &'static [SlowLanguage],
    /// `None` where the tournament chooses.
    pub io: Option<IoMode>,
    /// Whether a bot is started once for a game. It then reads standard input, whatever its own `io` says.
    pub starts_once: bool,
    /// Whether a bot's input holds the limits and the earlier turns, in one of several [forms](crate::MessageForm).
    pub has_forms: bool,
    pub notation: Notation,
    /// The most bytes that a bot may write in one move.
    pub max_output: usize,
    /// An empty folder that each move gets, unless the submission has one of this name.
    pub data_folder: Option<&'static str>,
    /// Whether sources are built with Botzone's macro and libraries.
    pub builds_as_botzone: bool,
}

pub struct SlowLanguage {
    pub name: &'static str,
    /// It gets this many times the general limit.
    pub factor: u64,
    /// The same for a turn in which it need not be started.
    pub factor_while_alive: u64,
    /// Without limits of its own, it has all the limits of this language.
    pub like: Option<&'static str>,
}

const FILES: ProtocolRules = ProtocolRules {
    usual_limits: MoveLimits::USUAL,
    slow_languages: &[],
    io: None,
    starts_once: false,
    has_forms: false,
    notation: Notation::Text,
    max_output: 64 << 10,
    data_folder: None,
    builds_as_botzone: false,
};

const LINES: ProtocolRules = ProtocolRules { io: Some(IoMode::Stdio), starts_once: true, ..FILES };

const BOTZONE: ProtocolRules = ProtocolRules {
    usual_limits: MoveLimits { first_turn_ms: 2000, memory_mib: 256, ..MoveLimits::USUAL },
    slow_languages: &[
        SlowLanguage { name: "javascript", factor: 2, factor_while_alive: 2, like: None },
        SlowLanguage { name: "java", factor: 3, factor_while_alive: 2, like: None },
        SlowLanguage { name: "python", factor: 6, factor_while_alive: 4, like: None },
        SlowLanguage { name: "csharp", factor: 6, factor_while_alive: 4, like: Some("python") },
    ],
    io: Some(IoMode::Stdio),
    starts_once: false,
    has_forms: true,
    notation: Notation::Json,
    max_output: 1 << 20,
    data_folder: Some("data"),
    builds_as_botzone: true,
};

impl ProtocolKind {
    pub fn rules(self) -> &'static ProtocolRules {
        match self {
            ProtocolKind::Files => &FILES,
            ProtocolKind::Botzone => &BOTZONE,
            ProtocolKind::Lines => &LINES,
        }
    }
}

impl ProtocolRules {
    pub fn slow_language(&self, name: &str) -> Option<&SlowLanguage> {
        self.slow_languages.iter().find(|language| language.name == name)
    }
}
