//! One run of a compiler, in the sandbox.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use referee_common::units::{show_memory, show_time};
use referee_common::{Error, Result, files};
use referee_exec::{Breach, BuildJob, Exit, Program, ProgramKind, RunLimits, RunReport};
use referee_record::{BuildLimits, Language};

use super::attempt::Attempt;
use super::compile::Compilation;
use super::working_copy::HEADERS_FOLDER;
use super::{compiler_log, java, warm};
use crate::languages::Placeholders;
use crate::languages::second_tries::HEADERS;
use crate::project::Helpers;
use crate::tool::{self, Tool};

const MAX_LOG: usize = 64 << 10;

/// A language's `build` command, and all that it is run with.
pub struct CompilerCall<'a> {
    pub language: &'a Language,
    pub compiler: &'a Tool,
    /// Besides `{out}`.
    pub values: Placeholders,
    /// For the end of the command.
    pub more_words: Vec<OsString>,
    /// Besides the variables of the language and the compiler.
    pub more_env: Vec<OsString>,
    /// For Java's class path.
    pub jars: Vec<PathBuf>,
    /// Besides what the language and the compiler need.
    pub read: Vec<PathBuf>,
    pub work: &'a Path,
    pub working_directory: &'a Path,
    pub limits: BuildLimits,
}

/// What seeding adds to a run of the compiler.
#[derive(Default)]
pub struct SeedingFlags {
    /// For before the main source.
    pub sources: Vec<String>,
    /// For the end of the command.
    pub words: Vec<OsString>,
    pub read: Vec<PathBuf>,
}

pub struct CompilerRun {
    pub succeeded: bool,
    /// The limit that it passed, in words.
    pub over_limit: Option<String>,
    /// What second tries are chosen by.
    pub printed: String,
    /// What it printed, with the submission's own paths and names.
    pub shown: String,
}

impl Compilation<'_> {
    pub(super) fn run_compiler(
        &self,
        attempt: &Attempt,
        compiler: &Tool,
        helpers: &Helpers,
        seeding: SeedingFlags,
        work: &Path,
    ) -> Result<CompilerRun> {
        let language = attempt.candidate.language;
        let builder = self.builder;
        if let Some(refusal) = self.refusal_of_expected_script(language, compiler, work)? {
            return Ok(refusal);
        }
        let own_cache = work.join("tmp/cache");
        let mut flags = if attempt.is_dynamic { Vec::new() } else { compiler.flags.clone() };
        let for_libraries =
            self.botzone.apply(&work.join("out"), &mut flags).map_err(Error::machine_io("write", work))?;
        let shared_cache =
            warm::link_shared_cache(builder.cache, language, compiler, &own_cache, &builder.context.cancel)?;
        flags.extend(hide_headers(compiler, work).map_err(Error::machine_io("write", work))?);
        let headers = Placeholders::default().with("headers", work.join(HEADERS_FOLDER));
        let second_tries = attempt.second_tries().flat_map(|row| headers.expand(&row.flags));
        let uses_jars = attempt.second_tries().any(|row| row.jars);
        let jars = if uses_jars { self.project.library_jars(self.main) } else { Vec::new() };
        let parts = self.linked_parts(helpers, language, compiler, work)?;
        let libraries = self.botzone.libraries().into_iter().map(OsString::from);
        let mut run = self.call(&CompilerCall {
            language,
            compiler,
            values: Placeholders::default()
                .with_all("source", seeding.sources.into_iter().chain([format!("./{}", attempt.source)]))
                .with("cache", own_cache)
                .with_all("siblings", parts.sources)
                .with_all("flags", flags)
                .with_all("libraries", parts.objects.iter().map(OsString::from).chain(libraries)),
            more_words: second_tries
                .chain(helpers.flags.clone())
                .chain(for_libraries)
                .chain(seeding.words)
                .chain(parts.words)
                .collect(),
            more_env: Vec::new(),
            jars: jars.iter().map(|jar| work.join("src").join(jar)).chain(parts.class_path).collect(),
            read: shared_cache.into_iter().chain(seeding.read).chain(parts.objects).collect(),
            work,
            working_directory: &self.main_folder(work),
            limits: builder.terms.build_limits,
        })?;
        let own_name = self.project.show(self.main.file_name().unwrap_or_default().as_ref());
        run.shown = run
            .shown
            .replace(&format!("./{}", attempt.source), &attempt.source)
            .replace(&attempt.source, &own_name);
        Ok(run)
    }

    pub(super) fn call(&self, call: &CompilerCall) -> Result<CompilerRun> {
        let &CompilerCall { language, compiler, work, working_directory, limits, .. } = call;
        let executor = self.builder.executor;
        let values = call.values.clone().with("out", work.join("out"));
        let mut argv = [values.expand(&compiler.adapted(&language.build)), call.more_words.clone()].concat();
        argv[0] = compiler.path.clone().into();
        if !call.jars.is_empty() && !java::extend_class_path(&mut argv, &call.jars) {
            // That is the class path of a command that names none.
            argv.extend(["-cp".into(), ".".into()]);
            java::extend_class_path(&mut argv, &call.jars);
        }
        let fixed =
            [tool::search_path(&compiler.path), "LC_ALL=C.UTF-8".into(), "TMPDIR={out}/../tmp".into()];
        let mut env = values.expand(&[&fixed[..], &compiler.env, &language.build_env].concat());
        env.extend(call.more_env.iter().cloned());
        let read = executor
            .readable(ProgramKind::Compiler, [&compiler.read[..], &language.read, &call.read].concat());
        let sizes =
            self.project.files.iter().filter_map(|file| self.project.folder.join(file).metadata().ok());
        let report = executor.compile(BuildJob {
            program: Program { argv, env, read, ..Program::default() },
            folder: work,
            working_directory,
            limits: RunLimits {
                time: Duration::from_millis(limits.time_ms),
                memory: limits.memory_mib << 20,
                files: (limits.output_mib << 20) + sizes.map(|about| about.len()).sum::<u64>(),
                output: MAX_LOG,
                stderr: 0,
            },
        })?;
        refuse_machine_faults(&report, compiler, work)?;

        let printed = String::from_utf8_lossy(report.stdout.bytes()).into_owned();
        let own_folders = [self.main_folder(work).components().collect(), work.join("src")];
        let shown = own_folders.iter().fold(printed.clone(), |text, folder| {
            text.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "")
        });
        let succeeded = report.exit == Exit::Code(0);
        // A tool that passes the file size limit removes its output, so only the log shows the cause.
        let too_large = !succeeded && printed.contains("File size limit exceeded");
        let breach = report.breach.or(too_large.then_some(Breach::FileBytes));
        let over_limit = breach.map(|breach| describe(breach, limits));
        Ok(CompilerRun {
            succeeded,
            over_limit,
            printed: compiler_log::in_gnu_words(&printed),
            shown: shown.replace(&*work.to_string_lossy(), ""),
        })
    }
}

/// Gives the flag by which the compiler finds our stand-ins before its own headers, if it is to.
fn hide_headers(compiler: &Tool, work: &Path) -> std::io::Result<Option<String>> {
    let folder = work.join("tmp/stand-ins");
    for (name, text) in
        HEADERS.iter().filter(|(name, _)| compiler.hidden_headers.iter().any(|hidden| hidden == name))
    {
        files::write(&folder.join(name), text)?;
    }
    Ok((!compiler.hidden_headers.is_empty()).then(|| format!("-isystem{}", folder.display())))
}

/// None of these is the contestant's doing, so none may become their forfeit.
fn refuse_machine_faults(report: &RunReport, compiler: &Tool, work: &Path) -> Result<()> {
    match (report.exit, report.breach) {
        (Exit::Code(0), _) | (_, Some(_)) => Ok(()),
        _ if report.disk_was_full => Err(Error::Machine(format!("no space is left in {}", work.display()))),
        (Exit::NotStarted(errno), _) => {
            Err(Error::machine_io("start", &compiler.path)(std::io::Error::from_raw_os_error(errno)))
        }
        (Exit::Signal(1 | 2 | 9 | 15), _) => {
            Err(Error::Machine(format!("{} was killed from outside", compiler.path.display())))
        }
        _ => Ok(()),
    }
}

fn describe(breach: Breach, limits: BuildLimits) -> String {
    match breach {
        Breach::Time => {
            format!("the build took more than its time limit of {}", show_time(limits.time_ms as f64))
        }
        Breach::Memory | Breach::Threads => {
            format!("the build used more than {} of memory", show_memory(limits.memory_mib << 10))
        }
        Breach::FileBytes | Breach::FileCount => {
            format!("the build wrote more than {} of output", show_memory(limits.output_mib << 10))
        }
    }
}
