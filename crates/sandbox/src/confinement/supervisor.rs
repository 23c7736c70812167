//! The seccomp supervisor, which answers the calls that a filter cannot decide alone. It allows a call by
//! its registers only, since the program could change its memory between the check and the call.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use referee_exec::{MAX_FILES, MAX_THREADS};
use rustix::process::{Pid, getpgid};

use super::policy::{METADATA, SIGNALS};
use super::{Key, target, temporary_file};
use crate::procfs;

/// Each pair can hold a few hundred KiB outside the resident set.
const MAX_SOCKET_PAIRS: u32 = 8;
/// A mode and a time for every file. Looking one up takes the launcher's time, which no limit counts.
const MAX_LOOKUPS: u64 = 2 * MAX_FILES;
/// Making one takes the launcher's time too. Later calls are left to Landlock.
const MAX_TEMPORARY_FILES: u64 = 16 * MAX_FILES;

// SECCOMP_IOCTL_NOTIF_RECV and SECCOMP_IOCTL_NOTIF_SEND.
const RECEIVE: usize = 0xC050_2100;
const SEND: usize = 0xC018_2101;

pub struct Supervisor {
    listener: OwnedFd,
    key: Key,
    /// With no link in its path.
    folder: PathBuf,
    socket_pairs: u32,
    lookups: u64,
    temporary_files: u64,
    /// The fork server that has been told to fork, and has not yet.
    may_fork: Option<u32>,
}

impl Supervisor {
    pub(super) fn new(listener: OwnedFd, key: Key, folder: &Path) -> Supervisor {
        Supervisor {
            listener,
            key,
            folder: folder.into(),
            socket_pairs: 0,
            lookups: 0,
            temporary_files: 0,
            may_fork: None,
        }
    }

    /// Readable while a call waits.
    pub fn fd(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }

    pub fn reset(&mut self) {
        self.socket_pairs = 0;
        self.reset_for_turn();
    }

    pub fn allow_one_fork(&mut self, server: i32) {
        self.may_fork = Some(server as u32);
    }

    /// A program that stays alive keeps its sockets, but may look files up and make temporary ones again.
    pub fn reset_for_turn(&mut self) {
        self.lookups = 0;
        self.temporary_files = 0;
    }

    /// Answers one waiting call of the program whose first process, and so whose group, is `leader`.
    pub fn answer(&mut self, leader: i32) {
        let fd = self.listener.as_raw_fd() as usize;
        // SAFETY: the struct is plain integers, and the kernel wants it zeroed.
        let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the kernel fills `call`, whose size the request number states.
        if unsafe { self.key.call(libc::SYS_ioctl, [fd, RECEIVE, &raw mut call as usize, 0]) }.is_err() {
            return; // The caller was interrupted or has ended.
        }
        let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match self.temporary_file_for(&call) {
            Some(descriptor) => answer.val = descriptor,
            None => match self.decide(&call, leader) {
                Ok(()) => answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
                Err(errno) => answer.error = -errno,
            },
        }
        // SAFETY: the kernel only reads `answer`, whose size the request number states.
        let _ = unsafe { self.key.call(libc::SYS_ioctl, [fd, SEND, &raw const answer as usize, 0]) };
    }

    /// If the call asks for a temporary file, the descriptor of one that the caller now holds.
    fn temporary_file_for(&mut self, call: &libc::seccomp_notif) -> Option<i64> {
        let flags =
            temporary_file::open_flags(call).filter(|_| self.temporary_files < MAX_TEMPORARY_FILES)?;
        self.temporary_files += 1;
        temporary_file::give(self.listener.as_fd(), self.key, call.id, flags, &self.folder).ok()
    }

    /// An error number of 0 reports success for a call that is not made.
    fn decide(&mut self, call: &libc::seccomp_notif, leader: i32) -> Result<(), i32> {
        let (allowed, errno) = match libc::c_long::from(call.data.nr) {
            libc::SYS_clone if call.data.args[0] & libc::CLONE_THREAD as u64 == 0 => {
                (self.may_fork.take() == Some(call.pid), libc::EPERM)
            }
            libc::SYS_prctl => (call.data.args[1] == libc::SIGKILL as u64, libc::EPERM),
            libc::SYS_clone => (procfs::thread_count(leader) < MAX_THREADS, libc::EAGAIN),
            // From another thread, `exec` would shed the signal that ends a bot with its launcher.
            libc::SYS_execve => (call.pid == leader as u32, libc::EPERM),
            libc::SYS_socketpair => {
                self.socket_pairs = self.socket_pairs.saturating_add(1);
                (self.socket_pairs <= MAX_SOCKET_PAIRS, libc::EMFILE)
            }
            number if SIGNALS.contains(&number) => (is_own(call.data.args[0] as i32, leader), libc::EPERM),
            number if METADATA.contains(&number) && self.is_about_own_file(call) => (false, 0),
            // Landlock decides this one, as it does for any other file.
            _ if temporary_file::open_flags(call).is_some() => (true, 0),
            _ => (false, libc::EPERM),
        };
        if allowed { Ok(()) } else { Err(errno) }
    }

    fn is_about_own_file(&mut self, call: &libc::seccomp_notif) -> bool {
        self.lookups += 1;
        self.lookups <= MAX_LOOKUPS && target::of(call).is_some_and(|file| file.starts_with(&self.folder))
    }
}

/// Whether a signal's target is the program's own group, or a process or thread in it.
fn is_own(target: i32, leader: i32) -> bool {
    match target {
        ..=0 => target == 0 || target == -leader,
        _ => getpgid(Pid::from_raw(target)).is_ok_and(|group| group.as_raw_nonzero().get() == leader),
    }
}
