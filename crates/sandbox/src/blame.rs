//! Telling a failure that the machine may have caused from one of the program's own.

use std::path::Path;

use referee_exec::{ExecError, Exit, Program, ProgramKind, RunLimits, RunReport};
use rustix::io::Errno;

use crate::{host_limits, procfs};

/// Looks at the failed runs of one launcher.
pub struct MachineWatch {
    kind: ProgramKind,
    /// How many processes the kernel had killed for lack of memory, when we last looked.
    oom_kills: u64,
}

impl MachineWatch {
    pub fn new(kind: ProgramKind) -> MachineWatch {
        MachineWatch { kind, oom_kills: procfs::oom_kills() }
    }

    /// Fails if the machine could be why this run failed.
    pub fn check(
        &mut self,
        program: &Program,
        limits: RunLimits,
        report: &RunReport,
    ) -> Result<(), ExecError> {
        if report.exit == Exit::Code(0) {
            return Ok(());
        }
        check_start(program, report.exit)?;
        if let Some(low) =
            host_limits::shortfalls(self.kind, limits).iter().find(|low| low.may_explain(report))
        {
            return Err(ExecError::LowLimit(low.to_string()));
        }
        // A compiler whose child is killed exits with an ordinary status.
        let may_be_killed = self.kind == ProgramKind::Compiler || report.exit == Exit::Signal(libc::SIGKILL);
        if may_be_killed && report.breach.is_none() {
            let before = std::mem::replace(&mut self.oom_kills, procfs::oom_kills());
            if self.oom_kills > before {
                return Err(ExecError::OutOfMemory);
            }
        }
        Ok(())
    }
}

/// A program that did not start is at fault itself, unless its file is gone or the machine was short of something.
fn check_start(program: &Program, exit: Exit) -> Result<(), ExecError> {
    let Exit::NotStarted(errno) = exit else { return Ok(()) };
    let error = Errno::from_raw_os_error(errno);
    let executable = Path::new(&program.argv[0]);
    if [Errno::AGAIN, Errno::TXTBSY, Errno::NFILE, Errno::IO].contains(&error) || !executable.exists() {
        return Err(ExecError::Failed(format!("cannot start {}: {error}", executable.display())));
    }
    Ok(())
}
