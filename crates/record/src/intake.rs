//! How a tournament's submissions were taken in and built, as far as the manifest records it.

use referee_common::LocalEncoding;
use serde::{Deserialize, Serialize};

/// How the entries of a contest are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum LayoutKind {
    /// Each entry is one contestant, of its own name
    #[default]
    Plain,
    /// Ada Ash_1201_assignsubmission_file_
    Moodle,
    /// ashada_101_9001_game.cpp
    Canvas,
    /// Bot_aash_attempt_2026-03-01-10-11-12_game.c
    Blackboard,
    /// submission_9001, beside submission_metadata.yml
    Gradescope,
    /// ada@example.org_2_handin.py
    Autolab,
    /// 123456-7654321 - Ada Ash - Mar 1, 2026 926 PM
    Brightspace,
    /// bots-adaash, in the folder bots-submissions
    GithubClassroom,
    /// The tournament file gives a regular expression.
    #[value(skip)]
    Pattern,
}

impl std::fmt::Display for LayoutKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// What a build depends on besides its files, its language's row and its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BuildSettings {
    /// Whether a source that fails as given gets no second try.
    pub strict: bool,
    /// Whether a Cargo project may use the crates that the user has downloaded.
    pub cargo_cache: bool,
    pub encoding: LocalEncoding,
}
