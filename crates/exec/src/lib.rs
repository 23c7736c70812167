//! "Run this program under these limits", on any operating system. This crate holds the request, the
//! report, the trait between them and what executors share, and runs nothing itself. It serves `referee`, and its Rust API is
//! not stable.
//!
//! Enter at [`Executor`]. What a program did wrong is in its [`RunReport`]. What went wrong on our side
//! is an [`ExecError`].

mod data_file;
mod disk_watch;
mod error;
mod executor;
mod job;
mod kept_files;
mod report;
mod streams;
mod warm;
pub mod wire;

pub use data_file::DataFile;
pub use disk_watch::DiskWatch;
pub use error::ExecError;
pub use executor::{CallerThread, Executor, Isolation, Launcher, LiveLauncher};
pub use job::{
    BuildJob, KNOWN_GOOD_MEMORY_MIB, MAX_BUILD_FILES, MAX_FILE_BYTES, MAX_FILES, MAX_THREADS, MoveJob,
    OWN_MEMORY_MAP, Program, ProgramKind, ReplyEnd, RunLimits, TurnJob,
};
pub use kept_files::KeptFiles;
pub use report::{Breach, Exit, MAX_STRAYS, Output, RunReport};
pub use streams::{KeptBytes, ReplyBuffer};
pub use warm::{PythonImports, WarmStart};
