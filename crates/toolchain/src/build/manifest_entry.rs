//! What a manifest records of a build.

use referee_record::{Contestant, Recipe};
use serde_json::json;

use super::Build;
use crate::languages::Languages;
use crate::submission::Submission;

impl Build {
    /// Its entry in a manifest. `rejudged` is how often `--rejudge` was given for it.
    pub fn contestant(&self, languages: &Languages, rejudged: usize) -> Contestant {
        let Submission { name, id, hash, recipe, io, settings, form, data, is_house, disqualified, .. } =
            self.submission.clone();
        let changed_row = languages.changes().into_iter().find(|row| row.family() == self.language);
        let commands = changed_row.map(|row| (row.build, row.run, row.env));
        let words = match &recipe {
            Recipe::Builtin { name } => vec![name.clone()],
            Recipe::Command { words, .. } => words.clone(),
            Recipe::Files if !self.is_main_by_name => vec![self.source.clone()],
            Recipe::Files | Recipe::Unusable { .. } => Vec::new(),
        };
        // Released results hold versions of exactly this form. Another would have all their games played again.
        let simple = if form.is_of_format_1() { json!(form.simple) } else { json!(form) };
        let mut identity = json!([hash, words, io, simple, commands, self.program.is_err(), rejudged]);
        if !settings.is_empty() {
            identity = json!([identity, settings]);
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
            form,
            data,
            house: is_house,
            disqualified,
            start: None,
            salt: String::new(),
            fingerprints: self.fingerprints.clone(),
            hashed_name: false,
        }
    }
}
