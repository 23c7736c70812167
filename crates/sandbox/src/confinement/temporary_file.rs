//! A file without a name, for a bot that opens one with `O_TMPFILE`.
//!
//! It is made in the bot's own folder, whichever folder the call names, so the path is never read. The
//! launcher counts it like any deleted file that the bot holds open.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use super::Key;
use super::policy::OPENS;

// SECCOMP_IOCTL_NOTIF_ADDFD.
const ADD_DESCRIPTOR: usize = 0x4018_2103;

/// The flags of a waiting call, if it opens a file.
pub fn open_flags(call: &libc::seccomp_notif) -> Option<i32> {
    let (_, place) = OPENS.iter().find(|(number, _)| *number == libc::c_long::from(call.data.nr))?;
    Some(call.data.args[*place as usize] as i32)
}

/// Makes the file, and gives it to the caller of the waiting call `call_id`. Returns its descriptor there.
pub fn give(listener: BorrowedFd, key: Key, call_id: u64, flags: i32, folder: &Path) -> io::Result<i64> {
    let file = create(key, flags, folder)?;
    let request = libc::seccomp_notif_addfd {
        id: call_id,
        flags: 0,
        srcfd: file.as_raw_fd() as u32,
        newfd: 0,
        newfd_flags: (flags & libc::O_CLOEXEC) as u32,
    };
    let arguments = [listener.as_raw_fd() as usize, ADD_DESCRIPTOR, &raw const request as usize, 0];
    // SAFETY: the kernel only reads `request`, whose size the request number states.
    unsafe { key.call(libc::SYS_ioctl, arguments) }.map(|descriptor| descriptor as i64)
}

fn create(key: Key, flags: i32, folder: &Path) -> io::Result<OwnedFd> {
    let folder = rustix::fs::open(folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let callers_flags = flags & (libc::O_ACCMODE | libc::O_EXCL | libc::O_APPEND);
    let flags = callers_flags | libc::O_TMPFILE | libc::O_CLOEXEC;
    let arguments = [folder.as_raw_fd() as usize, c".".as_ptr() as usize, flags as usize, 0o600];
    // SAFETY: the kernel only reads the path, a constant C string, and returns a new descriptor that nobody else owns.
    Ok(unsafe { OwnedFd::from_raw_fd(key.call(libc::SYS_openat, arguments)? as i32) })
}
