//! Opening a folder of format 1, 2 or 3. Its files have today's shape, but some of the rules that gave its
//! results have since been mended. CHANGELOG.md lists them.

use crate::game::{ForfeitKind, GameRecord};
use crate::index::GameSummary;
use crate::manifest::Manifest;
use crate::results::Results;
use crate::terms::ScoringBasis;

/// Whether a mended rule may give these games other points, ranks or scores than the folder's files hold.
pub fn may_count_differently(results: &Results) -> bool {
    let manifest = &results.manifest;
    let has_unbuilt = manifest.contestants.iter().any(|who| who.failure.is_some());
    let is_unfinished = |game: &GameSummary| game.endless || game.forfeits.iter().any(Option::is_some);
    let is_by_score = manifest.terms.scoring.by == ScoringBasis::Score;
    manifest.older_rules.is_some()
        && (has_unbuilt || (is_by_score && results.counted_games().any(is_unfinished)))
}

/// Whether its ratings may have counted a game that repeats as new evidence.
pub fn may_rate_differently(manifest: &Manifest) -> bool {
    manifest.older_rules.is_some() && manifest.ratings
}

/// A rule that may have given a game on file another result than it would have today.
#[derive(Clone, Copy, PartialEq)]
pub enum MendedRule {
    /// A judge's request that named no seat was its failure, and a bot's forfeit.
    EmptyRequest,
    /// A game was kept after a change of the judge, whatever the new judge would have dealt.
    KeptDeal,
    /// Among three or more, an illegal move was dated to the end of the game.
    DateOfFoul,
}

impl MendedRule {
    /// The one that bears on this game, if any does.
    pub fn behind(game: &GameRecord, manifest: &Manifest) -> Option<MendedRule> {
        manifest.older_rules.as_ref()?;
        let forfeits = |kind| game.forfeits.iter().filter(move |forfeit| forfeit.kind == kind);
        if forfeits(ForfeitKind::BrokeJudge).any(|forfeit| forfeit.detail.contains("names no seat")) {
            Some(MendedRule::EmptyRequest)
        } else if game.judge_revision < manifest.judge_revision {
            Some(MendedRule::KeptDeal)
        } else if forfeits(ForfeitKind::IllegalMove).any(|forfeit| forfeit.turn.is_some()) {
            Some(MendedRule::DateOfFoul)
        } else {
            None
        }
    }
}
