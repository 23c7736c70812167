//! The referee's end of a launcher.

use std::io::BufReader;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use referee_common::{CancelHook, CancelToken};
use referee_exec::{
    BuildJob, CallerThread, DiskWatch, ExecError, Launcher, LiveLauncher, MoveJob, Program, ProgramKind,
    ReplyEnd, RunReport, TurnJob, wire,
};
use rustix::process::{Pid, Signal, kill_process};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wait_timeout::ChildExt;

use crate::affinity::Affinity;
use crate::blame::MachineWatch;
use crate::confinement::Sandbox;
use crate::messages::{LauncherRequest, LauncherSetup, SLOTS};
use crate::procfs;
use crate::readable::THIS_EXECUTABLE;
use crate::scratch::Scratch;

/// The argument with which an executable is started as a launcher.
pub const LAUNCHER_ARG: &str = "__launcher";

/// A helper process that starts programs, one at a time.
///
/// Being small, it starts them quickly and does not inflate their peak memory, which Linux
/// counts from before `exec`. When its referee dies, it ends its program and clears its folder.
pub struct LauncherHandle {
    child: Child,
    replies: BufReader<ChildStdout>,
    buffer: Vec<u8>,
    /// The programs that it has prepared, from the least recently used.
    loaded: Vec<LoadedProgram>,
    affinity: Option<Affinity>,
    watch: MachineWatch,
    cancel: CancelToken,
    /// Signals the launcher. It is dropped before the launcher is reaped, so the id cannot have been reused.
    on_cancel: Option<CancelHook>,
    _scratch: Option<Scratch>,
}

struct LoadedProgram {
    program: Arc<Program>,
    slot: usize,
}

impl Launcher for LauncherHandle {
    fn run(&mut self, program: &Arc<Program>, job: MoveJob) -> Result<RunReport, ExecError> {
        self.request(program, job, None)
    }
}

impl LiveLauncher for LauncherHandle {
    fn turn(
        &mut self,
        program: &Arc<Program>,
        TurnJob { job, reply_end }: TurnJob,
    ) -> Result<RunReport, ExecError> {
        self.request(program, job, Some(reply_end))
    }

    fn end(&mut self) -> Result<(), ExecError> {
        self.ask(&LauncherRequest::End)
    }
}

impl LauncherHandle {
    fn request(
        &mut self,
        program: &Arc<Program>,
        job: MoveJob,
        reply_end: Option<ReplyEnd>,
    ) -> Result<RunReport, ExecError> {
        let known = self.loaded.iter().position(|loaded| Arc::ptr_eq(&loaded.program, program));
        let replaced = known.or((self.loaded.len() == SLOTS).then_some(0));
        let slot = replaced.map_or(self.loaded.len(), |at| self.loaded.remove(at).slot);
        let disk = DiskWatch::start();
        let load = known.is_none().then(|| Program::clone(program));
        let report = self.ask(&LauncherRequest::Run { slot, load, job, reply_end })?;
        let mut report = disk.finish(report, || self.end())?;
        self.loaded.push(LoadedProgram { program: program.clone(), slot });
        if let Some(affinity) = &mut self.affinity {
            affinity.after(&report);
        }
        if let Some(warm) = program.warm.as_ref().filter(|_| reply_end.is_none()) {
            warm.charge(&mut report);
        }
        self.watch.check(program, job.limits, &report)?;
        Ok(report)
    }

    /// Starts a launcher for moves or, if `is_live`, for turns, with a folder in memory.
    pub fn for_moves(
        sandbox: Option<Sandbox>,
        is_live: bool,
        caller: CallerThread,
        cancel: &CancelToken,
    ) -> Result<LauncherHandle, ExecError> {
        let scratch = Scratch::new()?;
        let setup = LauncherSetup { folder: scratch.path().into(), kind: ProgramKind::Bot, sandbox, is_live };
        let mut launcher = LauncherHandle::start(&setup, cancel)?;
        launcher._scratch = Some(scratch);
        if caller == CallerThread::Worker {
            launcher.affinity = Affinity::of_this_thread(Pid::from_child(&launcher.child));
        }
        Ok(launcher)
    }

    /// Runs a compiler in a launcher of its own.
    pub fn compile(
        sandbox: Option<Sandbox>,
        job: BuildJob,
        cancel: &CancelToken,
    ) -> Result<RunReport, ExecError> {
        let BuildJob { program, folder, working_directory, limits } = job;
        let setup =
            LauncherSetup { folder: folder.into(), kind: ProgramKind::Compiler, sandbox, is_live: false };
        let request =
            LauncherRequest::Compile { program: program.clone(), cwd: working_directory.into(), limits };
        let mut launcher = LauncherHandle::start(&setup, cancel)?;
        let report = launcher.ask(&request)?;
        launcher.watch.check(&program, limits, &report)?;
        Ok(report)
    }

    fn start(setup: &LauncherSetup, cancel: &CancelToken) -> Result<LauncherHandle, ExecError> {
        let mut child = Command::new(THIS_EXECUTABLE)
            .arg0("referee")
            .arg(LAUNCHER_ARG)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(ExecError::doing("start a launcher"))?;
        let pid = Pid::from_child(&child);
        let replies = BufReader::new(child.stdout.take().expect("standard output is piped"));
        let mut launcher = LauncherHandle {
            child,
            replies,
            buffer: Vec::new(),
            loaded: Vec::new(),
            affinity: None,
            watch: MachineWatch::new(setup.kind),
            cancel: cancel.clone(),
            on_cancel: Some(cancel.on_cancel(move || _ = kill_process(pid, Signal::TERM))),
            _scratch: None,
        };
        launcher.ask::<()>(setup)?;
        Ok(launcher)
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &impl Serialize) -> Result<T, ExecError> {
        if self.cancel.is_cancelled() {
            return Err(ExecError::Interrupted);
        }
        let requests = self.child.stdin.as_mut().expect("standard input is piped");
        let reply =
            wire::send(requests, message).and_then(|()| wire::receive(&mut self.replies, &mut self.buffer));
        if reply.is_err() {
            self.end_session();
        }
        if self.cancel.is_cancelled() {
            Err(ExecError::Interrupted)
        } else {
            reply.unwrap_or(Err(ExecError::LauncherDied))
        }
    }

    /// Ends what a dead launcher left running. It led a session, which its programs cannot leave.
    fn end_session(&self) {
        let launcher = self.child.id() as i32;
        for process in procfs::all().filter(|process| process.session == launcher && process.pid != launcher)
        {
            let _ = Pid::from_raw(process.pid).map(|pid| kill_process(pid, Signal::KILL));
        }
    }
}

impl Drop for LauncherHandle {
    fn drop(&mut self) {
        self.affinity = None;
        self.on_cancel = None;
        drop(self.child.stdin.take());
        if !matches!(self.child.wait_timeout(Duration::from_millis(500)), Ok(Some(_))) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
