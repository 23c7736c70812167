//! Runs one worker's moves, and tries a move again so that a fault of the machine does not become a forfeit.
//! A bot keeps nothing between moves, so running one move again is the same as playing its game again.

use std::sync::Arc;
use std::time::Duration;

use referee_common::{Error, Result};
use referee_exec::{Breach, CallerThread, ExecError, Executor, Exit, Launcher, MoveJob, Program, RunReport};

/// How often a move is tried while the machine is starved or out of space.
const TRIES: u32 = 3;

pub struct Runner {
    executor: Arc<dyn Executor>,
    caller: CallerThread,
    /// A program that is known to work. If it fails as a bot did, the fault is the machine's.
    known_good: Arc<Program>,
    /// Started for the first move, and again after a failure.
    launcher: Option<Box<dyn Launcher>>,
}

impl Runner {
    pub fn new(executor: Arc<dyn Executor>, caller: CallerThread, known_good: Arc<Program>) -> Runner {
        Runner { executor, caller, known_good, launcher: None }
    }

    /// Gives `None` if the launcher dies whenever it runs this program, and not when it runs another.
    pub(crate) fn run(&mut self, program: &Arc<Program>, job: MoveJob) -> Result<Option<RunReport>> {
        let (mut launcher_died, mut was_killed, mut tries) = (false, false, 0);
        loop {
            let error = match self.run_once(program, job) {
                Ok(report) if report.was_killed_from_outside() && !was_killed => {
                    was_killed = true;
                    // If the whole machine is being shut down, the referee gets its own signal meanwhile.
                    std::thread::sleep(Duration::from_millis(100));
                    continue;
                }
                Ok(report) if lacked_space(&report) => {
                    ExecError::DiskFull("the folder for moves; set REFEREE_SCRATCH to a roomier one".into())
                }
                Ok(report) => return Ok(Some(report)),
                Err(ExecError::LauncherDied) if !launcher_died => {
                    launcher_died = true;
                    continue;
                }
                Err(ExecError::LauncherDied) => return self.check_launchers_work(job).map(|()| None),
                Err(ExecError::Interrupted) => return Err(Error::Interrupted),
                Err(error) => error,
            };
            tries += 1;
            if tries == TRIES {
                return Err(error.into());
            }
            std::thread::sleep(Duration::from_millis(400));
        }
    }

    fn run_once(&mut self, program: &Arc<Program>, job: MoveJob) -> Result<RunReport, ExecError> {
        let mut launcher = match self.launcher.take() {
            Some(launcher) => launcher,
            None => self.executor.launcher(self.caller)?,
        };
        let report = launcher.run(program, job)?;
        self.launcher = Some(launcher);
        Ok(report)
    }

    fn check_launchers_work(&mut self, job: MoveJob) -> Result<()> {
        match self.run_once(&self.known_good.clone(), job) {
            Ok(_) => Ok(()),
            Err(ExecError::LauncherDied) => Err(Error::Machine(
                "launchers keep dying, whichever bot they run; try `referee doctor`".into(),
            )),
            Err(error) => Err(error.into()),
        }
    }
}

/// Whether the disk was full during the run, without the program having passed its own limit on files.
fn lacked_space(report: &RunReport) -> bool {
    report.disk_was_full
        && !matches!(report.exit, Exit::NotStarted(_))
        && !matches!(report.breach, Some(Breach::FileBytes | Breach::FileCount))
}
