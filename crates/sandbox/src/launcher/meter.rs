//! Measuring a running program against its limits.
//!
//! CPU time and peak memory are the kernel's exact figures. Time asleep is sampled: the time since
//! the last sample counts when every thread is found asleep. A thread that waits for a CPU or a disk
//! is not asleep, so a busy machine costs a program nothing.

use std::ffi::CString;
use std::time::{Duration, Instant};

use referee_exec::{
    Breach, ExecError, Exit, MAX_FILES, MAX_THREADS, Output, ProgramKind, RunLimits, RunReport,
};

use super::process;
use super::spawn::FinalUsage;
use crate::folder::Folder;
use crate::procfs;

/// A longer gap between two samples means that we were frozen or starved, and proves nothing of the program.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A program may wait for this many times its limit before the machine is blamed.
const MAX_WAIT_FACTOR: u32 = 30;
const MAX_BUILD_FILES: u64 = 100_000;

pub struct Meter<'a> {
    kind: ProgramKind,
    limits: RunLimits,
    folder: &'a Folder,
    /// The bytes in the folder that we put there.
    given: u64,
    started: Instant,
    last_sample: Instant,
    samples: u32,
    /// Wall time, less suspensions.
    waited: Duration,
    cpu: Duration,
    asleep: Duration,
    memory: u64,
    /// A passed limit on files or threads. Those on time and memory follow from the figures above.
    breach: Option<Breach>,
    disk_was_full: bool,
}

impl<'a> Meter<'a> {
    pub fn new(kind: ProgramKind, limits: RunLimits, folder: &'a Folder, given: u64) -> Meter<'a> {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Meter {
            kind,
            limits,
            folder,
            given,
            started: now,
            last_sample: now,
            samples: 0,
            waited: zero,
            cpu: zero,
            asleep: zero,
            memory: 0,
            breach: None,
            disk_was_full: false,
        }
    }

    /// When to take the next sample. The gaps are uneven, so that a program cannot sleep between the samples.
    pub fn next_sample(&self) -> Instant {
        let jitter =
            u64::from((self.last_sample - self.started).subsec_nanos()).wrapping_mul(2_654_435_761) % 4000;
        let gap = Duration::from_micros(if self.samples == 0 { 5000 } else { 3000 + jitter });
        self.last_sample + gap * if self.kind == ProgramKind::Bot { 1 } else { 8 }
    }

    /// Samples the program once, and says whether it has passed a limit.
    pub fn sample(&mut self, pid: i32) -> Result<bool, ExecError> {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_sample, now);
        let asleep = match self.kind {
            ProgramKind::Bot => self.sample_bot(pid),
            ProgramKind::Compiler => self.sample_tree(pid),
        };
        if !process::was_suspended() {
            self.waited += gap.min(10 * LONGEST_GAP);
            self.asleep += if asleep && gap <= LONGEST_GAP { gap } else { Duration::ZERO };
        }
        self.samples += 1;
        if self.breach().is_none()
            && self.waited > (self.limits.time * MAX_WAIT_FACTOR).max(Duration::from_secs(3))
        {
            return Err(ExecError::Starved(self.waited));
        }
        Ok(self.breach().is_some())
    }

    fn sample_bot(&mut self, pid: i32) -> bool {
        let before = cpu_time(pid);
        let mut living = procfs::threads(pid).filter(procfs::Stat::is_alive).peekable();
        let Some(thread) = living.peek().map(|thread| thread.pid) else { return false };
        let busy = living.any(|thread| thread.is_busy());
        self.cpu = cpu_time(pid);
        self.memory = self.memory.max(procfs::memory(thread).peak);
        if procfs::thread_count(pid) > MAX_THREADS {
            self.breach = Some(Breach::Threads);
        }
        let (mut count, mut bytes) = (0, 0);
        // This check costs more than the others, so only every fourth sample makes it.
        // A fast writer can pass its limit by a few MiB in between.
        if self.samples % 4 == 3 {
            let nameless = procfs::nameless_files(thread, &self.folder.path);
            count = nameless.open.len() as u64 + nameless.mapped;
            // One mapped file is an ordinary temporary file. Each further one is taken to be as large as it can be.
            bytes = nameless.open.values().sum::<u64>()
                + nameless.mapped.saturating_sub(1) * (self.limits.files + 1);
        }
        self.sample_files(count, bytes);
        // Threads that hand work to each other can each be found asleep in turn; the clock shows it.
        !busy && self.cpu == before
    }

    fn sample_tree(&mut self, leader: i32) -> bool {
        let tree: Vec<procfs::Stat> = procfs::all().filter(|process| process.group == leader).collect();
        let before = self.cpu;
        self.cpu =
            before.max(Duration::from_millis(10 * tree.iter().map(|process| process.ticks).sum::<u64>()));
        self.memory = self.memory.max(tree.iter().map(|process| procfs::memory(process.pid).now).sum());
        if self.samples % 8 == 7 {
            self.sample_files(0, 0);
        }
        self.cpu == before
            && !tree.iter().any(|process| procfs::threads(process.pid).any(|thread| thread.is_busy()))
    }

    /// `count` and `bytes` are of files outside the folder's listing. Gives the names at its top.
    fn sample_files(&mut self, count: u64, bytes: u64) -> Vec<CString> {
        let most = if self.kind == ProgramKind::Bot { MAX_FILES + 1 } else { MAX_BUILD_FILES };
        let contents = self.folder.contents(most);
        if contents.bytes + bytes > self.limits.files + self.given {
            self.breach = Some(Breach::FileBytes);
        } else if contents.count + count > most {
            self.breach = Some(Breach::FileCount);
        }
        self.disk_was_full |= self.folder.disk_is_full();
        contents.names
    }

    fn breach(&self) -> Option<Breach> {
        let memory = (self.memory > self.limits.memory).then_some(Breach::Memory);
        memory.or(self.breach).or((self.cpu + self.asleep > self.limits.time).then_some(Breach::Time))
    }

    /// The final report, and the names that the program left at the top of its folder.
    pub fn finish(mut self, usage: FinalUsage, stdout: Output, stderr: Output) -> (RunReport, Vec<CString>) {
        let wall = self.started.elapsed();
        self.cpu = self.cpu.max(usage.cpu);
        self.memory = self.memory.max(usage.memory);
        if usage.exit == Exit::Signal(libc::SIGXFSZ) {
            self.breach = Some(Breach::FileBytes);
        }
        let names = self.sample_files(0, 0);
        let report = RunReport {
            exit: usage.exit,
            breach: self.breach(),
            cpu: self.cpu,
            asleep: self.asleep,
            wall,
            memory: self.memory,
            output: Output::Missing,
            stdout,
            stderr,
            strays: Vec::new(),
            disk_was_full: self.disk_was_full,
        };
        (report, names)
    }
}

/// The CPU time of all of a process's threads, living and ended.
fn cpu_time(pid: i32) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: each call writes only to the local that it is given.
    unsafe {
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
