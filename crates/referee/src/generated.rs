//! For the tests of files that are written from the code.

use std::path::Path;

/// `path` starts at this crate. With `REFEREE_UPDATE` set, the file is written first.
#[track_caller]
pub fn assert_current(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("REFEREE_UPDATE").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let found = std::fs::read_to_string(&file).unwrap_or_default();
    assert!(
        found.lines().eq(expected.lines()),
        "{path} is out of date; run `REFEREE_UPDATE=1 cargo test --lib`"
    );
}

/// Plain text for a cell of a Markdown table.
pub fn table_cell(text: &str) -> String {
    let escaped =
        |character: char| if "|<*".contains(character) { format!("\\{character}") } else { character.into() };
    text.chars().map(escaped).collect()
}
