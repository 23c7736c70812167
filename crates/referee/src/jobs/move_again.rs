//! `replay --move`: one move of a results folder, run again under the folder's rules.

use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_record::{GameRecord, Results};
use serde_json::json;

use super::check::{CheckKind, RecordedMove, check};
use crate::arena::{Arena, FolderPermissions, RebuildOptions};
use crate::views::gates::Assessment;
use crate::views::replay::{can_run_again, one_line};

/// `number` is the move's, from 1.
pub fn run(
    results: &Results,
    game: &GameRecord,
    number: usize,
    permissions: FolderPermissions,
    options: RebuildOptions,
    context: &Context,
) -> Result<Assessment> {
    let manifest = &results.manifest;
    let id = text::plain(&game.id);
    let Some(recorded) = RecordedMove::numbered(game, number, manifest.seed.salted(&game.salt)) else {
        let moves = text::count(game.moves.len() + game.failed_moves().count(), "move");
        refuse!("{id} has no move {number}; it has {moves}");
    };
    let mover = recorded.mover();
    let seed = recorded.move_seed();
    if manifest.contestant(mover).is_none() {
        refuse!("move {number} of {id} is by {}, who is withdrawn", text::plain(mover));
    } else if options.replacement.is_none() && !can_run_again(manifest, game, mover) {
        refuse!(
            "move {number} of {id} was made by a person, or by a submission that is superseded; name a bot for it with --with BOT"
        );
    }
    let arena = Arena::from_results_with(results, &[mover], permissions, options, context)?;
    let name = text::slug(arena.contestants[0].name());
    let debug_in = options.debug.then(|| PathBuf::from("results").join(format!("check-{name}")));
    let title = format!("move {number} of {id}");
    let kind = CheckKind::Recorded { recorded, seed: None };
    let mut assessment =
        check(&arena, &title, kind, debug_in.as_deref()).map_err(|error| arena.explain_withheld(error))?;
    if !assessment.passed()
        && let Err(doubt) = arena.refuse_if_withheld("it forfeits.")
    {
        context.warn(doubt.to_string());
    }
    let then = game.moves.get(number - 1).map(|played| played.text.as_str());
    let shown = then.map_or("forfeited".into(), |played| format!("played {}", one_line(played)));
    assessment.body += &format!("\nIn the game, {} {shown}. REFEREE_SEED is {seed}.\n", text::plain(mover));
    assessment.json["recorded_move"] = json!(then);
    assessment.json["move_seed"] = json!(seed.to_string());
    Ok(assessment)
}
