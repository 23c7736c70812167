//! What the referee sends to a launcher.

use std::ffi::OsString;

use referee_exec::{MoveJob, Program, ProgramKind, ReplyEnd, RunLimits};
use serde::{Deserialize, Serialize};

use crate::confinement::Sandbox;

/// The first message. The answer is a `Result<(), ExecError>`.
#[derive(Serialize, Deserialize)]
pub struct LauncherSetup {
    /// The one folder that programs may change.
    pub folder: OsString,
    pub kind: ProgramKind,
    pub sandbox: Option<Sandbox>,
    /// Whether its programs stay alive between turns.
    pub is_live: bool,
}

/// Every later message. The answer is a `Result<RunReport, ExecError>`.
#[derive(Serialize, Deserialize)]
pub enum LauncherRequest<'a> {
    /// Runs the program that one of the launcher's slots holds, or, with `reply_end`, gives it a turn.
    Run {
        slot: usize,
        /// It is made ready in that slot first.
        load: Option<Program>,
        #[serde(borrow)]
        job: MoveJob<'a>,
        #[serde(borrow)]
        reply_end: Option<ReplyEnd<'a>>,
    },
    /// Ends the program that is alive, and empties the folder. The answer is a `Result<(), ExecError>`.
    End,
    Compile {
        program: Program,
        cwd: OsString,
        limits: RunLimits,
    },
}

/// The programs that a launcher keeps ready: all of a small contest. Each holds a descriptor.
pub const SLOTS: usize = 16;
