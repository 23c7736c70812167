//! Compiling one submission in the sandbox: as it was given, and if that fails, with each fallback.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use referee_common::units::{show_memory, show_time};
use referee_common::{Error, Result, files, text};
use referee_exec::{Breach, BuildJob, Exit, Program, ProgramKind, RunLimits, RunReport};
use referee_record::Language;
use serde::{Deserialize, Serialize};

use super::botzone::BotzoneLibraries;
use super::compiler_log::first_error;
use super::{Builder, disk, java, warm};
use crate::cache::CachedFolder;
use crate::languages::{Placeholders, is_header};
use crate::submission::Submission;
use crate::tool::{self, Tool};

/// Changes whenever the same inputs would be built differently.
const CACHE_VERSION: u32 = 3;
const MAX_LOG: usize = 64 << 10;

/// What becomes of a build that is in the cache already.
#[derive(Clone, Copy, PartialEq)]
pub enum Reuse {
    IfIntact,
    /// It is replaced, once for each builder.
    Replace,
    /// It is left as it is, and the new build is only a trial.
    Never,
}

/// A language to try, with its compiler.
pub struct Candidate<'a> {
    pub language: &'a Language,
    pub compiler: Option<Arc<Tool>>,
}

pub struct Compilation<'a> {
    pub builder: &'a Builder<'a>,
    pub submission: &'a Submission,
    /// The submission's folder, and the paths of its files and its main source in it.
    pub folder: &'a Path,
    pub files: &'a [PathBuf],
    pub main: &'a Path,
    pub candidates: &'a [Candidate<'a>],
    pub botzone: BotzoneLibraries,
}

/// What the cache remembers of a build.
#[derive(Default, Serialize, Deserialize)]
pub struct Compiled {
    /// Which of the candidates built it.
    pub candidate: usize,
    /// The main source's name in the working copy.
    pub source: String,
    pub main_class: String,
    pub failure: Option<String>,
    pub cleaned: bool,
    pub log: String,
}

/// One try at compiling, in a fresh working copy.
struct CompileAttempt<'a> {
    candidate: &'a Candidate<'a>,
    work: &'a Path,
    /// The folder of the working copy that holds the main source.
    cwd: PathBuf,
    source: String,
    /// Set once static linking has failed, as it does for arrays of over 2 GiB.
    dynamic: bool,
}

impl Compilation<'_> {
    /// The outcome and, unless it failed, the cache's folder, which holds `work/src` and `work/out`.
    /// A failure is never cached, since its cause may have been the machine.
    pub fn run(&self, reuse: Reuse) -> Result<(Compiled, Option<CachedFolder>)> {
        let rows: Vec<_> = self
            .candidates
            .iter()
            .map(|c| (c.language, c.compiler.as_ref().map(|tool| &tool.identity)))
            .collect();
        let terms = self.builder.terms;
        let key = format!(
            "{:?}",
            (
                CACHE_VERSION,
                &self.submission.hash,
                self.main,
                rows,
                &self.botzone,
                terms.build_limits,
                terms.sandbox
            )
        );
        let kind = if reuse == Reuse::Never { "trials" } else { "builds" };
        let item = self.builder.cache.lock(kind, &blake3::hash(key.as_bytes()).to_hex())?;
        let (work, outcome_file) = (item.folder.join("work"), item.folder.join("outcome.json"));
        let may_reuse = match reuse {
            Reuse::IfIntact => true,
            Reuse::Replace => !self.builder.rebuilt.lock().expect("no holder panics").insert(key),
            Reuse::Never => false,
        };
        if may_reuse
            && let Some(cached) = item.intact()
            && let Ok(bytes) = fs::read(&outcome_file)
            && let Ok(compiled) = serde_json::from_slice(&bytes)
        {
            return Ok((compiled, Some(cached)));
        }
        item.clear()?;
        let compiled = self.try_everything(&work)?;
        self.submission.check_files()?;
        if compiled.failure.is_some() {
            let had_room = disk::check_room(&item.folder, &compiled.log, terms.build_limits.output_mib << 20);
            let _ = fs::remove_dir_all(&item.folder);
            return had_room.map(|()| (compiled, None));
        }
        let _ = fs::remove_dir_all(work.join("tmp"));
        fs::write(&outcome_file, text::pretty_json(&compiled))
            .map_err(Error::machine_io("write", &outcome_file))?;
        Ok((compiled, Some(item.finish()?)))
    }

    fn try_everything(&self, work: &Path) -> Result<Compiled> {
        let mut compiled = Compiled::default();
        for cleaned in [false, true] {
            for (index, candidate) in self.candidates.iter().enumerate() {
                let (mut attempt, changed) = self
                    .make_working_copy(candidate, work, cleaned)
                    .map_err(Error::machine_io("write", work))?;
                if cleaned && !changed {
                    return Ok(compiled);
                } else if cleaned || index > 0 {
                    let copy = if cleaned { "a cleaned copy" } else { "it" };
                    compiled.log += &format!("\nTrying {copy} as {}:\n", candidate.language.name);
                }
                let failure = self.compile(&mut attempt, &mut compiled.log)?;
                let main_class = match candidate.language.run.iter().any(|word| word.contains("{main}")) {
                    true if failure.is_none() => java::main_class(&work.join("out"), &attempt.source),
                    _ => Some(String::new()),
                };
                match (failure, main_class) {
                    (None, Some(main_class)) => {
                        let (source, log) = (attempt.source, compiled.log);
                        return Ok(Compiled {
                            candidate: index,
                            source,
                            main_class,
                            failure: None,
                            cleaned,
                            log,
                        });
                    }
                    (None, None) => {
                        compiled.failure =
                            Some(format!("no class in {} has a main method", text::file_name(self.main)))
                    }
                    (Some(CompileFailure::Limit(why)), _) => {
                        return Ok(Compiled { failure: Some(why), ..compiled });
                    }
                    // Report the error of the first language, which is the likeliest. If there is a cleaned
                    // copy, its error replaces that of the original, since it shows the real mistake.
                    (Some(CompileFailure::Refused(why)), _) if index == 0 => compiled.failure = Some(why),
                    (Some(CompileFailure::Refused(_)), _) => {}
                }
            }
        }
        Ok(compiled)
    }

    /// Makes the working copy, and says whether cleaning changed it. The main source gets a name that
    /// every tool takes and that hides no standard module.
    fn make_working_copy<'a>(
        &self,
        candidate: &'a Candidate,
        work: &'a Path,
        cleaned: bool,
    ) -> std::io::Result<(CompileAttempt<'a>, bool)> {
        let _ = fs::remove_dir_all(work);
        let src = work.join("src");
        files::copy_folder(self.folder, &src)?;
        ["out", "tmp"].iter().try_for_each(|name| fs::create_dir(work.join(name)))?;
        let mut changed = false;
        for file in self
            .files
            .iter()
            .filter(|file| cleaned && (self.builder.languages.knows(file) || is_header(file)))
        {
            let saved = fs::read(src.join(file))?;
            let clean = text::clean(&text::decode(&saved));
            changed |= clean.trim_end().as_bytes() != saved.trim_ascii_end();
            fs::write(src.join(file), clean)?;
        }
        let cwd = src.join(self.main.parent().unwrap_or(Path::new("")));
        let stem = text::file_name(self.main.file_stem().unwrap_or_default());
        let language = candidate.language;
        let keeps_name =
            stem == "main" || (language.name == "java" && stem.chars().all(|c| c.is_ascii_alphanumeric()));
        let ending =
            self.main.extension().and_then(|ending| ending.to_str()).filter(|&ending| ending == "cjs");
        let source = format!(
            "{}.{}",
            if keeps_name { &stem } else { "game" },
            ending.unwrap_or(&language.extensions[0])
        );
        if !cwd.join(&source).is_dir() {
            fs::rename(src.join(self.main), cwd.join(&source))?;
        }
        Ok((CompileAttempt { candidate, work, cwd, source, dynamic: false }, changed))
    }

    /// Runs the compiler, and runs it again if a fallback fits its error.
    fn compile(&self, attempt: &mut CompileAttempt, log: &mut String) -> Result<Option<CompileFailure>> {
        let language = attempt.candidate.language;
        let Some(compiler) = &attempt.candidate.compiler else { return Ok(None) };
        let own_name = text::file_name(self.main.file_name().unwrap_or_default());
        let (mut siblings, mut renamed, mut earliest_error) = (Vec::new(), false, None);
        loop {
            let report = self.run_compiler(attempt, compiler, &siblings)?;
            let printed = String::from_utf8_lossy(report.stdout.bytes());
            let wanted = java::wanted_name(&printed, &attempt.source)
                .filter(|name| !renamed && !attempt.cwd.join(name).exists());
            if let Some(name) = wanted {
                fs::rename(attempt.cwd.join(&attempt.source), attempt.cwd.join(name))
                    .map_err(Error::machine_io("write", attempt.work))?;
                (attempt.source, renamed) = (name.into(), true);
                continue;
            }
            let shown = printed
                .replace(&format!("{}/", attempt.cwd.display()), "")
                .replace(&*attempt.work.to_string_lossy(), "");
            let shown = shown
                .replace(&format!("./{}", attempt.source), &attempt.source)
                .replace(&attempt.source, &own_name);
            log.push_str(&shown);
            // A tool that passes the file size limit removes its output, so only the log shows the cause.
            let too_large = report.exit != Exit::Code(0) && shown.contains("File size limit exceeded");
            if let Some(breach) = report.breach.or(too_large.then_some(Breach::FileBytes)) {
                return Ok(Some(CompileFailure::Limit(self.describe(breach))));
            } else if report.exit == Exit::Code(0) {
                return make_runnable(&attempt.work.join("out"))
                    .map(|()| None)
                    .map_err(Error::machine_io("write", attempt.work));
            }
            if shown.contains("relocation truncated") && !std::mem::replace(&mut attempt.dynamic, true) {
                log.push_str("\nTrying again without static linking:\n");
                continue;
            }
            let error = earliest_error.get_or_insert_with(|| first_error(&shown));
            if siblings.is_empty() && !language.siblings.is_empty() && shown.contains(&language.siblings_on) {
                siblings = attempt.siblings();
                if !siblings.is_empty() {
                    log.push_str("\nTrying again with the sources beside it:\n");
                    continue;
                }
            }
            return Ok(Some(CompileFailure::Refused(error.clone())));
        }
    }

    fn run_compiler(
        &self,
        attempt: &CompileAttempt,
        compiler: &Tool,
        siblings: &[PathBuf],
    ) -> Result<RunReport> {
        let (language, work) = (attempt.candidate.language, attempt.work);
        let mut flags = if attempt.dynamic { Vec::new() } else { compiler.flags.clone() };
        self.botzone.apply(&work.join("out"), &mut flags).map_err(Error::machine_io("write", work))?;
        let values = Placeholders::default()
            .with("source", format!("./{}", attempt.source))
            .with("out", work.join("out"))
            .with("cache", work.join("tmp/cache"))
            .with_all("siblings", siblings)
            .with_all("flags", flags)
            .with_all("libraries", self.botzone.libraries());
        let warm = warm::link_shared_cache(
            self.builder.cache,
            language,
            compiler,
            &work.join("tmp/cache"),
            &self.builder.context.cancel,
        )?;
        let mut argv = values.expand(&language.build);
        argv[0] = compiler.path.clone().into();
        let fixed =
            [tool::search_path(&compiler.path), "LC_ALL=C.UTF-8".into(), "TMPDIR={out}/../tmp".into()];
        let env = values.expand(&[&fixed[..], &compiler.env, &language.build_env].concat());
        let own = compiler.read.iter().chain(&language.read).cloned().chain(warm).collect();
        let program = Program { argv, env, read: self.builder.executor.readable(ProgramKind::Compiler, own) };
        let allowed = self.builder.terms.build_limits;
        let given: u64 = self
            .files
            .iter()
            .filter_map(|file| self.folder.join(file).metadata().ok())
            .map(|about| about.len())
            .sum();
        let limits = RunLimits {
            time: Duration::from_millis(allowed.time_ms),
            memory: allowed.memory_mib << 20,
            files: (allowed.output_mib << 20) + given,
            output: MAX_LOG,
            stderr: 0,
        };
        let report = self.builder.executor.compile(BuildJob {
            program,
            folder: work,
            working_directory: &attempt.cwd,
            limits,
        })?;
        let name = compiler.path.display();
        // None of these is the contestant's doing, so none may become their forfeit.
        match (report.exit, report.breach) {
            (Exit::Code(0), _) | (_, Some(_)) => Ok(report),
            _ if report.disk_was_full => {
                Err(Error::Machine(format!("no space is left in {}", work.display())))
            }
            (Exit::NotStarted(errno), _) => {
                Err(Error::machine_io("start", &compiler.path)(std::io::Error::from_raw_os_error(errno)))
            }
            (Exit::Signal(1 | 2 | 9 | 15), _) => {
                Err(Error::Machine(format!("{name} was killed from outside")))
            }
            _ => Ok(report),
        }
    }

    fn describe(&self, breach: Breach) -> String {
        let limits = self.builder.terms.build_limits;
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
}

enum CompileFailure {
    /// It passed a limit, so nothing more is tried.
    Limit(String),
    /// The compiler rejected the source, with this error.
    Refused(String),
}

impl CompileAttempt<'_> {
    fn siblings(&self) -> Vec<PathBuf> {
        let wanted = |file: &PathBuf| {
            let near = file.iter().count() == 1 || self.candidate.language.name == "java";
            let known = file.extension().is_some_and(|ending| {
                self.candidate.language.siblings.iter().any(|s| ending.eq_ignore_ascii_case(s))
            });
            near && known && file.as_os_str() != self.source.as_str()
        };
        files::walk(&self.cwd)
            .unwrap_or_default()
            .into_iter()
            .filter(wanted)
            .map(|file| Path::new(".").join(file))
            .collect()
    }
}

/// A sealed compiler cannot change a file's mode itself.
fn make_runnable(out: &Path) -> std::io::Result<()> {
    files::walk(out)?
        .iter()
        .try_for_each(|file| fs::set_permissions(out.join(file), fs::Permissions::from_mode(0o755)))
}
