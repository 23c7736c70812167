//! What a manifest records of a build.

use referee_record::{Contestant, Recipe};
use serde_json::json;

use super::Build;
use crate::languages::Languages;
use crate::submission::Submission;

impl Build {
    /// Its entry in a manifest. `rejudged` is how often `--rejudge` was given for it.
    pub fn contestant(&self, languages: &Languages, rejudged: usize) -> Contestant {
        let Submission { name, id, hash, recipe, io, settings, profile, is_house, disqualified, .. } =
            self.submission.clone();
        let changed_row = languages.changes().into_iter().find(|row| row.family() == self.language);
        let commands = changed_row.map(|row| (row.build, row.run, row.env));
        let words = match &recipe {
            Recipe::Builtin { name } => vec![name.clone()],
            Recipe::Command { words, .. } => words.clone(),
            Recipe::Files if !self.is_main_by_name => vec![self.source.clone()],
            Recipe::Files | Recipe::Unusable { .. } => Vec::new(),
        };
        // A change to this list would give every contestant a new version, and have all their games played again.
        let mut identity =
            json!([hash, words, io, profile.in_version(), commands, self.program.is_err(), rejudged]);
        if !settings.is_empty() {
            identity = json!([identity, settings]);
        }
        if !self.submission.leftovers.is_empty() {
            identity = json!([identity, self.submission.leftovers]);
        }
        if let Some(framed) = self.submission.framed() {
            identity = json!([identity, framed.framework.terms, framed.hash]);
        }
        Contestant {
            name,
            id,
            download_name: self.submission.download_name.clone(),
            submitters: self.submission.submitters.clone(),
            hash,
            version: blake3::hash(identity.to_string().as_bytes()).to_hex()[..12].into(),
            language: self.language.clone(),
            source: self.source.clone(),
            failure: self.failure().map(String::from),
            notes: self.notes.clone(),
            recipe,
            io,
            settings,
            raised_memory_mib: self.raised_memory_mib,
            profile,
            leftovers: self.submission.leftovers.clone(),
            uses_framework: self.submission.framed.is_some(),
            trial_hash: None,
            house: is_house,
            disqualified,
            start: None,
            salt: String::new(),
            fingerprints: self.fingerprints.clone(),
            hashed_name: false,
            stated: Default::default(),
        }
    }
}
