//! What an executor is asked to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::data_file::DataFile;
use crate::report::Breach;
use crate::warm::WarmStart;

/// The bytes that a bot's files may hold, not counting its input.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// A language's known-good program gets at least this much, so that it does not fail for a tight limit.
pub const KNOWN_GOOD_MEMORY_MIB: u64 = 256;
/// The files and folders that a bot may make.
pub const MAX_FILES: u64 = 256;
/// The files and folders that a build may have.
pub const MAX_BUILD_FILES: u64 = 100_000;
/// The threads that a bot may have at once.
pub const MAX_THREADS: u64 = 64;

/// In [`Program::read`], this path stands for the program's own map of its memory. Mono finds its stack there.
pub const OWN_MEMORY_MAP: &str = "/proc/self/maps";

/// A command, its environment, and the files that it may read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    /// The first is the executable's path. No `PATH` is searched.
    pub argv: Vec<OsString>,
    /// Entries of the form `NAME=value`.
    pub env: Vec<OsString>,
    /// Files and folders that it may read and execute. Those that do not exist are passed over.
    pub read: Vec<PathBuf>,
    /// What its folder holds at the start of each move, besides the input.
    pub data: Vec<DataFile>,
    /// From the executor. A program that stays alive is started cold all the same.
    pub warm: Option<WarmStart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProgramKind {
    /// A bot or a judge: one process, in a folder that is emptied after it.
    Bot,
    /// A tree of processes, whose files are kept.
    Compiler,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RunLimits {
    /// CPU time, plus the time for which every thread slept.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes in its folder.
    pub files: u64,
    /// Bytes kept of its output file, and of the start of its standard output.
    pub output: usize,
    /// Bytes kept of the end of its standard error.
    pub stderr: usize,
}

/// One run of a bot or a judge, in a folder that holds only its input, its data files and its kept files.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MoveJob<'a> {
    pub limits: RunLimits,
    pub input_name: &'a str,
    pub input: &'a str,
    /// Whether the input comes on standard input too.
    pub on_stdin: bool,
    pub output_name: &'a str,
    /// More entries for its environment, each `NAME=value`, with spaces between them.
    pub variables: &'a str,
    /// From [`KeptFiles`](crate::KeptFiles), if the bot keeps its files. They count against its limits.
    pub kept_files: Option<&'a [u8]>,
}

/// One run of a compiler, with all that it starts. Its standard error is joined to its standard output.
pub struct BuildJob<'a> {
    pub program: Program,
    /// The only folder that it may change.
    pub folder: &'a Path,
    pub working_directory: &'a Path,
    pub limits: RunLimits,
}

/// One turn of a program that stays alive. Its standard input stays open, and it is stopped between turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TurnJob<'a> {
    /// The time is this turn's. Memory and files count over the program's whole life. The input goes to
    /// standard input, and at the start into the input file too.
    #[serde(borrow)]
    pub job: MoveJob<'a>,
    #[serde(borrow)]
    pub reply_end: ReplyEnd<'a>,
}

/// Where a reply ends in a program's standard output. What follows belongs to its next reply.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ReplyEnd<'a> {
    AfterLines(u32),
    /// After the first line that ends with this text.
    AfterMarker(&'a str),
    /// After the first line that starts with this text, perhaps after spaces. With no text, after the first empty line.
    AfterLineStarting(&'a str),
}

impl ReplyEnd<'_> {
    /// Whether a reply is whole when it has this many lines, of which this is the last.
    pub fn is_reached(self, lines: u32, last_line: &[u8]) -> bool {
        match self {
            ReplyEnd::AfterLines(wanted) => lines == wanted,
            ReplyEnd::AfterMarker(marker) => last_line.trim_ascii_end().ends_with(marker.as_bytes()),
            ReplyEnd::AfterLineStarting("") => lines > 0 && last_line.trim_ascii().is_empty(),
            ReplyEnd::AfterLineStarting(start) => [last_line, last_line.trim_ascii_start()]
                .iter()
                .any(|line| line.starts_with(start.as_bytes())),
        }
    }
}

impl RunLimits {
    /// How long a program may wait for a CPU or a disk before the machine is blamed.
    pub fn longest_wait(self) -> Duration {
        (self.time * 30).max(Duration::from_secs(3))
    }

    /// The first passed limit in the order of [`Breach`]. `other` is one on files or threads.
    pub fn first_breach(self, memory: u64, other: Option<Breach>, time: Duration) -> Option<Breach> {
        (memory > self.memory)
            .then_some(Breach::Memory)
            .or(other)
            .or((time > self.time).then_some(Breach::Time))
    }

    /// What is left of them after the charge for a warm start.
    pub fn after_charge(self, warm: &WarmStart) -> RunLimits {
        RunLimits {
            time: self.time.saturating_sub(warm.time),
            memory: self.memory.saturating_add_signed(-warm.memory),
            ..self
        }
    }
}
