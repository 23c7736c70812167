//! Runs one worker's moves, and tries a move again so that a fault of the machine does not become a forfeit.
//! All that a bot keeps between moves is in its job, so running one move again is the same as playing its game again.
//! A program that stays alive does keep something, so its whole game is played again.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use referee_common::{Error, Result};
use referee_exec::{
    Breach, CallerThread, ExecError, Executor, Exit, Launcher, LiveLauncher, MoveJob, Program, RunReport,
    TurnJob,
};

/// How often a move is tried while the machine is starved or out of space.
const TRIES: u32 = 3;

pub struct Runner {
    executor: Arc<dyn Executor>,
    caller: CallerThread,
    /// A program that is known to work. If it fails as a bot did, the fault is the machine's.
    known_good: Arc<Program>,
    /// Started for the first move, and again after a failure.
    launcher: Option<Box<dyn Launcher>>,
    idle: IdleLaunchers,
    /// Whether the game in play is being played again after a fault.
    is_replay: bool,
    /// Whether the machine has failed under a live program of the game in play.
    is_spoiled: bool,
}

/// The launchers for live programs that have none just now.
type IdleLaunchers = Arc<Mutex<Vec<Box<dyn LiveLauncher>>>>;

/// A program that stays alive from one turn to the next. Dropping this ends it.
#[derive(Default)]
pub struct LiveSession {
    /// While the program is alive: its launcher, and where that goes back to.
    alive: Option<(Box<dyn LiveLauncher>, IdleLaunchers)>,
}

impl LiveSession {
    pub fn is_alive(&self) -> bool {
        self.alive.is_some()
    }
}

impl Drop for LiveSession {
    fn drop(&mut self) {
        if let Some((mut launcher, idle)) = self.alive.take()
            && launcher.end().is_ok()
        {
            idle.lock().expect("no holder panics").push(launcher);
        }
    }
}

impl Runner {
    pub fn new(executor: Arc<dyn Executor>, caller: CallerThread, known_good: Arc<Program>) -> Runner {
        Runner {
            executor,
            caller,
            known_good,
            launcher: None,
            idle: Arc::default(),
            is_replay: false,
            is_spoiled: false,
        }
    }

    /// Gives `None` if the launcher dies whenever it runs this program, and not when it runs another.
    pub(crate) fn run(&mut self, program: &Arc<Program>, job: MoveJob) -> Result<Option<RunReport>> {
        let mut launcher_died = false;
        let mut was_killed = false;
        let mut tries = 0;
        loop {
            let error = match self.run_once(program, job) {
                Ok(report) if report.was_killed_from_outside() && !was_killed => {
                    was_killed = true;
                    // If the whole machine is being shut down, the referee gets its own signal meanwhile.
                    std::thread::sleep(Duration::from_millis(100));
                    continue;
                }
                Ok(report) if lacked_space(&report) => no_space(),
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

    /// Calls `play` again whenever the machine has failed under one of its live programs.
    pub fn whole_game<T>(&mut self, mut play: impl FnMut(&mut Runner) -> Result<T>) -> Result<T> {
        for tries in 1.. {
            self.is_replay = tries > 1;
            self.is_spoiled = false;
            match play(self) {
                Err(Error::Machine(_)) if self.is_spoiled && tries < TRIES => {
                    std::thread::sleep(Duration::from_millis(400))
                }
                outcome => return outcome,
            }
        }
        unreachable!("the last try returns")
    }

    /// As [`Runner::run`], for one turn of a live program. What would be tried again there is an error here,
    /// which [`Runner::whole_game`] answers.
    pub(crate) fn turn(
        &mut self,
        session: &mut LiveSession,
        program: &Arc<Program>,
        turn: TurnJob,
    ) -> Result<Option<RunReport>> {
        let error = match self.turn_once(session, program, turn) {
            Ok(report) if report.was_killed_from_outside() && !self.is_replay => {
                ExecError::Failed("it was killed from outside".into())
            }
            Ok(report) if lacked_space(&report) => no_space(),
            Ok(report) => return Ok(Some(report)),
            Err(ExecError::LauncherDied) if self.is_replay => {
                return self.check_launchers_work(turn.job).map(|()| None);
            }
            Err(error) => error,
        };
        self.is_spoiled = true;
        Err(error.into())
    }

    fn turn_once(
        &mut self,
        session: &mut LiveSession,
        program: &Arc<Program>,
        turn: TurnJob,
    ) -> Result<RunReport, ExecError> {
        let own = session.alive.take().map(|(launcher, _)| launcher);
        let found = own.or_else(|| self.idle.lock().expect("no holder panics").pop());
        let mut launcher = found.map_or_else(|| self.executor.live_launcher(self.caller), Ok)?;
        // Whatever has harmed this launcher may have harmed the idle ones too.
        let report = launcher.turn(program, turn).inspect_err(|_| self.idle = Arc::default())?;
        if report.is_alive {
            session.alive = Some((launcher, self.idle.clone()));
        } else {
            self.idle.lock().expect("no holder panics").push(launcher);
        }
        Ok(report)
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

fn no_space() -> ExecError {
    ExecError::DiskFull("the folder for moves; set REFEREE_SCRATCH to a roomier one".into())
}

/// Whether the disk was full during the run, without the program having passed its own limit on files.
fn lacked_space(report: &RunReport) -> bool {
    report.disk_was_full
        && !matches!(report.exit, Exit::NotStarted(_))
        && !matches!(report.breach, Some(Breach::FileBytes | Breach::FileCount))
}
