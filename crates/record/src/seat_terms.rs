//! What the rules are told of the bot in one seat.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::bot_settings::BotOption;
use crate::is_default;
use crate::limits::Pace;

/// It is empty for a person, and where nothing that is set needs the judge to know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatTerms {
    #[serde(flatten)]
    pub pace: Pace,
    /// The time limit of a move, unless there is a clock.
    #[serde(skip_serializing_if = "is_default")]
    pub time_ms: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub memory_mib: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub options: IndexMap<String, BotOption>,
}

impl SeatTerms {
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }
}
