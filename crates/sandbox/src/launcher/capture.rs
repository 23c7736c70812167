//! Standard output and error. They are always drained, so a program never blocks on them for long,
//! and only a bounded part is kept.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use referee_exec::{Output, ProgramKind, RunLimits};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pipe::{PipeFlags, pipe_with};

enum Keep {
    First(usize),
    Last(usize),
}

pub struct Capture {
    read_end: OwnedFd,
    /// Held open, so that the pipe never wakes us by closing.
    write_end: OwnedFd,
    keep: Keep,
    bytes: Vec<u8>,
    size: u64,
}

impl Capture {
    fn new(keep: Keep) -> io::Result<Capture> {
        let (read_end, write_end) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&read_end, OFlags::NONBLOCK)?;
        Ok(Capture { read_end, write_end, keep, bytes: Vec::new(), size: 0 })
    }

    pub fn fd(&self) -> BorrowedFd<'_> {
        self.read_end.as_fd()
    }

    /// Reads as much as a pipe holds, and no more, so that a flood cannot keep us here.
    pub fn drain(&mut self) {
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        for _ in 0..64 {
            let Ok((read, _)) = rustix::io::read(&self.read_end, &mut buffer) else { return };
            self.size += read.len() as u64;
            match self.keep {
                Keep::First(most) => self.bytes.extend(&read[..read.len().min(most - self.bytes.len())]),
                Keep::Last(most) => {
                    self.bytes.extend(&*read);
                    self.bytes.drain(..self.bytes.len().saturating_sub(most));
                }
            }
        }
    }

    /// What was kept since the last call.
    pub fn finish(&mut self) -> Output {
        self.drain();
        Output::Data { bytes: std::mem::take(&mut self.bytes), size: std::mem::take(&mut self.size) }
    }
}

pub struct Streams {
    pub stdout: Capture,
    pub stderr: Capture,
    joined: bool,
}

impl Streams {
    pub fn new(kind: ProgramKind, limits: RunLimits) -> io::Result<Streams> {
        let (stdout, stderr) =
            (Capture::new(Keep::First(limits.output))?, Capture::new(Keep::Last(limits.stderr))?);
        Ok(Streams { stdout, stderr, joined: kind == ProgramKind::Compiler })
    }

    /// The ends that the program writes to.
    pub fn write_ends(&self) -> [BorrowedFd<'_>; 2] {
        [&self.stdout, if self.joined { &self.stdout } else { &self.stderr }]
            .map(|stream| stream.write_end.as_fd())
    }
}
