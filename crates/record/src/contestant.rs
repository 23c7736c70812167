//! A contestant or a judge, as the manifest records it.

use std::path::{Path, PathBuf};

use referee_common::{files, text};
use serde::{Deserialize, Serialize};

use crate::bot_settings::BotSettings;
use crate::is_default;
use crate::launch_profile::LaunchProfile;
use crate::limits::MoveLimits;
use crate::protocol::IoMode;
use crate::stated::StatedEntry;
use crate::terms::{Role, Terms};

#[derive(Clone, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    /// Who it is on the platform that the contest was downloaded from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// Its name in the download, if it has another here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub download_name: Option<String>,
    /// The students who handed it in, if the download lists them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub submitters: Vec<Member>,
    /// The hash of the submission's files.
    pub hash: String,
    /// Hash of the files, build settings, own settings and rejudge count.
    pub version: String,
    pub language: String,
    pub source: String,
    /// Why it does not build.
    pub failure: Option<String>,
    pub notes: Vec<String>,
    pub recipe: Recipe,
    /// Whether the manifest's framework is laid over its files.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses_framework: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub io: Option<IoMode>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: BotSettings,
    /// Its memory limit, if that was raised to leave room beside its runtime.
    #[serde(default, skip_serializing_if = "is_default")]
    pub raised_memory_mib: Option<u64>,
    #[serde(flatten)]
    pub profile: LaunchProfile,
    /// The submitted files that it makes by itself, and so does not get at the start of a game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leftovers: Vec<String>,
    /// If a trial found a profile in which it plays: a hash of all that the trial depended on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trial_hash: Option<String>,
    /// For a Python program: how the last run started it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<PythonStart>,
    /// A house bot plays, but has no place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house: bool,
    /// Why none of its games count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disqualified: Option<String>,
    /// Gives its games fresh seeds, if it was handed in after replays could be seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub salt: String,
    /// For an entry of the contest: a hash of its files' contents, and one of what was built from them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fingerprints: Vec<String>,
    /// Whether the names of its files in the results folder end in a hash. See [`Manifest::with_portable_names`](crate::Manifest::with_portable_names).
    #[serde(default, skip_serializing_if = "is_default")]
    pub hashed_name: bool,
    /// Empty, unless its folder was migrated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stated: StatedEntry,
}

/// One of the students whose work a submission is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub email: Option<String>,
}

impl Member {
    /// Their name, id and email address, as far as those are known.
    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        [Some(&self.name), self.id.as_ref(), self.email.as_ref()].into_iter().flatten().map(String::as_str)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PythonStart {
    /// Each move is a fork of one interpreter.
    Warm,
    Cold,
}

/// How a submission becomes a program. With the kept files, it is enough to build it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Recipe {
    Builtin {
        name: String,
    },
    /// The files hold a source or an executable.
    Files,
    /// In `words`, `{bot}` stands for the folder of the files. The paths in `read` are read in place.
    Command {
        words: Vec<String>,
        read: Vec<PathBuf>,
    },
    /// Nothing could be taken in, for this reason.
    Unusable {
        reason: String,
    },
}

impl Recipe {
    /// Whether it is `builtin:random`.
    pub fn is_random(&self) -> bool {
        matches!(self, Recipe::Builtin { name } if name == "random")
    }
}

/// An entry of the contest folder that is not a contestant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skipped {
    pub name: String,
    pub reason: String,
    /// Whether it looks like somebody's attempt to enter.
    pub warning: bool,
}

impl Contestant {
    /// The name of the person in a match of `referee play`.
    pub const PERSON: &str = "you";

    pub fn person() -> Contestant {
        Contestant {
            name: Contestant::PERSON.into(),
            id: None,
            download_name: None,
            submitters: Vec::new(),
            hash: String::new(),
            version: "person".into(),
            language: String::new(),
            source: "a person".into(),
            failure: None,
            notes: Vec::new(),
            recipe: Recipe::Unusable { reason: "it is a person".into() },
            io: None,
            settings: BotSettings::default(),
            raised_memory_mib: None,
            profile: LaunchProfile::default(),
            leftovers: Vec::new(),
            uses_framework: false,
            trial_hash: None,
            start: None,
            house: false,
            disqualified: None,
            salt: String::new(),
            fingerprints: Vec::new(),
            hashed_name: false,
            stated: StatedEntry::default(),
        }
    }

    /// The limits of a contestant's moves.
    pub fn limits(&self, terms: &Terms) -> MoveLimits {
        let limits = self.settings.limits(terms.limits_for(Role::Contestant, &self.language));
        MoveLimits { memory_mib: self.raised_memory_mib.unwrap_or(limits.memory_mib), ..limits }
    }

    fn file_stem(&self) -> String {
        if self.hashed_name { text::hashed_slug(&self.name) } else { text::slug(&self.name) }
    }

    /// Where a results folder keeps its files.
    pub fn kept_in(&self, results: &Path) -> PathBuf {
        results.join("submissions").join(self.file_stem()).join(text::slug(self.hash.get(..12).unwrap_or("")))
    }

    /// Where a results folder keeps its compiler's log.
    pub fn log_in(&self, results: &Path) -> PathBuf {
        results.join("builds").join(self.file_stem() + ".log")
    }

    /// The compiler's log that a results folder keeps. A link that leads out of the folder is not followed.
    pub fn read_log(&self, results: &Path) -> Option<String> {
        let path = Some(self.log_in(results)).filter(|path| files::is_inside(results, path))?;
        std::fs::read_to_string(path).ok()
    }
}
