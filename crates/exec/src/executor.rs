//! What an operating system must offer to the referee.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{
    BuildJob, ExecError, MoveJob, Program, ProgramKind, PythonImports, RunLimits, RunReport, TurnJob,
    WarmStart,
};

/// Runs other people's programs under limits. Linux has one implementation, and the other systems share another.
///
/// - Whatever a program does, passing a limit included, is told in an `Ok` report. An error is never
///   the program's fault.
/// - When a call returns, the program and all that it started have ended, or, under a
///   [`LiveLauncher`], have stopped.
/// - An executor is made with a cancel token. Once that is cancelled it ends its programs, and every
///   call gives [`ExecError::Interrupted`].
pub trait Executor: Send + Sync {
    fn isolation(&self) -> Isolation;

    /// Starts a launcher, which one worker keeps for many moves.
    fn launcher(&self, caller: CallerThread) -> Result<Box<dyn Launcher>, ExecError>;

    /// Starts a launcher for programs that stay alive, which one worker keeps for many games.
    fn live_launcher(&self, caller: CallerThread) -> Result<Box<dyn LiveLauncher>, ExecError>;

    fn compile(&self, job: BuildJob) -> Result<RunReport, ExecError>;

    /// How a program of the form `python -B SCRIPT ...` can be started warm, if a bot could tell that from a cold
    /// start only by its speed. None of its code is run. The result is what goes into [`Program::warm`].
    fn warm_start(
        &self,
        _program: &Program,
        _imports: &PythonImports,
    ) -> Result<Option<WarmStart>, ExecError> {
        Ok(None)
    }

    /// All that a program of this kind must be allowed to read: `own`, and the system's libraries or
    /// tools. The result is what goes into [`Program::read`].
    fn readable(&self, kind: ProgramKind, own: Vec<PathBuf>) -> Vec<PathBuf>;

    /// Each way in which this machine cannot give these limits. A run whose failure one of them could
    /// explain gives [`ExecError::LowLimit`].
    fn shortfalls(&self, kind: ProgramKind, limits: RunLimits) -> Vec<String>;

    /// A path that starts the referee's own executable, even if its file has been replaced since.
    fn this_executable(&self) -> PathBuf;
}

/// Runs moves, one at a time. Nothing that one move leaves behind reaches the next.
/// After an error, drop the launcher and start another.
pub trait Launcher: Send {
    /// Give the same `Arc` for each move of a program, so that the launcher can keep it prepared.
    fn run(&mut self, program: &Arc<Program>, job: MoveJob) -> Result<RunReport, ExecError>;
}

/// Runs one program at a time, over many turns. Between its turns the program does not run. Nothing that
/// it leaves behind reaches the next program. After an error, drop the launcher and start another.
pub trait LiveLauncher: Send {
    /// Starts the program unless it is alive, and returns when it has replied, ended, or passed a limit.
    /// A whole reply counts even if the program ends right after it; the next turn then reports that end.
    fn turn(&mut self, program: &Arc<Program>, job: TurnJob) -> Result<RunReport, ExecError>;

    /// Ends the program, if it is alive.
    fn end(&mut self) -> Result<(), ExecError>;
}

/// What keeps a program away from other files and processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// Nothing: only the limits apply.
    None,
    /// Nothing, from an executor that has no sandbox to switch on.
    NotOffered,
    /// Landlock of this version, and seccomp.
    Landlock { version: u32 },
}

impl Isolation {
    pub fn is_sandboxed(self) -> bool {
        matches!(self, Isolation::Landlock { .. })
    }
}

/// The thread that starts and uses a launcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallerThread {
    /// It only runs moves, and outlives the launcher, so the executor may keep both on one core.
    Worker,
    Other,
}
