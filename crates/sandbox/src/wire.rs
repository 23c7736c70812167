//! Messages between the referee and a launcher, each preceded by its length.

use std::ffi::OsString;
use std::io::{self, BufWriter, Read, Write};

use postcard::ser_flavors::Size;
use referee_exec::{MoveJob, Program, ProgramKind, ReplyEnd, RunLimits};
use serde::{Deserialize, Serialize};

use crate::seal::Seal;

/// The first message. The answer is a `Result<(), ExecError>`.
#[derive(Serialize, Deserialize)]
pub struct LauncherSetup {
    /// The one folder that programs may change.
    pub folder: OsString,
    pub kind: ProgramKind,
    pub seal: Option<Seal>,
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
    /// Ends the program that is alive. The answer is a `Result<(), ExecError>`.
    End,
    Compile {
        program: Program,
        cwd: OsString,
        limits: RunLimits,
    },
}

/// The programs that a launcher keeps ready: all of a small contest. Each holds a descriptor.
pub const SLOTS: usize = 16;

/// A small message is one write. A long input in it is not copied.
pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let length: usize =
        postcard::serialize_with_flavor(message, Size::default()).map_err(io::Error::other)?;
    let mut to = BufWriter::with_capacity((length + 4).min(64 << 10), to);
    to.write_all(&u32::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
    postcard::to_io(message, &mut to).map_err(io::Error::other)?.flush()
}

pub fn receive<'a, T: Deserialize<'a>>(from: &mut impl Read, buffer: &'a mut Vec<u8>) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    buffer.resize(u32::from_le_bytes(length) as usize, 0);
    from.read_exact(buffer)?;
    postcard::from_bytes(buffer).map_err(io::Error::other)
}
