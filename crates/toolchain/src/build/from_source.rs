//! The program of a submission that is source code.

use std::path::{Path, PathBuf};

use referee_common::System;
use referee_exec::{KNOWN_GOOD_MEMORY_MIB, Program, ProgramKind};
use referee_record::{Language, LikelyCause, Role, Symptom};

use super::botzone::{self, BotzoneLibraries};
use super::compile::{Candidate, Compilation, Compiled, Reuse};
use super::run_command::BuiltFiles;
use super::{Build, BuildError, Builder, cargo, debug, includes, python_imports};
use crate::languages::{CARGO, second_tries};
use crate::project::{Project, USE_INT_MAIN};
use crate::submission::{Arrival, Submission};
use crate::tool::ToolError;

/// A submission's sources, and the languages to try for them, in order.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub submission: &'a Submission,
    pub project: &'a Project<'a>,
    pub main: &'a Path,
    pub rows: &'a [&'a Language],
    /// A known-good program is told of a roomy memory limit, whatever the tournament's is.
    pub is_known_good: bool,
}

impl Builder<'_> {
    /// A source is blamed only if it fails twice, and the machine builds a known-good program in between.
    pub(super) fn source(
        &self,
        submission: &Submission,
        project: &Project,
        main: &Path,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let rows = self.rows_for(project, main);
        build.language = rows[0].family().into();
        let sources = Sources { submission, project, main, rows: &rows, is_known_good: false };
        if self.debug && submission.role == Role::Contestant && debug::can_debug(&build.language) {
            return self.compile_to_debug(sources, build);
        }
        let ignores_cache = self.ignore_cache.iter().any(|hash| hash == submission.built_hash());
        let program = match self.compile(
            sources,
            if ignores_cache { Reuse::Replace } else { Reuse::IfIntact },
            build,
        ) {
            Err(BuildError::Forfeit(why)) => self.compile_again(sources, &why, build)?,
            outcome => outcome?,
        };
        let main_row = self.languages.row(&build.language).unwrap_or(rows[0]);
        build.known_good = self.known_good_program(main_row, submission.role)?;
        Ok(program)
    }

    /// Builds with as many sanitizers as the machine has.
    fn compile_to_debug(&self, sources: Sources, build: &mut Build) -> Result<Program, BuildError> {
        let mut choices = debug::SANITIZERS.into_iter();
        loop {
            let sanitizers = choices.next().unwrap_or_default();
            let rows = Vec::from_iter(sources.rows.iter().map(|row| debug::row(row, sanitizers)));
            match self.compile(Sources { rows: &Vec::from_iter(&rows), ..sources }, Reuse::IfIntact, build) {
                Err(BuildError::Forfeit(_))
                    if !sanitizers.is_empty() && debug::lacks_a_sanitizer(&build.log) => {}
                outcome => {
                    return outcome.inspect(|_| build.notes.push(debug::note(&build.language, sanitizers)));
                }
            }
        }
    }

    /// The rows for the source's extension, with Cargo's for a Cargo target, and then those of its second tries.
    fn rows_for(&self, project: &Project, main: &Path) -> Vec<&Language> {
        let mut rows = self.languages.commands_for(main);
        if rows[0].family() == "rust" && project.cargo_target(main).is_some() {
            // The organizer's own command comes first.
            let position = if self.languages.is_changed(rows[0]) { rows.len() } else { 0 };
            rows.splice(position..position, self.languages.row(CARGO));
        }
        for second_try in second_tries::of(rows[0]) {
            let row = second_try.language.as_ref().and_then(|name| self.languages.row(name));
            rows.extend(row.filter(|row| !rows.contains(row) && self.is_installed(row)));
        }
        rows.truncate(if self.settings.strict { 1 } else { usize::MAX });
        rows
    }

    fn is_installed(&self, row: &Language) -> bool {
        row.build
            .first()
            .is_none_or(|command| !matches!(self.tools.find(command), Err(ToolError::NotInstalled)))
    }

    /// After a failure with `first_error`: tries the known-good program, then the source once more.
    fn compile_again(
        &self,
        sources: Sources,
        first_error: &str,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let language = sources.rows[0];
        let missing = botzone::missing_library(first_error);
        if let Some(missing) = missing.or_else(|| second_tries::machine_lack(language, &build.log)) {
            return Err(BuildError::Missing(missing));
        }
        let known_good_error = self.try_known_good(language, sources.submission.role)?;
        let forfeit = match self.compile(sources, Reuse::IfIntact, build) {
            Err(BuildError::Forfeit(why)) => with_advice(why, sources.submission),
            outcome => return outcome,
        };
        let Some(why) = known_good_error else {
            return Err(BuildError::Forfeit(forfeit));
        };
        let name = &language.name;
        if self.languages.is_changed(language) {
            let known_good_failure = format!(
                "nothing builds under [languages.{name}], not even its known-good program: {why}; \
                 fix the row, or give it a `known_good` that suits it"
            );
            return Err(BuildError::Unproven { forfeit, known_good_failure });
        }
        let advice = match self.cache.root().as_os_str().is_ascii() || System::THIS != System::Windows {
            true => "try `referee doctor`",
            false => {
                "a compiler may not take the letters in the cache's path, so set REFEREE_CACHE to one such as C:\\referee"
            }
        };
        Err(BuildError::Missing(format!(
            "a known-good {name} program fails too, so the fault is not theirs: {why}; {advice}"
        )))
    }

    /// Compiles once, with every second try. The compiler's refusal is a [`BuildError::Forfeit`].
    pub(super) fn compile(
        &self,
        sources: Sources,
        reuse: Reuse,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let Sources { submission, project, main, rows, .. } = sources;
        build.grants.extend(self.executor.readable(ProgramKind::Compiler, Vec::new()));
        let mut candidates = Vec::<Candidate>::new();
        let mut missing_cargo = None;
        for &language in rows {
            let compiler = language.build.first().map(|command| self.tool(command, &language.package, build));
            let compiler = match compiler.transpose() {
                // Plain rustc builds many a Cargo project.
                Err(error @ BuildError::Missing(_)) if language.name == CARGO && rows.len() > 1 => {
                    missing_cargo = Some(error);
                    continue;
                }
                found => found?,
            };
            build.grants.extend(language.read.iter().cloned());
            if language.name == CARGO && self.settings.cargo_cache {
                build.grants.extend(cargo::lent_folders());
            }
            let second_try =
                second_tries::of(rows[0]).find(|row| row.language.as_ref() == Some(&language.name));
            let is_own_row = self.languages.for_file(main).iter().any(|row| row.name == language.name);
            let second_try = second_try.filter(|_| !is_own_row);
            candidates.push(Candidate { language, compiler, second_try });
        }
        let under_own_row =
            second_tries::of(rows[0]).filter(|row| row.language.as_ref() == Some(&rows[0].name));
        for second_try in under_own_row.filter(|_| !self.settings.strict) {
            let compiler = candidates[0].compiler.clone();
            candidates.push(Candidate { language: rows[0], compiler, second_try: Some(second_try) });
        }
        let family = rows[0].family();
        let is_botzone = self.terms.protocol().builds_as_botzone;
        let lacking =
            candidates[0].compiler.as_ref().and_then(|tool| botzone::missing_module(project, family, tool));
        if let Some(missing) = lacking.filter(|_| is_botzone) {
            return Err(BuildError::Missing(missing));
        }
        let botzone = BotzoneLibraries::needed(project, family, is_botzone);
        let io = self.terms.io_of(submission.io);
        let needs_online_judge = !self.settings.strict
            && second_tries::of(rows[0]).any(|row| row.for_online_judge)
            && project.needs_online_judge(io);
        let compilation = Compilation {
            builder: self,
            submission,
            project,
            main,
            candidates: &candidates,
            botzone,
            needs_online_judge,
        };
        let (compiled, cached) = compilation.run(reuse)?;
        build.log = compiled.log.clone();
        let Some(cached) = cached else {
            let why = compiled.failure.iter().cloned().chain(compilation.remark_on_encoding());
            return Err(missing_cargo.unwrap_or(BuildError::Forfeit(Vec::from_iter(why).join("; "))));
        };
        let Candidate { language, compiler, .. } = &candidates[compiled.candidate];
        // The first tool gives the version that the results record.
        build.tools.splice(..0, compiler.clone());
        build.notes.extend(compiled.notes.iter().cloned());
        build.causes = project.likely_causes(main, language.family(), &compiled.warnings);
        if submission.role == Role::Judge && self.languages.is_changed(language) {
            let advice =
                format!("[languages.{}] of the tournament file applies to the judge too", language.name);
            build.causes.push(LikelyCause { symptom: Symptom::CrashOrNoOutput, advice });
        }
        build.stamps.add(cached.stamps);
        self.program(sources, language, &compiled, cached.path.join("work"), build)
    }

    /// Fills in the `run` command of the language that built it. `work` holds `src` and `out`.
    fn program(
        &self,
        sources: Sources,
        language: &Language,
        compiled: &Compiled,
        work: PathBuf,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        build.language = language.family().into();
        build.out = language.run.iter().any(|word| word.contains("{out}")).then(|| work.join("out"));
        let main = work.join("src").join(sources.main.with_file_name(&compiled.source));
        // An organizer's own row may start anything in any way, and these variables can load code before the script.
        let loads_code =
            |name: &String| name.starts_with("LD_") || name.starts_with("PYTHON") || name == "HOME";
        if language.name == "python"
            && !self.languages.is_changed(language)
            && !sources.submission.settings.env.keys().any(loads_code)
        {
            let expected = sources.submission.framed().and_then(|framed| framed.expected.as_ref());
            let expected = expected.map(|file| work.join("src").join(&file.path));
            build.python_imports = python_imports::of(&work.join("src"), &main, expected.as_deref());
        }
        let memory_mib = match sources.is_known_good {
            true => KNOWN_GOOD_MEMORY_MIB,
            false => self.memory_limit(sources.submission, language, build)?,
        };
        let jars =
            if language.family() == "java" { sources.project.library_jars(sources.main) } else { Vec::new() };
        let files = BuiltFiles {
            source: main,
            out: work.join("out"),
            main_class: &compiled.main_class,
            jars: jars.iter().map(|jar| work.join("src").join(jar)).collect(),
        };
        let mut program = self.run_command(language, files, memory_mib, build)?;
        program.read.push(work);
        Ok(program)
    }
}

fn with_advice(error: String, submission: &Submission) -> String {
    let advice = match includes::missing_header(&error) {
        Some(_) if submission.arrival == Arrival::LoneFile => {
            "only this one file was handed in; enter a folder to bring more".into()
        }
        Some(header) => format!("{header} is neither in the submission nor installed"),
        None if error.contains("main' must return") || error.contains("main’ must return") => {
            USE_INT_MAIN.into()
        }
        None => return error,
    };
    format!("{error} ({advice})")
}
