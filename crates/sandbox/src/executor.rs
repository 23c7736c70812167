//! The Linux executor.

use std::path::PathBuf;

use referee_common::CancelToken;
use referee_exec::{
    BuildJob, CallerThread, ExecError, Executor, Isolation, Launcher, LiveLauncher, Program, ProgramKind,
    PythonImports, RunLimits, RunReport, WarmStart,
};

use crate::client::LauncherHandle;
use crate::confinement::Sandbox;
use crate::host_limits;
use crate::readable::{THIS_EXECUTABLE, readable};
use crate::scratch::clear_stale_scratch;
use crate::warm_trial::WarmTrials;

pub struct LinuxExecutor {
    sandbox: Option<Sandbox>,
    cancel: CancelToken,
    warm_trials: WarmTrials,
}

impl LinuxExecutor {
    /// Without a sandbox, only the limits apply. This also removes the folders that a killed referee left.
    pub fn new(sandbox: Option<Sandbox>, cancel: &CancelToken) -> LinuxExecutor {
        clear_stale_scratch();
        LinuxExecutor { sandbox, cancel: cancel.clone(), warm_trials: WarmTrials::default() }
    }
}

impl Executor for LinuxExecutor {
    fn isolation(&self) -> Isolation {
        self.sandbox.map_or(Isolation::None, |sandbox| Isolation::Landlock { version: sandbox.landlock })
    }

    fn launcher(&self, caller: CallerThread) -> Result<Box<dyn Launcher>, ExecError> {
        Ok(Box::new(LauncherHandle::for_moves(self.sandbox, false, caller, &self.cancel)?))
    }

    fn live_launcher(&self, caller: CallerThread) -> Result<Box<dyn LiveLauncher>, ExecError> {
        Ok(Box::new(LauncherHandle::for_moves(self.sandbox, true, caller, &self.cancel)?))
    }

    fn compile(&self, job: BuildJob) -> Result<RunReport, ExecError> {
        LauncherHandle::compile(self.sandbox, job, &self.cancel)
    }

    fn warm_start(&self, program: &Program, imports: &PythonImports) -> Result<Option<WarmStart>, ExecError> {
        self.warm_trials.warm_start(program, imports, || self.launcher(CallerThread::Other))
    }

    fn readable(&self, kind: ProgramKind, own: Vec<PathBuf>) -> Vec<PathBuf> {
        readable(kind, own)
    }

    fn shortfalls(&self, kind: ProgramKind, limits: RunLimits) -> Vec<String> {
        host_limits::shortfalls(kind, limits).iter().map(ToString::to_string).collect()
    }

    fn this_executable(&self) -> PathBuf {
        THIS_EXECUTABLE.into()
    }
}
