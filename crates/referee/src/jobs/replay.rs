//! Finding recorded games, and playing one again.

use referee_common::{Context, Result, refuse, text};
use referee_exec::CallerThread;
use referee_record::{GameRecord, Results, ScheduleKind, journal};

use crate::arena::{Arena, FolderPermissions, RebuildOptions};
use crate::views::replay::outcome;

/// The game that counts under this id, or else the last superseded one.
pub fn find(results: &Results, id: &str) -> Result<Option<GameRecord>> {
    let mut found: Option<GameRecord> = None;
    journal::read(&results.folder, |_, game| {
        if game.id == id && found.as_ref().is_none_or(|found| results.manifest.players(found).is_none()) {
            found = Some(game);
        }
        Ok(())
    })?;
    Ok(found)
}

/// The games of one contestant, or between two, in the schedule's order.
pub fn games_of(results: &Results, names: &[String]) -> Result<Vec<GameRecord>> {
    let manifest = &results.manifest;
    if let Some(unknown) = names.iter().find(|name| manifest.index_of(name).is_none()) {
        let nearest = text::nearest(unknown, manifest.contestants.iter().map(|who| who.name.as_str()))
            .unwrap_or_default();
        let folder = text::shell_word(&results.folder);
        refuse!(
            "{folder} has no game or contestant {unknown:?}; list a contestant's games with `referee replay {folder} {}`",
            text::shell_word(nearest)
        );
    }
    let mut games = Vec::new();
    results.for_each_game(|game| {
        if names.iter().all(|name| game.names().contains(&name.as_str())) {
            games.push(game);
        }
        Ok(())
    })?;
    games.sort_by_cached_key(|game| {
        (game.round, Vec::from_iter(game.key().table.into_iter().map(String::from)), game.leg, game.game)
    });
    Ok(games)
}

pub struct Rerun {
    pub game: GameRecord,
    /// Where it first departs from the record.
    pub difference: Option<String>,
}

/// Plays a game again from the kept submissions.
pub fn rerun(
    results: &Results,
    game: &GameRecord,
    permissions: FolderPermissions,
    context: &Context,
) -> Result<Rerun> {
    if results.manifest.players(game).is_none() {
        refuse!(
            "{} was played by a submission that is superseded or disqualified, and cannot be played again",
            game.id
        );
    } else if matches!(results.manifest.schedule, ScheduleKind::PersonMatch(_)) {
        refuse!("{} was played by a person, and cannot be played again", game.id);
    } else if game.key().table.windows(2).any(|two| two[0] == two[1])
        || game.names().len() != results.manifest.terms.game.players()
    {
        refuse!("{} was not played by one bot in each of the game's seats", game.id);
    }
    let key = results.schedule.seating(game.key());
    let options = RebuildOptions { game: Some(game), ..RebuildOptions::default() };
    let arena = Arena::from_results_with(results, &key.table, permissions, options, context)?;
    // The game may be older than its players' salts, if a submission has come back.
    let salt = game.salt.clone();
    let again = arena.play_game(&results.manifest, key, salt, &mut arena.runner(CallerThread::Other));
    let again = again.map_err(|error| arena.explain_withheld(error))?;
    let difference = first_difference(game, &again);
    if let Some(difference) = &difference {
        arena.refuse_if_withheld(&format!("{} goes differently: {difference}", game.id))?;
    }
    Ok(Rerun { difference, game: again })
}

fn first_difference(game: &GameRecord, again: &GameRecord) -> Option<String> {
    for (index, (then, now)) in game.moves.iter().zip(&again.moves).enumerate() {
        if then.text != now.text {
            return Some(format!("move {} was {:?}, and is now {:?}", index + 1, then.text, now.text));
        }
    }
    let (then, now) = (outcome(game), outcome(again));
    (then != now || game.moves.len() != again.moves.len())
        .then(|| format!("the result was \"{then}\", and is now \"{now}\""))
}
