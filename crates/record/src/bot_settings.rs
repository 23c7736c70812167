//! What a tournament sets for one bot alone.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::is_default;
use crate::limits::{MoveLimits, Pace};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotSettings {
    /// For the end of its command.
    #[serde(skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub env: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub time_ms: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub memory_mib: Option<u64>,
    #[serde(flatten)]
    pub pace: Pace,
    /// For the judge, which tells the bot.
    #[serde(skip_serializing_if = "is_default")]
    pub options: IndexMap<String, BotOption>,
}

/// The value of one of a bot's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BotOption {
    pub value: String,
    /// The file and the line that set it, for an error. It is not recorded.
    #[serde(skip)]
    pub place: Option<String>,
}

impl PartialEq for BotOption {
    fn eq(&self, other: &BotOption) -> bool {
        self.value == other.value
    }
}

impl BotSettings {
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    /// Its limits, given those of its language. A first turn with a limit of its own keeps it, unless `time_ms` is longer.
    pub fn limits(&self, usual: MoveLimits) -> MoveLimits {
        let first_turn_ms = match self.time_ms {
            Some(own) if usual.first_turn_ms == usual.time_ms => own,
            Some(own) => own.max(usual.first_turn_ms),
            None => usual.first_turn_ms,
        };
        MoveLimits {
            time_ms: self.time_ms.unwrap_or(usual.time_ms),
            memory_mib: self.memory_mib.unwrap_or(usual.memory_mib),
            first_turn_ms,
            pace: self.pace.overriding(usual.pace, self.time_ms.is_some()),
            ..usual
        }
    }

    /// Refuses a name that a key of `env` cannot have.
    pub fn check_variable(name: &str) -> Result<(), String> {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_plain || name.chars().next().is_none_or(|first| first.is_ascii_digit()) {
            Err(format!(
                "{name:?} is not a variable's name; use letters, digits and _, and start with no digit"
            ))
        } else if name.starts_with("REFEREE_") {
            Err(format!("{name} cannot be set: the variables that start with REFEREE_ are the referee's own"))
        } else {
            Ok(())
        }
    }
}
