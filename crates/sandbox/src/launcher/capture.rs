//! Standard output and error. They are always drained, so a program never blocks on them for long,
//! and only a bounded part is kept.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use referee_exec::{KeptBytes, Output, ProgramKind, RunLimits};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pipe::{PipeFlags, pipe_with};

pub struct Capture {
    read_end: OwnedFd,
    /// Held open, so that the pipe never wakes us by closing.
    write_end: OwnedFd,
    kept: KeptBytes,
}

impl Capture {
    fn new(kept: KeptBytes) -> io::Result<Capture> {
        let (read_end, write_end) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&read_end, OFlags::NONBLOCK)?;
        Ok(Capture { read_end, write_end, kept })
    }

    pub fn fd(&self) -> BorrowedFd<'_> {
        self.read_end.as_fd()
    }

    /// Reads as much as a pipe holds, and no more, so that a flood cannot keep us here.
    pub fn drain(&mut self) {
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        for _ in 0..64 {
            let Ok((read, _)) = rustix::io::read(&self.read_end, &mut buffer) else { return };
            self.kept.add(read);
        }
    }

    /// What was kept since the last call.
    pub fn finish(&mut self) -> Output {
        self.drain();
        self.kept.take()
    }
}

pub struct Streams {
    pub stdout: Capture,
    pub stderr: Capture,
    joined: bool,
}

impl Streams {
    pub fn new(kind: ProgramKind, limits: RunLimits) -> io::Result<Streams> {
        let stdout = Capture::new(KeptBytes::first(limits.output))?;
        let stderr = Capture::new(KeptBytes::last(limits.stderr))?;
        Ok(Streams { stdout, stderr, joined: kind == ProgramKind::Compiler })
    }

    /// The ends that the program writes to.
    pub fn write_ends(&self) -> [BorrowedFd<'_>; 2] {
        [&self.stdout, if self.joined { &self.stdout } else { &self.stderr }]
            .map(|stream| stream.write_end.as_fd())
    }
}
