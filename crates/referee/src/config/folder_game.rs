//! The game that a folder made by `referee new` remembers. It is the only setting that is read from a bot's
//! folder, and a tournament never reads it.

use referee_common::{Context, Result, files, refuse, text};
use referee_toolchain::{BotSource, BotSpec};

use super::named_game::NamedGame;

/// It is hidden, so it is no part of the submission.
pub const GAME_FILE: &str = ".referee-game";

/// Refuses bots that remember different games.
pub fn remembered_game(bots: &[BotSpec], context: &Context) -> Result<Option<NamedGame>> {
    let mut found: Option<(NamedGame, &BotSource)> = None;
    for BotSpec { source, .. } in bots {
        let name = match source {
            BotSource::Path(folder)
                if folder.join(GAME_FILE).symlink_metadata().is_ok_and(|it| it.is_file()) =>
            {
                Some(text::decode(&files::read_at_most(&folder.join(GAME_FILE), 1, "the name of a game")?))
            }
            BotSource::Git(commit) => commit.line_of(GAME_FILE, &context.cancel),
            _ => None,
        };
        let Some(name) = name else { continue };
        match (text::shorten(name.trim(), 500).parse(), &found) {
            (Err(why), _) => refuse!("{source}/{GAME_FILE}: {why}; fix or delete that file, or give --game"),
            (Ok(game), Some((other, first))) if game != *other => {
                refuse!("{first} was made for {other}, and {source} for {game}; choose with --game")
            }
            (Ok(game), _) => found = Some((game, source)),
        }
    }
    Ok(found.map(|(game, _)| game))
}
