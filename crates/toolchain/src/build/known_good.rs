//! Each language's known-good program. Where it fails as a submission did, the fault is the machine's.

use referee_common::Result;
use referee_exec::Program;
use referee_record::{Language, Role};

use super::compile::Reuse;
use super::from_source::Sources;
use super::{Build, BuildError, Builder};
use crate::languages::CARGO;
use crate::submission::Submission;

impl Builder<'_> {
    /// The program to run when a bot of this language fails. `None` if the language has none that builds.
    pub(super) fn known_good_program(&self, language: &Language, role: Role) -> Result<Option<Program>> {
        let key = (language.name.clone(), role);
        let built = || self.known_good.lock().expect("no holder panics");
        if let Some(program) = built().get(&key) {
            return Ok(Some(program.clone()));
        }
        let program = self.build_known_good(language, role, Reuse::IfIntact)?.and_then(Result::ok);
        built().extend(program.clone().map(|program| (key, program)));
        Ok(program)
    }

    /// Builds it now, whatever the cache holds. Gives the compiler's error if that fails.
    pub(super) fn try_known_good(&self, language: &Language, role: Role) -> Result<Option<String>> {
        // All such tries build in one folder, so the next must not clear it before this one's program is looked at.
        let _one_at_a_time = self.cache.lock("trials", &blake3::hash(language.name.as_bytes()).to_hex())?;
        Ok(self.build_known_good(language, role, Reuse::Never)?.and_then(Result::err))
    }

    /// The program, or why it does not build. `None` if the language has no known-good source.
    fn build_known_good(
        &self,
        language: &Language,
        role: Role,
        reuse: Reuse,
    ) -> Result<Option<Result<Program, String>>> {
        let is_cargo = language.name == CARGO;
        let own = self.languages.row(language.family()).unwrap_or(language);
        if own.known_good.is_empty() {
            return Ok(None);
        }
        let main = if is_cargo { "src/main.rs".into() } else { format!("game.{}", language.extensions[0]) };
        let source = format!("{}\n", own.known_good);
        let mut texts = vec![(main.as_str(), source.as_str())];
        texts.extend(is_cargo.then_some(("Cargo.toml", "[package]\nname = 'bot'\nversion = '0.1.0'\n")));
        let submission = Submission::of_texts(&texts, role, self.cache)?;
        let sources = Sources {
            submission: &submission,
            project: &self.project(&submission)?,
            main: main.as_ref(),
            rows: &[language],
            is_known_good: true,
        };
        match self.compile(sources, reuse, &mut Build::new(&submission)) {
            Ok(program) => Ok(Some(Ok(program))),
            Err(
                BuildError::Forfeit(why)
                | BuildError::Missing(why)
                | BuildError::Unproven { forfeit: why, .. },
            ) => Ok(Some(Err(why))),
            Err(BuildError::Failed(error)) => Err(error),
        }
    }
}
