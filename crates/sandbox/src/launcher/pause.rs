//! Stopping a program between its turns, and letting it go on.

use std::time::Duration;

use referee_exec::Exit;

use super::spawn::FinalUsage;
use crate::confinement::Key;

/// While this lives, SIGCHLD is blocked, so that a child's stop can be waited for with a time limit. Make it
/// after the child has started, which would otherwise inherit the blocking.
pub struct PauseControl {
    pid: i32,
    key: Key,
    child_signal: libc::sigset_t,
}

impl PauseControl {
    /// `pid` is a child that leads its process group, and is not reaped while this lives.
    pub fn new(pid: i32, key: Key) -> PauseControl {
        // SAFETY: a signal set is plain data, for which zeroes mean the empty set, and the calls only use that set.
        let child_signal = unsafe {
            let mut set: libc::sigset_t = std::mem::zeroed();
            libc::sigaddset(&mut set, libc::SIGCHLD);
            libc::sigprocmask(libc::SIG_BLOCK, &set, std::ptr::null_mut());
            set
        };
        PauseControl { pid, key, child_signal }
    }

    fn signal(&self, signal: i32) {
        // SAFETY: kill takes no pointer. The leader is not reaped yet, so the group is still ours.
        let _ = unsafe { self.key.call(libc::SYS_kill, [-self.pid as usize, signal as usize, 0, 0]) };
    }

    pub fn resume(&self) {
        self.signal(libc::SIGCONT);
    }

    /// Asks the program to stop, and waits for news of it for this long at most. Gives all that it has
    /// used, once every thread has stopped or it has ended. One thread can call off the stop of the others,
    /// so the caller goes on timing it until then.
    pub fn try_to_stop(&self, patience: Duration) -> Option<FinalUsage> {
        self.signal(libc::SIGSTOP);
        self.usage_if_still().or_else(|| {
            let limit =
                libc::timespec { tv_sec: patience.as_secs() as _, tv_nsec: patience.subsec_nanos().into() };
            // SAFETY: the kernel only reads the set and the limit.
            unsafe { libc::sigtimedwait(&self.child_signal, std::ptr::null_mut(), &limit) };
            self.usage_if_still()
        })
    }

    fn usage_if_still(&self) -> Option<FinalUsage> {
        let options = libc::WSTOPPED | libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: both structs are plain integers that the kernel fills. The C library's `waitid` lacks the
        // last argument. `si_pid` is valid for every answer, and stays 0 if there is no news.
        let (pid, usage) = unsafe {
            let (mut news, mut usage): (libc::siginfo_t, libc::rusage) = std::mem::zeroed();
            libc::syscall(libc::SYS_waitid, libc::P_PID, self.pid, &raw mut news, options, &raw mut usage);
            (news.si_pid(), usage)
        };
        let mut total = FinalUsage { exit: Exit::Code(0), cpu: Duration::ZERO, memory: 0 };
        total.add(&usage);
        (pid == self.pid).then_some(total)
    }
}

impl Drop for PauseControl {
    fn drop(&mut self) {
        // SAFETY: the call only reads the set.
        unsafe { libc::sigprocmask(libc::SIG_UNBLOCK, &self.child_signal, std::ptr::null_mut()) };
    }
}
