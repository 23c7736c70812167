//! Checking a results folder against the rules. No bot is run.

mod games;
mod measurements;
mod schedule;
mod standings;

use std::path::Path;

use referee_common::{Context, Result, text};
use referee_record::{Manifest, Results};
use referee_toolchain::kept::{self, KeptOwner};
use serde::Serialize;

use crate::arena::{Arena, FolderPermissions};

const MOST_NAMED: usize = 1000;

#[derive(Default, Serialize)]
pub struct Verification {
    pub passed: bool,
    pub games: u64,
    /// How many problems there are; only the first thousand are named.
    pub problem_count: u64,
    pub problems: Vec<String>,
    /// In a folder of an earlier release: the first thousand results that a mended rule changes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<String>,
}

impl Verification {
    fn add(&mut self, problem: String) {
        self.problem_count += 1;
        if self.problems.len() < MOST_NAMED {
            self.problems.push(text::plain(&problem));
        }
    }

    fn add_difference(&mut self, difference: String) {
        if self.differences.len() < MOST_NAMED {
            self.differences.push(text::plain(&difference));
        }
    }
}

pub fn verify(folder: &Path, permissions: FolderPermissions, context: &Context) -> Result<Verification> {
    let mut verification = Verification::default();
    let unread = Results::without_games(folder, Manifest::read(folder)?);
    let arena = Arena::from_results(&unread, &[], permissions, context)?;
    let results = &games::verify(&unread, &arena, &mut verification)?;
    schedule::verify(results, &mut verification);
    standings::verify(results, &mut verification);
    let framework = results.manifest.framework.iter().map(KeptOwner::from);
    for owner in results.manifest.contestants.iter().map(KeptOwner::from).chain(framework) {
        if let Err(error) = kept::verify(owner, &results.folder) {
            verification.add(error.to_string());
        }
    }
    Ok(Verification { passed: verification.problem_count == 0, ..verification })
}
