//! The Linux executor.

use std::path::PathBuf;

use referee_common::CancelToken;
use referee_exec::{
    BuildJob, CallerThread, ExecError, Executor, Isolation, Launcher, ProgramKind, RunReport,
};

use crate::client::LauncherHandle;
use crate::readable::{THIS_EXECUTABLE, readable};
use crate::scratch::clear_stale_scratch;
use crate::seal::Seal;

pub struct LinuxExecutor {
    seal: Option<Seal>,
    cancel: CancelToken,
}

impl LinuxExecutor {
    /// Without a seal, only the limits apply. This also removes the folders that a killed referee left.
    pub fn new(seal: Option<Seal>, cancel: &CancelToken) -> LinuxExecutor {
        clear_stale_scratch();
        LinuxExecutor { seal, cancel: cancel.clone() }
    }
}

impl Executor for LinuxExecutor {
    fn isolation(&self) -> Isolation {
        self.seal.map_or(Isolation::None, |seal| Isolation::Landlock { version: seal.landlock })
    }

    fn launcher(&self, caller: CallerThread) -> Result<Box<dyn Launcher>, ExecError> {
        Ok(Box::new(LauncherHandle::for_moves(self.seal, caller, &self.cancel)?))
    }

    fn compile(&self, job: BuildJob) -> Result<RunReport, ExecError> {
        LauncherHandle::compile(self.seal, job, &self.cancel)
    }

    fn readable(&self, kind: ProgramKind, own: Vec<PathBuf>) -> Vec<PathBuf> {
        readable(kind, own)
    }

    fn this_executable(&self) -> PathBuf {
        THIS_EXECUTABLE.into()
    }
}
