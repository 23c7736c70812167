//! The command that starts a built program: its language's `run`, with the placeholders filled in.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use referee_exec::Program;
use referee_record::Language;

use super::{Build, BuildError, Builder, java};
use crate::languages::Placeholders;

/// Where the parts of a built program are.
pub(super) struct BuiltFiles<'a> {
    pub source: PathBuf,
    pub out: PathBuf,
    pub main_class: &'a str,
    /// For the end of Java's class path.
    pub jars: Vec<PathBuf>,
}

impl Builder<'_> {
    pub(super) fn run_command(
        &self,
        language: &Language,
        files: BuiltFiles,
        memory_mib: u64,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let values = Placeholders::default()
            .with("source", files.source)
            .with("out", files.out)
            .with("main", files.main_class)
            .with("memory", memory_mib.to_string())
            .with("stack", memory_mib.min(1024).to_string())
            .with("spare", memory_mib.saturating_sub(64).max(memory_mib / 4).max(8).to_string())
            .with("heap", (memory_mib * 3 / 4).max(1).to_string());
        let mut argv = values.expand(&language.run);
        java::extend_class_path(&mut argv, &files.jars);
        let mut program = Program::default();
        if let Some(runtime) = runtime_of(language) {
            program = self.start(runtime, &language.package, build)?;
            argv.splice(..1, program.argv);
        } else {
            // On Windows, some compilers add `.exe` to the name that they are given.
            let names = ["", EXE_SUFFIX].map(|ending| OsString::from_iter([&*argv[0], ending.as_ref()]));
            let built = names.into_iter().find(|name| Path::new(name).is_file());
            argv[0] = built.ok_or_else(|| BuildError::Forfeit("it compiled, but not to a program".into()))?;
        }
        program.env.extend(values.expand(&language.env));
        program.read.extend(language.read.iter().cloned());
        build.grants.extend(language.read.iter().cloned());
        Ok(Program { argv, ..program })
    }
}

/// The command that runs the language's programs. `None` if they are executables.
pub(super) fn runtime_of(language: &Language) -> Option<&str> {
    language.run.first().map(String::as_str).filter(|command| !command.starts_with('{'))
}
