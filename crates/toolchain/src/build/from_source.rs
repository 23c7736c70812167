//! The program of a submission that is source code.

use std::path::{Path, PathBuf};

use referee_common::text;
use referee_exec::{Program, ProgramKind};
use referee_record::ProtocolKind;

use super::compile::{Candidate, Compilation};
use super::{Build, BuildError, Builder, botzone};
use crate::languages::Placeholders;
use crate::submission::Submission;

impl Builder<'_> {
    pub(super) fn source(
        &self,
        submission: &Submission,
        folder: &Path,
        files: &[PathBuf],
        main: &Path,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let rows = self.languages.for_file(main);
        (build.language, build.source) = (rows[0].family().into(), text::file_name(main));
        build.grants.extend(self.executor.readable(ProgramKind::Compiler, Vec::new()));
        let passed_over = |file: &&PathBuf| {
            let named_main = file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
            named_main && *file != main && file.parent() == main.parent() && self.languages.knows(file)
        };
        if let Some(other) = files.iter().find(passed_over) {
            build.notes.push(format!(
                "{} is the program, not {}: the name game comes first",
                build.source,
                text::file_name(other)
            ));
        }
        let mut candidates = Vec::new();
        for language in rows {
            let compiler = language
                .build
                .first()
                .map(|command| self.tool(command, &language.package, build))
                .transpose()?;
            build.grants.extend(language.read.iter().cloned());
            candidates.push(Candidate { language, compiler });
        }
        let libraries = match build.language.as_str() {
            "c" | "cpp" => botzone::BotzoneLibraries::needed(
                folder,
                files,
                self.terms.protocol() == ProtocolKind::Botzone,
            )
            .map_err(BuildError::Missing)?,
            _ => botzone::BotzoneLibraries::default(),
        };
        let compilation = Compilation {
            builder: self,
            hash: &submission.hash,
            folder,
            files,
            main,
            candidates: &candidates,
            botzone: libraries,
        };
        let (compiled, work) = compilation.run()?;
        build.log = compiled.log;
        if let Some(why) = compiled.failure {
            let advice = match files {
                _ if files.contains(&"Cargo.toml".into()) => {
                    " (a Cargo project is entered as its built executable)"
                }
                [_] if why.contains("No such file") => {
                    " (only this one file was handed in; enter a folder to bring more)"
                }
                _ => "",
            };
            return Err(BuildError::Forfeit(why + advice));
        } else if compiled.cleaned {
            build.notes.push(
                "built from a cleaned copy: as given, its encoding or its spaces did not compile".into(),
            );
        }

        let language = candidates[compiled.candidate].language;
        build.language = language.family().into();
        let memory = self.terms.limits_for(submission.role, &build.language).memory_mib;
        let values = Placeholders::default()
            .with("source", work.join("src").join(main.with_file_name(&compiled.source)))
            .with("out", work.join("out"))
            .with("main", compiled.main_class)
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
