//! The executor that has no sandbox.

use std::path::PathBuf;

use referee_common::{CancelToken, Error, Result};
use referee_exec::{
    BuildJob, CallerThread, ExecError, Executor, Isolation, Launcher, LiveLauncher, ProgramKind, RunLimits,
    RunReport,
};

use crate::client::PortableLauncher;

pub struct PortableExecutor {
    this_executable: PathBuf,
    cancel: CancelToken,
}

impl PortableExecutor {
    pub fn new(cancel: &CancelToken) -> Result<PortableExecutor> {
        let this_executable = std::env::current_exe()
            .map_err(|error| Error::Machine(format!("cannot find the referee's own executable: {error}")))?;
        Ok(PortableExecutor { this_executable, cancel: cancel.clone() })
    }

    fn start_launcher(&self) -> Result<PortableLauncher, ExecError> {
        PortableLauncher::start(&self.this_executable, &self.cancel)
    }
}

impl Executor for PortableExecutor {
    fn isolation(&self) -> Isolation {
        Isolation::NotOffered
    }

    fn launcher(&self, _caller: CallerThread) -> Result<Box<dyn Launcher>, ExecError> {
        Ok(Box::new(self.start_launcher()?))
    }

    fn live_launcher(&self, _caller: CallerThread) -> Result<Box<dyn LiveLauncher>, ExecError> {
        Ok(Box::new(self.start_launcher()?))
    }

    fn compile(&self, job: BuildJob) -> Result<RunReport, ExecError> {
        self.start_launcher()?.compile(job)
    }

    /// Every program may read all that the user may.
    fn readable(&self, _kind: ProgramKind, own: Vec<PathBuf>) -> Vec<PathBuf> {
        own
    }

    fn shortfalls(&self, _kind: ProgramKind, _limits: RunLimits) -> Vec<String> {
        Vec::new()
    }

    fn this_executable(&self) -> PathBuf {
        self.this_executable.clone()
    }
}
