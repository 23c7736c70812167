//! Waiting for a program, while serving its pipes and its supervisor and holding it to its limits.

use std::ffi::CString;
use std::io;
use std::os::fd::AsFd;
use std::time::Instant;

use referee_exec::{ExecError, RunReport};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::capture::Streams;
use super::meter::Meter;
use super::process;
use super::spawn::Child;
use crate::confinement::Supervisor;

/// Returns once nothing of the program is left, with the names at the top of its folder.
pub fn watch(
    child: Child,
    mut streams: Streams,
    mut meter: Meter,
    supervisor: Option<&mut Supervisor>,
) -> Result<(RunReport, Vec<CString>), ExecError> {
    let outcome = wait(&child, &mut streams, &mut meter, supervisor);
    let usage = child.end();
    outcome.map(|()| meter.finish(usage, streams.stdout.finish(), streams.stderr.finish()))
}

/// Returns when the program has ended or passed a limit.
fn wait(
    child: &Child,
    streams: &mut Streams,
    meter: &mut Meter,
    mut supervisor: Option<&mut Supervisor>,
) -> Result<(), ExecError> {
    let referee = io::stdin();
    if let Some(supervisor) = &mut supervisor {
        supervisor.reset();
    }
    // Most moves end before the first sample. Until then the pipes are left alone, so that such a
    // move wakes us only once.
    let mut watched = 2;
    loop {
        let due = meter.next_sample();
        let timeout = Timespec::try_from(due.saturating_duration_since(Instant::now())).unwrap_or_default();
        let asking = supervisor.as_ref().map_or(child.pidfd.as_fd(), |supervisor| supervisor.fd());
        let mut fds =
            [child.pidfd.as_fd(), asking, referee.as_fd(), streams.stdout.fd(), streams.stderr.fd()]
                .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        match poll(&mut fds[..watched], Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(ExecError::doing("wait for a program")(error)),
        }
        let [ended, asked, orphaned, printed, complained] = fds.map(|fd| !fd.revents().is_empty());
        if orphaned || process::told_to_stop() {
            return Err(ExecError::Interrupted);
        }
        if ended {
            return Ok(());
        }
        // A thread that waits for the supervisor is answered before the sample, so that it is not found asleep.
        if let Some(supervisor) = supervisor.as_mut().filter(|_| asked) {
            supervisor.answer(child.pid);
        }
        let sampling = Instant::now() >= due;
        if printed || sampling {
            streams.stdout.drain();
        }
        if complained || sampling {
            streams.stderr.drain();
        }
        if sampling {
            if std::mem::replace(&mut watched, 5) == 2 {
                child.allow_all_cores();
            }
            if meter.sample(child.pid)? {
                return Ok(());
            }
        }
    }
}
