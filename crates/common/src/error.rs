//! Why a command could not do its job. A contestant's failure is never one of these: it is a forfeit.

use std::io;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage or input: status 2.
    #[error("{0}")]
    Input(String),
    /// The referee or its machine failed: status 3.
    #[error("{0}")]
    Machine(String),
    /// The job was cancelled: status 130.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn status(&self) -> u8 {
        match self {
            Error::Input(_) => 2,
            Error::Machine(_) => 3,
            Error::Interrupted => 130,
        }
    }

    /// For `map_err` on a path that the user named: gives [`Error::Input`]. A full or failing disk is
    /// the machine's fault all the same.
    pub fn input_io<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Error + 'a {
        use io::ErrorKind::*;
        move |error| {
            let advice = match error.kind() {
                NotFound | NotADirectory | IsADirectory | AlreadyExists | InvalidFilename => "check the path",
                PermissionDenied | ReadOnlyFilesystem => "check its permissions, or name another place",
                _ => return Error::machine_io(verb, path)(error),
            };
            Error::Input(format!("cannot {verb} {}: {error}; {advice}", path.display()))
        }
    }

    /// Says in which `step` of a contestant's the machine failed, such as "a move". Other errors stay as they are.
    #[must_use]
    pub fn during(self, step: &str, name: &str) -> Error {
        match self {
            Error::Machine(why) => Error::Machine(format!("in {step} of {name}: {why}")),
            other => other,
        }
    }

    /// For `map_err` on starting a thread.
    pub fn no_thread(error: io::Error) -> Error {
        Error::Machine(format!("cannot start a thread: {error}; check `ulimit -u` and `ulimit -v`"))
    }

    /// For `map_err` on a path that the referee chose: gives [`Error::Machine`].
    pub fn machine_io<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Error + 'a {
        move |error| Error::Machine(format!("cannot {verb} {}: {error}", path.display()))
    }
}

/// Returns an [`Error::Input`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Input(format!($($message)*))) };
}
