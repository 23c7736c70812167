//! The game that a folder made by `referee new` remembers. It is the only setting that is read from a bot's
//! folder, and a tournament never reads it.

use referee_common::{Result, files, refuse, text};
use referee_games::BuiltinGame;
use referee_toolchain::{BotSource, BotSpec};

/// It is hidden, so it is no part of the submission.
pub const GAME_FILE: &str = ".referee-game";

/// Refuses bots that remember different games.
pub fn remembered_game(bots: &[BotSpec]) -> Result<Option<BuiltinGame>> {
    let mut found: Option<(BuiltinGame, &BotSource)> = None;
    for BotSpec { source, .. } in bots {
        let BotSource::Path(folder) = source else { continue };
        let file = folder.join(GAME_FILE);
        if !file.symlink_metadata().is_ok_and(|about| about.is_file()) {
            continue;
        }
        let name = text::decode(&files::read_at_most(&file, 1, "the name of a game")?);
        match (text::shorten(name.trim(), 40).parse(), found) {
            (Err(why), _) => refuse!("{}: {why}; mend or delete that file, or give --game", file.display()),
            (Ok(game), Some((other, first))) if game != other => {
                refuse!("{first} was made for {other}, and {source} for {game}; choose with --game")
            }
            (Ok(game), _) => found = Some((game, source)),
        }
    }
    Ok(found.map(|(game, _)| game))
}
