//! Compilers and runtimes: where each really is, and what it needs to read.

use std::collections::HashMap;
use std::io::{Read, Seek};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use referee_common::{CancelToken, files, text};
use rustix::process::{Pid, Signal, kill_process_group};
use wait_timeout::ChildExt;

#[derive(Debug, Default)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    pub read: Vec<PathBuf>,
    pub env: Vec<String>,
    /// For `{flags}`: static linking, where it works.
    pub flags: Vec<String>,
    /// Changes whenever the tool does.
    pub identity: String,
}

type Found = Result<Arc<Tool>, String>;

/// Finds each tool once, however many builds need it.
#[derive(Default)]
pub struct ToolFinder(Mutex<HashMap<String, Arc<OnceLock<Found>>>>);

impl ToolFinder {
    /// `command` is a name on `PATH`, or a path. The error says why it cannot be used.
    pub fn find(&self, command: &str, cancel: &CancelToken) -> Found {
        let slot = self.0.lock().expect("no holder panics").entry(command.into()).or_default().clone();
        slot.get_or_init(|| locate(command, cancel).map(Arc::new)).clone()
    }
}

fn on_path(command: &str) -> Option<PathBuf> {
    let runs = |path: &PathBuf| {
        path.metadata().is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
    };
    let found = match command.contains('/') {
        true => Some(PathBuf::from(command)).filter(runs),
        false => {
            std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(command)).find(runs)
        }
    };
    std::path::absolute(found?).ok()
}

fn locate(command: &str, cancel: &CancelToken) -> Result<Tool, String> {
    let path = on_path(command).ok_or_else(|| format!("{command} is not installed"))?;
    let mut search = std::env::var_os("PATH").unwrap_or_default();
    search.push(":/usr/bin:/bin");
    let mut probe = Command::new("/bin/sh");
    probe.args(["-c", include_str!("locate.sh"), "locate"]).arg(&path).env("PATH", search);
    let answer = output(&mut probe, Duration::from_secs(60), cancel)
        .map_err(|why| format!("{command} does not work: {why}"))?;
    let mut tool = Tool { path, ..Tool::default() };
    for (key, value) in answer.lines().filter_map(|line| line.split_once(' ')) {
        match key {
            "path" => tool.path = value.into(),
            "version" => tool.version = value.into(),
            "read" => tool.read.push(files::resolve(value.as_ref())),
            "env" => tool.env.push(value.into()),
            "flag" => tool.flags.push(value.into()),
            _ => {}
        }
    }
    let about = tool
        .path
        .metadata()
        .map_err(|error| format!("{command} does not work: {}: {error}", tool.path.display()))?;
    tool.read.push(files::resolve(&tool.path));
    tool.identity =
        format!("{:?} {} {:?} {} {}", tool.path, tool.version, tool.flags, about.len(), about.mtime());
    Ok(tool)
}

/// Runs a trusted command, and gives all that it printed.
pub fn output(command: &mut Command, limit: Duration, cancel: &CancelToken) -> Result<String, String> {
    let failed = |error: std::io::Error| error.to_string();
    let scratch = rustix::fs::memfd_create("output", rustix::fs::MemfdFlags::CLOEXEC)
        .map_err(|error| error.to_string())?;
    let mut printed = std::fs::File::from(scratch);
    command
        .stdin(Stdio::null())
        .stdout(printed.try_clone().map_err(failed)?)
        .stderr(printed.try_clone().map_err(failed)?);
    let mut child = command.process_group(0).spawn().map_err(failed)?;
    let deadline = Instant::now() + limit;
    let status = loop {
        if let Some(status) = child.wait_timeout(Duration::from_millis(100)).map_err(failed)? {
            break status;
        } else if Instant::now() > deadline || cancel.is_cancelled() {
            let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
            let _ = child.wait();
            return Err(format!("it gave no answer in {} s", limit.as_secs()));
        }
    };
    let mut bytes = Vec::new();
    printed.rewind().and_then(|()| printed.take(1 << 20).read_to_end(&mut bytes)).map_err(failed)?;
    let printed = text::decode(&bytes);
    if status.success() {
        Ok(printed)
    } else {
        Err(format!("{} ({status})", text::shorten(printed.trim(), 500)))
    }
}

/// The folder that holds a tool, then the system's own.
pub fn search_path(tool: &Path) -> String {
    format!("PATH={}:/usr/bin:/bin", tool.parent().unwrap_or(Path::new("/usr/bin")).display())
}
