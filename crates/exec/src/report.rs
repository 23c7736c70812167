//! What a program did.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::kept_files::KeptFiles;

/// How many names [`RunReport::strays`] holds at most.
pub const MAX_STRAYS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
    /// The kernel would not start the executable, with this error number.
    NotStarted(i32),
    /// Windows ended it with this status, such as that of an access violation.
    Exception(u32),
}

/// A limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breach {
    Memory,
    FileBytes,
    FileCount,
    Threads,
    Time,
}

/// A file or a stream that a program wrote.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Output {
    #[default]
    Missing,
    /// Not a regular file but this, such as "a link".
    Special(String),
    /// `bytes` is as much as the limits keep, of `size` bytes in all.
    Data {
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
        size: u64,
    },
}

impl Output {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Output::Data { bytes, .. } => bytes,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunReport {
    pub exit: Exit,
    /// Where several limits were passed, the first in the order of [`Breach`].
    pub breach: Option<Breach>,
    pub cpu: Duration,
    pub asleep: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    pub output: Output,
    pub stdout: Output,
    pub stderr: Output,
    /// The names of the first few other files that it left.
    pub strays: Vec<String>,
    /// For its next move, if the job asked for them and it passed no limit.
    pub kept_files: KeptFiles,
    /// Whether the file system of its folder was seen full, so that a failure may not be its own.
    /// The launcher then keeps the folder's files until it is told to end the program; see [`crate::DiskWatch`].
    pub disk_was_full: bool,
    /// Whether it replied and may be given another turn. `exit` is then status 0.
    pub is_alive: bool,
}

impl RunReport {
    /// Of a program that has used and written nothing.
    pub fn of_exit(exit: Exit) -> RunReport {
        RunReport {
            exit,
            breach: None,
            cpu: Duration::ZERO,
            asleep: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
            output: Output::Missing,
            stdout: Output::Missing,
            stderr: Output::Missing,
            strays: Vec::new(),
            kept_files: KeptFiles::default(),
            disk_was_full: false,
            is_alive: false,
        }
    }

    /// The time that counts against the limit.
    pub fn time(&self) -> Duration {
        self.cpu + self.asleep
    }

    /// Whether it was ended by a signal of a shutdown or of the kernel's out-of-memory killer: SIGHUP,
    /// SIGINT, SIGKILL or SIGTERM. Java catches three of them, and exits with 128 plus the signal.
    pub fn was_killed_from_outside(&self) -> bool {
        self.breach.is_none()
            && matches!(self.exit, Exit::Signal(1 | 2 | 9 | 15) | Exit::Code(129 | 130 | 143))
    }
}
