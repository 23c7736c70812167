//! Finding the submitted files that are left from the author's last game, such as a counter of moves.
//! Where bots keep their files, such a file would start each game in the middle.

use std::path::Path;
use std::sync::Arc;

use referee_common::Result;
use referee_engine::{Bot, Runner, TrialLength};
use referee_record::Seed;

use super::Arena;

/// The data files that the bot plays without, and then makes by itself.
pub fn find_leftovers(bot: &Bot, arena: &Arena, runner: &mut Runner) -> Result<Vec<String>> {
    let Some(program) = bot.program().filter(|_| bot.files.keep) else { return Ok(Vec::new()) };
    let small_files = program.data.iter().filter(|file| file.is_writable && file.source.is_some());
    let mut candidates = Vec::from_iter(small_files.filter_map(|file| file.name.to_str()).map(String::from));
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let mut play_without = |names: &[String]| {
        let bot = Arc::new(bot.without_data_files(names));
        arena.driver.trial(&[&bot], TrialLength::MovesEach(3), &Seed::of_trials(), runner)
    };
    // A bot may fail with a leftover, or without its true data, before it writes anything.
    let mut written = play_without(&[])?.written_files;
    written.extend(play_without(&candidates)?.written_files);
    candidates.retain(|name| written.contains(Path::new(name)));

    // Two leftovers may only work together, so all are tried at once before each is tried alone.
    let mut leftovers: Vec<String> = Vec::new();
    for group in [&candidates[..]].into_iter().chain(candidates.chunks(1)) {
        if group.iter().all(|name| leftovers.contains(name)) {
            continue;
        }
        let names = [&leftovers, group].concat();
        let game = play_without(&names)?;
        if game.is_clean() && names.iter().all(|name| game.written_files.contains(Path::new(name))) {
            leftovers = names;
        }
    }
    Ok(leftovers)
}

pub fn note_on_leftover(name: &str) -> String {
    format!(
        "{name} is left out of each game: a trial shows that it plays without that file, and makes it by itself"
    )
}
