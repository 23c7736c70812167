//! What `run`, `check` and `duel` share besides the flags of `Config`.

use std::path::Path;

use clap::value_parser;
use referee_common::text;

use crate::config::{DEFAULT_GAME, GameFlags, Settings};

#[derive(clap::Args)]
pub struct CommonFlags {
    /// How many games are played at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl CommonFlags {
    pub fn jobs(&self) -> Option<usize> {
        self.jobs.map(usize::from)
    }
}

/// The words with which `check` runs a bot as this command does, quoted for a shell. `settings` are those in force.
pub fn words_for_check(
    flags: &GameFlags,
    left_out: &[&str],
    settings: &Settings,
    file: Option<&Path>,
) -> Vec<String> {
    let mut words = Vec::from_iter(file.map(|path| format!("--config {}", super::path_word(path))));
    let remembered = settings
        .config
        .game
        .as_ref()
        .filter(|&game| *game != DEFAULT_GAME && file.is_none() && !flags.has("game"));
    words.extend(remembered.map(|game| format!("--game {}", text::shell_word(game.to_string()))));
    words.extend(flags.shell_words(left_out));
    words
}
