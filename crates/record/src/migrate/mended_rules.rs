//! The rules that gave an older folder its results, and have since been mended. CHANGELOG.md lists them.

use referee_common::{Context, Result, refuse, text};

use crate::game::{ForfeitKind, GameRecord};
use crate::index::GameSummary;
use crate::journal;
use crate::manifest::Manifest;
use crate::mismatch::Mismatch;
use crate::results::Results;
use crate::standings::Standings;
use crate::terms::ScoringBasis;

/// A rule that may have given a game on file another result than it would have today.
enum MendedRule {
    /// A judge's request that named no seat was its failure, and a bot's forfeit.
    EmptyRequest,
    /// A game was kept after a change of the judge, whatever the new judge would have dealt.
    KeptDeal,
    /// Among three or more, an illegal move was dated to the end of the game.
    DateOfFoul,
}

impl MendedRule {
    /// The one that bears on this game, if any does.
    fn behind(game: &GameRecord, manifest: &Manifest) -> Option<MendedRule> {
        if !manifest.older_rules {
            return None;
        }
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

/// Whether the game was right when it was played. `from_recorded_start` gives its mismatch if its start is believed.
pub fn explains(
    mismatch: &Mismatch,
    game: &GameRecord,
    manifest: &Manifest,
    from_recorded_start: impl FnOnce() -> Result<Option<Mismatch>>,
) -> Result<bool> {
    Ok(match MendedRule::behind(game, manifest) {
        _ if matches!(mismatch, Mismatch::PlayAfterIllegal(_)) => manifest.older_rules,
        None => false,
        Some(MendedRule::EmptyRequest) => true,
        Some(MendedRule::KeptDeal) => match from_recorded_start()? {
            Some(Mismatch::Play(_)) => false,
            Some(Mismatch::Scores { .. }) => !manifest.terms.needs_scores(),
            _ => true,
        },
        Some(MendedRule::DateOfFoul) => *mismatch == Mismatch::TurnOfForfeit,
    })
}

/// Whether a resume must put the games on file through today's rules.
pub fn has_games_to_review(manifest: &Manifest) -> bool {
    manifest.older_rules
}

/// Whether a resume plays this game again, since a mended rule gives it another result.
pub fn overrules(mismatch: &Mismatch, game: &GameRecord, manifest: &Manifest) -> bool {
    match mismatch {
        Mismatch::PlayAfterIllegal(_) => true,
        Mismatch::Prompts => false,
        Mismatch::Scores { .. } if game.scores.is_empty() => false,
        _ => MendedRule::behind(game, manifest).is_some(),
    }
}

/// Format 1 drew a game once the judge's whole input passed this many bytes. Its records have no first answer.
pub fn bound_on_judges_input(game: &GameRecord) -> Option<usize> {
    (game.endless && game.first_answer.is_none()).then_some(8 << 20)
}

/// A game of an older format has no stats, whatever its judge gave.
pub fn keeps_stats(game: &GameRecord) -> bool {
    game.seeded
}

/// Games of format 1 may lack the judge's numbers.
pub fn refuse_scoring_without_scores(results: &Results) -> Result<()> {
    let lacks_scores = |game: &GameSummary| {
        game.scores().is_none() && !game.endless && game.forfeits.iter().all(Option::is_none)
    };
    if results.manifest.terms.scoring.by == ScoringBasis::Score && results.counted_games().any(lacks_scores) {
        refuse!(
            "the games in {} were recorded without the judge's numbers, so they cannot be counted by score; add --fresh",
            results.folder.display()
        );
    }
    Ok(())
}

/// Format 1 may hold crashes from when a bot did not find its data files by a relative path. The program
/// is the same, so its games are not played again unasked.
pub fn warn_of_outdated_forfeits(results: &Results, context: &Context) -> Result<()> {
    let standings = Standings::without_ratings(results);
    for row in standings.standings.iter().filter(|row| row.forfeits.contains_key(&ForfeitKind::Crash)) {
        let Some(offset) = row.first_forfeit else { continue };
        let game = journal::read_at(&results.folder, offset)?;
        if game
            .forfeit_by(&row.name)
            .is_some_and(|forfeit| forfeit.detail.contains("starts in an empty folder"))
        {
            context.warn(format!(
                "{} forfeited for lack of a data file that it would now find; add --rejudge {}",
                text::plain(&row.name),
                text::shell_word(&row.name)
            ));
        }
    }
    Ok(())
}
