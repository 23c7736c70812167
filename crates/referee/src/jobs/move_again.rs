//! `replay --move`: one move of a results folder, run again under the folder's rules.

use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_record::{GameRecord, Manifest, Results};

use super::check::{Check, CheckKind, RecordedMove, check};
use crate::arena::{Arena, FolderPermissions, RebuildOptions};
use crate::gates::all_passed;

pub struct MoveAgain<'a> {
    pub game: &'a GameRecord,
    /// The move's, from 1.
    pub number: usize,
    pub mover: &'a str,
    /// Its `REFEREE_SEED`.
    pub seed: u64,
    pub check: Check,
}

/// Whether the folder has the program that played under this name.
pub fn can_run_again(manifest: &Manifest, game: &GameRecord, name: &str) -> bool {
    let version =
        game.names().iter().position(|&seated| seated == name).and_then(|seat| game.versions.get(seat));
    manifest.contestant(name).is_some_and(|who| Some(&who.version) == version && !who.hash.is_empty())
}

/// `number` is the move's, from 1.
pub fn run<'a>(
    results: &Results,
    game: &'a GameRecord,
    number: usize,
    permissions: FolderPermissions,
    options: RebuildOptions,
    context: &Context,
) -> Result<MoveAgain<'a>> {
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
    let kind = CheckKind::Recorded { recorded, seed: None };
    let check = check(&arena, kind, debug_in.as_deref()).map_err(|error| arena.explain_withheld(error))?;
    if !all_passed(&check.gates)
        && let Err(doubt) = arena.refuse_if_withheld("it forfeits.")
    {
        context.warn(doubt.to_string());
    }
    Ok(MoveAgain { game, number, mover, seed, check })
}
