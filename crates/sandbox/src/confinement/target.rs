//! The file whose mode or times a waiting call would change.
//!
//! The caller can rewrite its path after we have read it, so this may decide what the caller is
//! told, but never whether the call is made.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

/// Gives the file's full path, with no link left in it.
pub fn of(call: &libc::seccomp_notif) -> Option<PathBuf> {
    let [first, second, ..] = call.data.args;
    let (base, name) = match libc::c_long::from(call.data.nr) {
        libc::SYS_fchmod => (first as i32, 0),
        libc::SYS_fchmodat | libc::SYS_utimensat => (first as i32, second),
        _ => (libc::AT_FDCWD, first),
    };
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let mut path = caller.join(if base == libc::AT_FDCWD { "cwd".into() } else { format!("fd/{base}") });
    if name != 0 {
        let mut bytes = [0; 1024];
        let length = File::open(caller.join("mem")).ok()?.read_at(&mut bytes, name).ok()?;
        let name =
            Path::new(OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes[..length]).ok()?.to_bytes()));
        path = name.strip_prefix("/proc/self").map_or_else(|_| path.join(name), |rest| caller.join(rest));
    }
    let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
    std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()
}
