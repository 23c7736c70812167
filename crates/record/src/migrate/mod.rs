//! All that is known about folders of formats 1 to 3. Their files have today's shape. [`upgrade`] adds to the manifest
//! what other code needs to go on from such a folder, and the rest says what mended rules mean for its games.

mod entries;
mod line_ends;
mod mended_rules;
mod standings;

use std::path::Path;

use serde::Deserialize;

pub use line_ends::with_other_line_ends;
pub use mended_rules::{
    bound_on_judges_input, explains, has_games_to_review, keeps_stats, overrules,
    refuse_scoring_without_scores, warn_of_outdated_forfeits,
};
pub use standings::differences_in_standings;

use crate::folder::{FORMAT, STANDINGS_JSON};
use crate::manifest::Manifest;
use crate::schedule_kind::ScheduleKind;
use crate::stated::StatedPairing;

/// Nothing is written. A resume stores the manifest in today's format.
pub(crate) fn upgrade(manifest: &mut Manifest, folder: &Path) {
    if manifest.format >= FORMAT {
        return;
    }
    let is_swiss = manifest.schedule == ScheduleKind::Swiss;
    let swiss_rounds = is_swiss.then(|| rounds_with_an_unearned_bye(folder, manifest)).flatten();
    manifest.stated_rounds = swiss_rounds.unwrap_or_default();
    manifest.ignores_salts = true;
    manifest.older_rules = true;
    for who in manifest.contestants.iter_mut().chain(&mut manifest.judge) {
        who.stated = entries::describe(who, folder, manifest.build.encoding);
    }
}

/// An entry that did not build could get a bye, and every later round followed from its points.
fn rounds_with_an_unearned_bye(folder: &Path, manifest: &Manifest) -> Option<Vec<Vec<StatedPairing>>> {
    #[derive(Deserialize)]
    struct WrittenStandings {
        rounds: Vec<Vec<StatedPairing>>,
    }

    let written = std::fs::read(folder.join(STANDINGS_JSON)).ok()?;
    let WrittenStandings { rounds } = serde_json::from_slice(&written).ok()?;
    let is_unearned_bye = |StatedPairing { names: (name, opponent) }: &StatedPairing| {
        opponent.is_none() && manifest.contestant(name).is_some_and(|who| who.failure.is_some())
    };
    rounds.iter().flatten().any(is_unearned_bye).then_some(rounds)
}
