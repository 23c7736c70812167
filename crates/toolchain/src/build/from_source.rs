//! The program of a submission that is source code.

use std::path::{Path, PathBuf};

use referee_common::text;
use referee_exec::{Program, ProgramKind};
use referee_record::{Language, ProtocolKind};

use super::botzone::{self, BotzoneLibraries};
use super::compile::{Candidate, Compilation, Compiled, Reuse};
use super::{Build, BuildError, Builder};
use crate::languages::Placeholders;
use crate::submission::Submission;

/// A submission's sources, and the languages to try for them, in order.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub submission: &'a Submission,
    /// These are relative to the submission's folder.
    pub files: &'a [PathBuf],
    pub main: &'a Path,
    pub rows: &'a [&'a Language],
    /// The runtime is told of this much memory, if the limit is lower.
    pub least_memory_mib: u64,
}

impl Builder<'_> {
    /// A source is blamed only if it fails twice, and the machine builds a known-good program in between.
    pub(super) fn source(
        &self,
        submission: &Submission,
        files: &[PathBuf],
        main: &Path,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let rows = self.languages.for_file(main);
        (build.language, build.source) = (rows[0].family().into(), text::file_name(main));
        build.notes.extend(self.note_on_other_main(files, main));
        let sources = Sources { submission, files, main, rows: &rows, least_memory_mib: 0 };
        let is_afresh = self.afresh.contains(&submission.hash);
        let program =
            match self.compile(sources, if is_afresh { Reuse::Replace } else { Reuse::IfIntact }, build) {
                Err(BuildError::Forfeit(why)) => self.compile_again(sources, &why, build)?,
                outcome => outcome?,
            };
        let main_row = rows.iter().find(|row| row.name == build.language).unwrap_or(&rows[0]);
        build.known_good = self.known_good_program(main_row, submission.role)?;
        Ok(program)
    }

    /// After a failure with `first_error`: tries the known-good program, then the source once more.
    fn compile_again(
        &self,
        sources: Sources,
        first_error: &str,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        if let Some(missing) = botzone::missing_library(first_error) {
            return Err(BuildError::Missing(missing));
        }
        let language = sources.rows[0];
        let known_good_error = self.try_known_good(language, sources.submission.role)?;
        let forfeit = match self.compile(sources, Reuse::IfIntact, build) {
            Err(BuildError::Forfeit(why)) => with_advice(why, sources.files),
            outcome => return outcome,
        };
        let (Some(why), name) = (known_good_error, &language.name) else {
            return Err(BuildError::Forfeit(forfeit));
        };
        if self.languages.is_changed(language) {
            let known_good_failure = format!(
                "nothing builds under [languages.{name}], not even its known-good program: {why}; \
                 mend the row, or give it a `known_good` that suits it"
            );
            return Err(BuildError::Unproven { forfeit, known_good_failure });
        }
        Err(BuildError::Missing(format!(
            "a known-good {name} program fails too, so the fault is not theirs: {why}; try `referee doctor`"
        )))
    }

    fn note_on_other_main(&self, files: &[PathBuf], main: &Path) -> Option<String> {
        let other = files.iter().find(|&file| {
            let named_main = file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
            named_main && file != main && file.parent() == main.parent() && self.languages.knows(file)
        })?;
        let (main, other) = (text::file_name(main), text::file_name(other));
        Some(format!("{main} is the program, not {other}: the name game comes first"))
    }

    /// Compiles once, with every fallback. The compiler's refusal is a [`BuildError::Forfeit`].
    pub(super) fn compile(
        &self,
        sources: Sources,
        reuse: Reuse,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let Sources { submission, files, main, rows, .. } = sources;
        let folder = submission.folder().unwrap_or(Path::new(""));
        build.grants.extend(self.executor.readable(ProgramKind::Compiler, Vec::new()));
        let mut candidates = Vec::new();
        for &language in rows {
            let compiler = language
                .build
                .first()
                .map(|command| self.tool(command, &language.package, build))
                .transpose()?;
            build.grants.extend(language.read.iter().cloned());
            candidates.push(Candidate { language, compiler });
        }
        let botzone = match rows[0].family() {
            "c" | "cpp" => {
                BotzoneLibraries::needed(folder, files, self.terms.protocol() == ProtocolKind::Botzone)
            }
            _ => BotzoneLibraries::default(),
        };
        let compilation =
            Compilation { builder: self, submission, folder, files, main, candidates: &candidates, botzone };
        let (compiled, cached) = compilation.run(reuse)?;
        build.log = compiled.log.clone();
        let Some(cached) = cached else {
            return Err(BuildError::Forfeit(compiled.failure.unwrap_or_default()));
        };
        if compiled.cleaned {
            build.notes.push(
                "built from a cleaned copy: as given, its encoding or its spaces did not compile".into(),
            );
        }
        build.stamps.add(cached.stamps);
        self.program(sources, &compiled, cached.path.join("work"), build)
    }

    /// Fills in the `run` command of the language that built it. `work` holds `src` and `out`.
    fn program(
        &self,
        sources: Sources,
        compiled: &Compiled,
        work: PathBuf,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let language = sources.rows[compiled.candidate];
        build.language = language.family().into();
        let memory = self.terms.limits_for(sources.submission.role, &build.language).memory_mib;
        let memory = memory.max(sources.least_memory_mib);
        let values = Placeholders::default()
            .with("source", work.join("src").join(sources.main.with_file_name(&compiled.source)))
            .with("out", work.join("out"))
            .with("main", &compiled.main_class)
            .with("memory", memory.to_string())
            .with("stack", memory.min(1024).to_string())
            .with("spare", memory.saturating_sub(64).max(memory / 4).max(8).to_string())
            .with("heap", (memory * 3 / 4).max(1).to_string());
        let mut argv = values.expand(&language.run);
        let mut program = Program::default();
        if !language.run[0].starts_with('{') {
            program = self.start(&language.run[0], &language.package, build)?;
            argv.splice(..1, program.argv);
        } else if !Path::new(&argv[0]).is_file() {
            return Err(BuildError::Forfeit("it compiled, but not to a program".into()));
        }
        program.env.extend(values.expand(&language.env));
        program.read.extend(language.read.iter().cloned().chain([work]));
        Ok(Program { argv, ..program })
    }
}

fn with_advice(error: String, files: &[PathBuf]) -> String {
    let advice = match files {
        _ if files.contains(&"Cargo.toml".into()) => " (a Cargo project is entered as its built executable)",
        [_] if error.contains("No such file") => {
            " (only this one file was handed in; enter a folder to bring more)"
        }
        _ => "",
    };
    error + advice
}
