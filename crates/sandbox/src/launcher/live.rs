//! A program that stays alive: each turn wakes it, feeds it its input, waits for its reply, and stops it again.

use std::collections::VecDeque;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use referee_exec::{ExecError, MoveJob, ProgramKind, ReplyBuffer, ReplyEnd, RunReport};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};

use super::capture::Streams;
use super::meter::Meter;
use super::pause::PauseControl;
use super::process;
use super::spawn::{Child, FinalUsage, Image, Spawner};
use crate::confinement::{Key, Supervisor};
use crate::folder::Folder;

/// A turn may be over before its first sample. So whenever turns add up to this, all that the program
/// holds is looked at.
const LOOK_EVERY: Duration = Duration::from_millis(5);

pub struct LiveProgram {
    child: Child,
    pause: PauseControl,
    streams: Streams,
    input: InputPipe,
    output: ReplyBuffer,
    /// The size of its input file.
    given: u64,
    /// What its earlier turns have used. `None` before the first.
    used: Option<(Duration, u64)>,
    since_look: Duration,
}

struct InputPipe {
    /// Held open, so that a program which closes its input does not break the pipe.
    read_end: OwnedFd,
    write_end: OwnedFd,
    /// What the pipe had no room for.
    unwritten: VecDeque<u8>,
}

enum TurnEnd {
    /// Its reply has this many bytes, and it has stopped.
    Replied(usize, FinalUsage),
    /// It has ended, or passed a limit.
    Over,
}

impl LiveProgram {
    pub fn start(
        spawner: &mut Spawner,
        image: &Image,
        job: MoveJob,
        key: Key,
    ) -> Result<LiveProgram, ExecError> {
        let pipes = || Ok::<_, io::Error>((Streams::new(ProgramKind::Bot, job.limits)?, InputPipe::new()?));
        let (streams, input) = pipes().map_err(ExecError::doing("make a pipe"))?;
        let [stdout, stderr] = streams.write_ends();
        let stdio = [input.read_end.as_fd(), stdout, stderr];
        let child = spawner.spawn(image, job.variables, &stdio, ProgramKind::Bot, job.limits)?;
        Ok(LiveProgram {
            pause: PauseControl::new(child.pid, key),
            child,
            streams,
            input,
            output: ReplyBuffer::default(),
            given: job.input.len() as u64,
            used: None,
            since_look: Duration::ZERO,
        })
    }

    pub fn end(self) {
        self.child.end();
    }

    /// Gives the program back if it may have another turn.
    pub fn turn(
        mut self,
        job: MoveJob,
        reply_end: ReplyEnd,
        folder: &Folder,
        mut supervisor: Option<&mut Supervisor>,
    ) -> Result<(RunReport, Option<LiveProgram>), ExecError> {
        let mut meter = Meter::new(ProgramKind::Bot, job.limits, folder, self.given);
        let started = Instant::now();
        if let Some(supervisor) = &mut supervisor {
            supervisor.reset_for_turn();
        }
        self.input.unwritten.extend(job.input.as_bytes());
        self.input.feed();
        if let Some((cpu, memory)) = self.used {
            meter = meter.resumed(cpu, memory);
            self.pause.resume();
        }
        let (length, usage) = match self.wait(job.limits.output, reply_end, &mut meter, supervisor) {
            Ok(TurnEnd::Replied(length, usage)) => (length, usage),
            outcome => {
                let usage = self.child.end();
                let stdout = self.output.take(usize::MAX, job.limits.output);
                let stderr = self.streams.stderr.finish();
                return outcome.map(|_| (meter.finish(usage, stdout, stderr).0, None));
            }
        };
        self.since_look += started.elapsed();
        if self.since_look >= LOOK_EVERY {
            self.since_look = Duration::ZERO;
            meter.sample_holdings(self.child.pid, true);
        }
        let cpu = usage.cpu;
        let stdout = self.output.take(length, job.limits.output);
        let (report, _) = meter.finish(usage, stdout, self.streams.stderr.finish());
        if report.breach.is_some() {
            self.end();
            return Ok((report, None));
        }
        self.used = Some((cpu, report.memory));
        Ok((RunReport { is_alive: true, ..report }, Some(self)))
    }

    /// `most` is the limit on a reply's bytes.
    fn wait(
        &mut self,
        most: usize,
        reply_end: ReplyEnd,
        meter: &mut Meter,
        mut supervisor: Option<&mut Supervisor>,
    ) -> Result<TurnEnd, ExecError> {
        let mut length = self.output.find_end(reply_end);
        let mut has_ended = false;
        loop {
            let patience = meter.next_sample().saturating_duration_since(Instant::now());
            match length {
                Some(length) => {
                    if let Some(usage) = self.pause.try_to_stop(patience) {
                        return Ok(TurnEnd::Replied(length, usage));
                    }
                }
                None if self.output.holds_more_than(most) => return Ok(TurnEnd::Over),
                None => {
                    has_ended = has_ended || self.serve(patience, supervisor.as_deref_mut())?;
                    if !read_piece(&self.streams, &mut self.output) && has_ended {
                        return Ok(TurnEnd::Over);
                    }
                    length = self.output.find_end(reply_end);
                }
            }
            if process::told_to_stop() {
                return Err(ExecError::Interrupted);
            } else if !has_ended && Instant::now() >= meter.next_sample() {
                self.child.allow_all_cores();
                if meter.sample(self.child.pid)? {
                    return Ok(TurnEnd::Over);
                }
            }
        }
    }

    /// Waits for the program to write or to need something, and gives whether it has ended.
    fn serve(&mut self, patience: Duration, supervisor: Option<&mut Supervisor>) -> Result<bool, ExecError> {
        let referee = io::stdin();
        let asking = supervisor.as_ref().map_or(self.child.pidfd.as_fd(), |supervisor| supervisor.fd());
        let readable = |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
        let room = if self.input.unwritten.is_empty() { PollFlags::empty() } else { PollFlags::OUT };
        let mut fds = [
            readable(self.child.pidfd.as_fd()),
            readable(asking),
            readable(referee.as_fd()),
            readable(self.streams.stdout.fd()),
            readable(self.streams.stderr.fd()),
            PollFd::new(&self.input.write_end, room),
        ];
        match poll(&mut fds, Some(&Timespec::try_from(patience).unwrap_or_default())) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(ExecError::doing("wait for a program")(error)),
        }
        let [ended, asked, orphaned, _, complained, has_room] = fds.map(|fd| !fd.revents().is_empty());
        if orphaned {
            return Err(ExecError::Interrupted);
        }
        if let Some(supervisor) = supervisor.filter(|_| asked && !ended) {
            supervisor.answer(self.child.pid);
        }
        if complained {
            self.streams.stderr.drain();
        }
        if has_room {
            self.input.feed();
        }
        Ok(ended)
    }
}

impl InputPipe {
    fn new() -> io::Result<InputPipe> {
        let (read_end, write_end) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&write_end, OFlags::NONBLOCK)?;
        Ok(InputPipe { read_end, write_end, unwritten: VecDeque::new() })
    }

    /// Writes as much as the pipe has room for.
    fn feed(&mut self) {
        let written = rustix::io::write(&self.write_end, self.unwritten.make_contiguous()).unwrap_or(0);
        self.unwritten.drain(..written);
    }
}

/// Reads one piece, so that a flood is never read far past the end of a reply. Gives whether there was any.
fn read_piece(streams: &Streams, output: &mut ReplyBuffer) -> bool {
    let mut buffer = [MaybeUninit::uninit(); 16 << 10];
    let Ok((read, _)) = rustix::io::read(streams.stdout.fd(), &mut buffer) else { return false };
    output.add(read);
    !read.is_empty()
}
