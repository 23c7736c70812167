//! Compilers and runtimes: where each really is, and what it needs to read.

mod command;
mod unsandboxed;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use referee_common::{CancelToken, System, files, text};
use referee_exec::{BuildJob, Executor, Exit, Isolation, Program, ProgramKind, RunLimits};

pub use command::output;

use crate::cache::Cache;
use crate::executable::on_path;
use crate::languages::Languages;
use crate::pattern::Pattern;
use crate::trust::{self, Trust};

const LOCATE_SCRIPT: &str = include_str!("locate.sh");
const LOCATE_PYTHON: &str = include_str!("locate.py");
const LOCATE_TIME: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    pub read: Vec<PathBuf>,
    pub env: Vec<String>,
    /// For `{flags}`: static linking, where it works.
    pub flags: Vec<String>,
    /// For a runtime: the first arguments of every program that it runs.
    pub arguments: Vec<String>,
    /// Words of a build command that it is too old for, and those to give it instead.
    pub replacements: HashMap<String, Vec<String>>,
    /// Its own headers for which a build must get our stand-ins, as it does on Linux.
    pub hidden_headers: Vec<String>,
    /// Modules that some programs expect of it, and that it does not have.
    pub lacks: Vec<String>,
    /// Changes whenever the tool does.
    pub identity: String,
}

#[derive(Clone, Debug)]
pub enum ToolError {
    NotInstalled,
    /// It is there, but asking it failed in this way.
    Broken(String),
    /// A results folder names it, and it is not among the system's programs.
    Untrusted,
}

type Found = Result<Arc<Tool>, ToolError>;

/// Finds each tool once, however many builds need it.
pub struct ToolFinder<'a> {
    trust: Trust,
    executor: &'a dyn Executor,
    cache: &'a Cache,
    cancel: &'a CancelToken,
    found: Mutex<HashMap<String, Arc<OnceLock<Found>>>>,
}

impl<'a> ToolFinder<'a> {
    pub fn new(trust: Trust, executor: &'a dyn Executor, cache: &'a Cache, cancel: &'a CancelToken) -> Self {
        ToolFinder { trust, executor, cache, cancel, found: Mutex::default() }
    }

    /// `command` is a name on `PATH`, or a path.
    pub fn find(&self, command: &str) -> Found {
        let slot = self.found.lock().expect("no holder panics").entry(command.into()).or_default().clone();
        slot.get_or_init(|| self.locate(command).map(Arc::new)).clone()
    }

    fn locate(&self, command: &str) -> Result<Tool, ToolError> {
        if self.executor.isolation() == Isolation::NotOffered {
            return unsandboxed::locate(command, self.cancel);
        }
        let path = on_path(command).ok_or(ToolError::NotInstalled)?;
        if self.trust == Trust::Full || Languages::is_usual_command(command) {
            return Tool::from_answer(&path, &self.ask(&path).map_err(ToolError::Broken)?);
        }
        if !trust::is_system_software(&path) {
            return Err(ToolError::Untrusted);
        }
        let mut tool =
            Tool::from_answer(&path, &self.ask_sandboxed(&path).map_err(|_| ToolError::Untrusted)?)?;
        tool.read.retain(|path| trust::is_system_software(path));
        Ok(tool)
    }

    /// Runs `locate.sh`, which runs the tool.
    fn ask(&self, tool: &Path) -> Result<String, String> {
        let mut search = std::env::var_os("PATH").unwrap_or_default();
        search.push(":/usr/bin:/bin");
        let mut script = Command::new("/bin/sh");
        script.args(["-c", LOCATE_SCRIPT, "locate"]).arg(tool).arg(LOCATE_PYTHON).env("PATH", search);
        output(&mut script, LOCATE_TIME, self.cancel)
    }

    /// As [`ToolFinder::ask`], but sandboxed like a compiler.
    fn ask_sandboxed(&self, tool: &Path) -> referee_common::Result<String> {
        let item = self.cache.lock("probes", &blake3::hash(tool.as_os_str().as_encoded_bytes()).to_hex())?;
        item.clear()?;
        let program = Program {
            argv: vec![
                "/bin/sh".into(),
                "-c".into(),
                LOCATE_SCRIPT.into(),
                "locate".into(),
                tool.into(),
                LOCATE_PYTHON.into(),
            ],
            env: vec![search_path(tool).into()],
            read: self.executor.readable(ProgramKind::Compiler, trust::system_software()),
            ..Program::default()
        };
        let limits =
            RunLimits { time: LOCATE_TIME, memory: 1 << 30, files: 1 << 20, output: 1 << 20, stderr: 0 };
        let job = BuildJob { program, folder: &item.folder, working_directory: &item.folder, limits };
        let report = self.executor.compile(job)?;
        let printed = text::decode(report.stdout.bytes());
        if report.exit == Exit::Code(0) { Ok(printed) } else { Err(referee_common::Error::Machine(printed)) }
    }
}

impl Tool {
    /// The first one or two numbers of its version, such as "1.22" or "25".
    pub fn short_version(&self) -> &str {
        static NUMBERS: Pattern = Pattern::new(r"(?<numbers>\d+(?:\.\d+)?)");
        NUMBERS.find(&self.version).and_then(|found| found.group("numbers")).unwrap_or_default()
    }

    /// A build command, in words that this tool knows.
    pub fn adapted(&self, command: &[String]) -> Vec<String> {
        command
            .iter()
            .flat_map(|word| self.replacements.get(word).cloned().unwrap_or_else(|| vec![word.clone()]))
            .collect()
    }

    /// `answer` is what `locate.sh` printed about the program at `path`.
    fn from_answer(path: &Path, answer: &str) -> Result<Tool, ToolError> {
        let mut tool = Tool { path: path.into(), ..Tool::default() };
        for (key, value) in answer.lines().filter_map(|line| line.split_once(' ')) {
            match key {
                "path" => tool.path = value.into(),
                "version" => tool.version = value.into(),
                "read" => tool.read.push(files::resolve(value.as_ref())),
                "env" => tool.env.push(value.into()),
                "lacks" => tool.lacks.push(value.into()),
                "replace" => {
                    let mut words = value.split(' ').map(String::from);
                    tool.replacements.extend(words.next().map(|old| (old, words.collect())));
                }
                "hide" => tool.hidden_headers.push(value.into()),
                "argument" => tool.arguments.push(value.into()),
                "flag" => tool.flags.push(value.into()),
                _ => {}
            }
        }
        let about = tool
            .path
            .metadata()
            .map_err(|error| ToolError::Broken(format!("{}: {error}", tool.path.display())))?;
        tool.read.push(files::resolve(&tool.path));
        tool.identity = format!(
            "{:?} {} {:?} {} {:?}",
            tool.path,
            tool.version,
            tool.flags,
            about.len(),
            about.modified().ok()
        );
        Ok(tool)
    }
}

/// The folder that holds a tool, then the system's own.
pub fn search_path(tool: &Path) -> String {
    let own = tool.parent().unwrap_or(Path::new("/usr/bin")).display();
    if System::THIS == System::Windows { format!("PATH={own}") } else { format!("PATH={own}:/usr/bin:/bin") }
}
