//! Measuring a running program against its limits.
//!
//! CPU time and peak memory are the kernel's exact figures, and time asleep is sampled. A thread that waits
//! for a CPU or a disk is not asleep, so a busy machine costs nothing to a program that only computes.

use std::ffi::CString;
use std::time::{Duration, Instant};

use referee_exec::{
    Breach, ExecError, Exit, MAX_BUILD_FILES, MAX_FILES, MAX_THREADS, Output, ProgramKind, RunLimits,
    RunReport,
};

use super::process;
use super::sleep::{SleepMeter, cpu_time, own_cpu_time};
use super::spawn::FinalUsage;
use crate::folder::Folder;
use crate::procfs::{self, StatusFile, ThreadStatus};

/// A sample stands for this much time at most, besides the launcher's own work. A longer gap means that the
/// launcher was frozen or starved, and perhaps the program with it.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Meter<'a> {
    kind: ProgramKind,
    limits: RunLimits,
    folder: &'a Folder,
    /// The bytes in the folder that we put there.
    given: u64,
    started: Instant,
    last_sample: Instant,
    samples: u32,
    /// The launcher's CPU time at the last sample.
    own_cpu: Option<Duration>,
    /// The time in which the program was found busy, and yet used no CPU.
    waited: Duration,
    /// The CPU time of the program's earlier turns.
    earlier_cpu: Duration,
    cpu: Duration,
    /// For a bot.
    sleep: SleepMeter,
    asleep: Duration,
    /// Of a bot's thread that was alive at the last sample.
    status_file: Option<StatusFile>,
    memory: u64,
    /// A passed limit on files or threads. Those on time and memory follow from the figures above.
    breach: Option<Breach>,
    disk_was_full: bool,
}

impl<'a> Meter<'a> {
    pub fn new(kind: ProgramKind, limits: RunLimits, folder: &'a Folder, given: u64) -> Meter<'a> {
        let now = Instant::now();
        let zero = Duration::ZERO;
        Meter {
            kind,
            limits,
            folder,
            given,
            started: now,
            last_sample: now,
            samples: 0,
            own_cpu: None,
            sleep: SleepMeter::default(),
            waited: zero,
            earlier_cpu: zero,
            cpu: zero,
            asleep: zero,
            status_file: None,
            memory: 0,
            breach: None,
            disk_was_full: false,
        }
    }

    /// The meter for a later turn of a program that has used this much so far.
    #[must_use]
    pub fn resumed(self, cpu: Duration, memory: u64) -> Meter<'a> {
        Meter { earlier_cpu: cpu, memory, sleep: SleepMeter::resumed(), ..self }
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
        let lateness = now.saturating_duration_since(self.next_sample());
        let gap = now - std::mem::replace(&mut self.last_sample, now);
        let own_cpu = own_cpu_time();
        let own_work = own_cpu - self.own_cpu.replace(own_cpu).unwrap_or(own_cpu);
        let gap = if process::was_suspended() { Duration::ZERO } else { gap };
        let span = gap.min(LONGEST_GAP + own_work);
        let cpu_before = self.cpu;
        let busy = match self.kind {
            ProgramKind::Bot => self.sample_bot(pid, span, lateness),
            ProgramKind::Compiler => self.sample_tree(pid, span),
        };
        if busy {
            self.waited += gap.min(10 * LONGEST_GAP).saturating_sub(self.cpu - cpu_before);
        }
        self.samples += 1;
        if self.breach().is_none() && self.waited > self.limits.longest_wait() {
            return Err(ExecError::Starved(self.waited));
        }
        Ok(self.breach().is_some())
    }

    /// Gives whether it was found busy.
    fn sample_bot(&mut self, pid: i32, span: Duration, lateness: Duration) -> bool {
        let used = cpu_time(pid).saturating_sub(self.earlier_cpu + self.cpu);
        self.cpu += used;
        let busy = self.sleep.sample(pid, span, used, lateness);
        self.asleep = self.sleep.asleep();
        // Looking for deleted files costs more than the rest, so only every fourth sample does it.
        // A fast writer can pass its limit by a few MiB in between.
        self.sample_holdings(pid, self.samples % 4 == 3);
        busy
    }

    /// Looks at a bot's memory, threads and files, and `with_nameless` at the deleted files that it still holds.
    pub fn sample_holdings(&mut self, pid: i32, with_nameless: bool) {
        let Some((thread, status)) = self.living_thread(pid) else { return };
        self.memory = self.memory.max(status.memory.peak);
        if status.threads > MAX_THREADS {
            self.breach = Some(Breach::Threads);
        }
        let mut count = 0;
        let mut bytes = 0;
        if with_nameless {
            let nameless = procfs::nameless_files(thread, &self.folder.path);
            count = nameless.count();
            bytes = nameless.bytes(self.limits.files);
        }
        self.sample_files(count, bytes);
    }

    /// Once a bot's first thread has exited, its files say nothing of the process.
    fn living_thread(&mut self, pid: i32) -> Option<(i32, ThreadStatus)> {
        let with_status = |file: StatusFile| Some((file.read()?, file));
        let any_other =
            || procfs::thread_ids(pid).find_map(|thread| with_status(StatusFile::open(pid, thread)?));
        let (status, file) = self.status_file.take().and_then(with_status).or_else(any_other)?;
        Some((self.status_file.insert(file).thread, status))
    }

    /// Gives whether it was found busy.
    fn sample_tree(&mut self, leader: i32, span: Duration) -> bool {
        let tree: Vec<procfs::Stat> = procfs::all().filter(|process| process.group == leader).collect();
        let before = self.cpu;
        self.cpu =
            before.max(Duration::from_millis(10 * tree.iter().map(|process| process.ticks).sum::<u64>()));
        self.memory = self.memory.max(tree.iter().map(|process| procfs::memory(process.pid).now).sum());
        if self.samples % 8 == 7 {
            self.sample_files(0, 0);
        }
        let is_busy = |process: &procfs::Stat| procfs::threads(process.pid).any(|thread| thread.is_busy());
        let busy = self.cpu > before || tree.iter().any(is_busy);
        if !busy {
            self.asleep += span;
        }
        busy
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
        self.limits.first_breach(self.memory, self.breach, self.cpu + self.asleep)
    }

    /// The final report, and the names that the program left at the top of its folder.
    pub fn finish(mut self, usage: FinalUsage, stdout: Output, stderr: Output) -> (RunReport, Vec<CString>) {
        let wall = self.started.elapsed();
        self.cpu = self.cpu.max(usage.cpu.saturating_sub(self.earlier_cpu));
        self.memory = self.memory.max(usage.memory);
        if usage.exit == Exit::Signal(libc::SIGXFSZ) {
            self.breach = Some(Breach::FileBytes);
        }
        let names = self.sample_files(0, 0);
        let report = RunReport {
            breach: self.breach(),
            cpu: self.cpu,
            asleep: self.asleep,
            wall,
            memory: self.memory,
            stdout,
            stderr,
            disk_was_full: self.disk_was_full,
            ..RunReport::of_exit(usage.exit)
        };
        (report, names)
    }
}
