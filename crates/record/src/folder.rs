//! The files of a results folder, and how to recognise one.

use std::path::Path;

use referee_common::{Result, files};

/// The format of the results folders that this referee writes. It reads the earlier ones too.
pub const FORMAT: u32 = 4;
pub const MANIFEST: &str = "tournament.json";
pub const JOURNAL: &str = "games.jsonl";
pub const STANDINGS_JSON: &str = "standings.json";
pub const STANDINGS_CSV: &str = "standings.csv";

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
pub fn holds_only_results(folder: &Path) -> bool {
    let mut inside = std::fs::read_dir(folder).into_iter().flatten().flatten().peekable();
    let holds_inputs = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        folder.ends_with("results")
            && path.is_dir()
            && (name.starts_with("check-") || name.starts_with("duel-"))
    };
    let is_ours =
        |entry: std::fs::DirEntry| entry.path().join(JOURNAL).is_file() || holds_inputs(&entry.path());
    is_results(folder) || (inside.peek().is_some() && inside.all(is_ours))
}
