//! The sandbox: Landlock for files, seccomp for everything else, and no capabilities.
//!
//! A launcher installs the seccomp filter on itself once, and every program inherits it. The
//! launcher passes the filter with a [`Key`] that no program can learn, so a move pays for no
//! filter of its own. Landlock's ruleset is made once for a program and applied on each move.

mod bpf;
mod key;
mod landlock;
mod policy;
mod privileges;
mod supervisor;
mod target;
mod temporary_file;

use std::path::Path;

use referee_exec::{ExecError, ProgramKind};
use serde::{Deserialize, Serialize};

pub(crate) use key::Key;
pub(crate) use landlock::{allow_own_memory_map, ruleset};
pub(crate) use policy::WARM_FORK;
pub(crate) use supervisor::Supervisor;

const LISTENER_TAKEN: &str = "another program holds the one seccomp listener, which guards signals before Linux 6.12. \
    WSL2 does that with networkingMode=mirrored: set networkingMode=nat in .wslconfig and run `wsl --shutdown`, \
    or move to Linux 6.12 or later";

/// The layers that a launcher applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    /// The Landlock version to use, from 1 up to the kernel's. Seccomp covers what it lacks.
    pub landlock: u32,
}

impl Sandbox {
    /// The strongest sandbox that this machine gives, or why it gives none.
    pub fn available() -> Result<Sandbox, String> {
        const FIX: &str = "it needs Linux 5.13 or later, with landlock in the boot parameter lsm=";
        let cap = std::env::var("REFEREE_LANDLOCK_MAX").ok().and_then(|cap| cap.parse().ok());
        match landlock::landlock_version(cap.unwrap_or(u32::MAX)) {
            Err(error) => Err(format!("Landlock is not available ({error}); {FIX}")),
            Ok(0) => Err(format!("Landlock is switched off by REFEREE_LANDLOCK_MAX; {FIX}")),
            Ok(_) if !seccomp_available() => Err("seccomp filters are not available".into()),
            Ok(landlock) if !(Sandbox { landlock }).scopes_signals() && listener_is_taken() => {
                Err(LISTENER_TAKEN.into())
            }
            Ok(landlock) => Ok(Sandbox { landlock }),
        }
    }

    /// Confines this process, for good, and all that it starts.
    pub(crate) fn install(
        self,
        kind: ProgramKind,
        is_live: bool,
        key: Key,
        folder: &Path,
    ) -> Result<Option<Supervisor>, ExecError> {
        privileges::drop_all().map_err(ExecError::doing("drop its privileges"))?;
        let filter = |supervised| bpf::compile(&policy::policy(self, kind, is_live, supervised), key);
        match bpf::install_with_listener(&filter(true)) {
            Ok(listener) => Ok(Some(Supervisor::new(listener, key, folder))),
            // A process has one listener at most, and some containers have taken it.
            Err(_) if self.scopes_signals() => bpf::install(&filter(false))
                .map(|()| None)
                .map_err(ExecError::doing("install its seccomp filter")),
            Err(error) => {
                Err(ExecError::doing("listen to seccomp, which guards signals before Linux 6.12")(error))
            }
        }
    }

    fn scopes_signals(self) -> bool {
        self.landlock >= 6
    }
}

/// Tries to install a listener, with a filter that allows everything, on a thread that then ends.
fn listener_is_taken() -> bool {
    let try_one = || {
        rustix::thread::set_no_new_privs(true)?;
        bpf::install_with_listener(&bpf::allow_everything())
    };
    let outcome = std::thread::Builder::new().spawn(try_one).map(|thread| thread.join());
    matches!(outcome, Ok(Ok(Err(error))) if error.raw_os_error() == Some(libc::EBUSY))
}

/// Whether this kernel takes seccomp filters.
fn seccomp_available() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: this operation only reads the `u32` behind its last argument.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) == 0 }
}
