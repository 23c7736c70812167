//! What the manifest of a folder of format 1, 2 or 3 keeps of the rules that it was played under.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::contestant::Contestant;
use crate::folder::STANDINGS_JSON;
use crate::is_default;
use crate::schedule_kind::ScheduleKind;

/// Marks a folder whose games were played under the rules of an earlier format. Resuming it removes the mark.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OlderRules {
    /// The Swiss rounds as they were played, if today's rules would draw others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swiss_rounds: Vec<Vec<PlayedPairing>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayedPairing {
    /// A bye has only the first.
    pub names: (String, Option<String>),
}

impl OlderRules {
    pub(crate) fn of(folder: &Path, schedule: &ScheduleKind, contestants: &[Contestant]) -> OlderRules {
        let is_swiss = *schedule == ScheduleKind::Swiss;
        let swiss_rounds = is_swiss.then(|| rounds_with_an_unearned_bye(folder, contestants)).flatten();
        OlderRules { swiss_rounds: swiss_rounds.unwrap_or_default() }
    }
}

/// An entry that did not build could get a bye, and every later round followed from its points.
fn rounds_with_an_unearned_bye(folder: &Path, contestants: &[Contestant]) -> Option<Vec<Vec<PlayedPairing>>> {
    #[derive(Deserialize)]
    struct WrittenStandings {
        rounds: Vec<Vec<PlayedPairing>>,
    }

    let written = std::fs::read(folder.join(STANDINGS_JSON)).ok()?;
    let WrittenStandings { rounds } = serde_json::from_slice(&written).ok()?;
    let is_unearned_bye = |PlayedPairing { names: (name, opponent) }: &PlayedPairing| {
        opponent.is_none() && contestants.iter().any(|who| who.name == *name && who.failure.is_some())
    };
    rounds.iter().flatten().any(is_unearned_bye).then_some(rounds)
}
