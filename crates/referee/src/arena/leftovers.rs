//! Finding the submitted files that are left from the author's last game, such as a counter of moves.
//! Where bots keep their files, such a file would start each game in the middle.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use referee_common::Result;
use referee_engine::{Bot, Runner, TrialLength};
use referee_exec::DataFile;
use referee_record::Seed;

use super::Arena;

/// A counter or a board is no larger. A larger file that does no harm is taken for something that the bot has learned.
const MAX_NOTE_BYTES: u64 = 256;

/// The data files that the bot plays without, and then makes by itself. Of a bot that also plays with them, these
/// are only the small files that it changes.
pub fn find_leftovers(bot: &Bot, arena: &Arena, runner: &mut Runner) -> Result<Vec<String>> {
    let Some(program) = bot.program().filter(|_| bot.files.keep) else { return Ok(Vec::new()) };
    let mut files =
        Vec::from_iter(program.data.iter().filter(|file| file.is_writable && file.source.is_some()));
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let mut play_without = |names: &[String]| {
        let bot = Arc::new(bot.without_data_files(names));
        arena.driver.trial(&[&bot], TrialLength::MovesEach(3), &Seed::of_trials(), runner)
    };
    let with_all = play_without(&[])?;
    let mut written = with_all.written_files.clone();
    if with_all.is_clean() {
        files.retain(|file| is_small(file));
    } else {
        // It may have failed before it wrote anything.
        written.extend(play_without(&names_of(&files))?.written_files);
    }
    files.retain(|file| written.contains(Path::new(&file.name)));
    let (small, large): (Vec<&DataFile>, Vec<&DataFile>) = files.into_iter().partition(|file| is_small(file));

    let mut leftovers: Vec<String> = Vec::new();
    for candidates in [names_of(&small), names_of(&large)] {
        // Two leftovers may only work together, so all are tried at once before each is tried alone.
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
        if !leftovers.is_empty() {
            break;
        }
    }
    Ok(leftovers)
}

fn names_of(files: &[&DataFile]) -> Vec<String> {
    files.iter().filter_map(|file| file.name.to_str()).map(String::from).collect()
}

fn is_small(file: &DataFile) -> bool {
    let has_few_bytes =
        |source: &OsString| fs::metadata(source).is_ok_and(|about| about.len() <= MAX_NOTE_BYTES);
    file.source.as_ref().is_some_and(has_few_bytes)
}

pub fn note_on_leftover(name: &str) -> String {
    format!(
        "{name} is left out of each game: a trial shows that it plays without that file, and makes it by itself"
    )
}
