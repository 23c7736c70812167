//! The files of a results folder, and how to recognise one.

use std::io::Read;
use std::path::Path;

use referee_common::{Result, files};

/// The format of the results folders that this referee writes. It reads the earlier ones too.
pub const FORMAT: u32 = 4;
pub const MANIFEST: &str = "tournament.json";
pub const JOURNAL: &str = "games.jsonl";
pub const STANDINGS_JSON: &str = "standings.json";
pub const STANDINGS_CSV: &str = "standings.csv";
/// These two make the folder of `referee tune`.
pub const TUNING: &str = "tuning.json";
pub const TUNING_STEPS: &str = "tuning-steps.jsonl";

/// Its presence says that contestants may have seen replays.
const SHOWN: &str = "replays-shown.txt";

pub fn mark_as_shown(folder: &Path) -> Result<()> {
    if has_been_shown(folder) {
        return Ok(());
    }
    files::replace(
        &folder.join(SHOWN),
        "Contestants may have seen replays, so a new or changed submission gets fresh seeds.\n",
    )
}

pub fn has_been_shown(folder: &Path) -> bool {
    folder.join(SHOWN).exists()
}

pub fn is_results(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file() && folder.join(JOURNAL).is_file()
}

/// Whether this is a results folder, or holds nothing but those and the inputs that `check` and `duel` save.
/// A submission may have files of the same names, so the names alone do not decide.
pub fn holds_only_results(folder: &Path) -> bool {
    let mut inside = std::fs::read_dir(folder).into_iter().flatten().flatten().peekable();
    let holds_inputs = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        folder.ends_with("results")
            && path.is_dir()
            && (name.starts_with("check-") || name.starts_with("duel-"))
    };
    let is_ours = |path: &Path| is_written_by_referee(path) || is_just_begun(path) || holds_inputs(path);
    is_written_by_referee(folder) || (inside.peek().is_some() && inside.all(|entry| is_ours(&entry.path())))
}

/// A manifest names the referee's version near its start.
fn is_written_by_referee(folder: &Path) -> bool {
    let mut start = Vec::new();
    let is_tuning = folder.join(TUNING_STEPS).is_file();
    (is_results(folder) || is_tuning)
        && std::fs::File::open(folder.join(if is_tuning { TUNING } else { MANIFEST }))
            .and_then(|file| file.take(1 << 16).read_to_end(&mut start))
            .is_ok()
        && [r#""format":"#, r#""referee":"#, r#""rules":"#]
            .iter()
            .all(|key| String::from_utf8_lossy(&start).contains(key))
}

/// A run creates its journal first. It is empty until the manifest has been written.
fn is_just_begun(folder: &Path) -> bool {
    let is_leftover =
        |name: std::ffi::OsString| name == JOURNAL || name == *format!("{MANIFEST}{}", files::PARTIAL);
    folder.join(JOURNAL).metadata().is_ok_and(|journal| journal.len() == 0)
        && std::fs::read_dir(folder)
            .is_ok_and(|inside| inside.flatten().all(|entry| is_leftover(entry.file_name())))
}
