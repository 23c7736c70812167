//! The time for which all of a bot's threads slept.
//!
//! The kernel keeps no such figure, so it is estimated from samples, and then capped by what the kernel
//! does count. Its run-queue statistics alone would not do: they leave out the time that a hypervisor or a
//! disk takes, and a bot's threads can run them up by waiting for each other.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

use super::steal::StealMeter;
use crate::procfs::{self, StatusFile, ThreadFiles};

/// A thread that is found busy gets this long to go back to sleep.
const PAUSE: Duration = Duration::from_micros(200);
/// If the launcher has waited longer for a CPU since the last sample, the machine is busy.
const LONGEST_DELAY: Duration = Duration::from_millis(1);
/// The launcher does not have to wait in every sample on a busy machine, so that holds for this many.
const BUSY_SAMPLES: u32 = 3;
/// A thread that is woken takes a while to start, in which nothing runs. That is not sleep. Where threads wake
/// all the time, it takes about this much for each second of their CPU time.
const WAKING_PER_CPU: f64 = 0.5;

#[derive(Default)]
pub struct SleepMeter {
    /// Their files stay open, which makes a sample several times shorter.
    threads: BTreeMap<i32, ThreadFiles>,
    /// One that was busy at the last sample. For as long as it does not sleep, no other needs to be read.
    awake: Option<AwakeThread>,
    /// The time for which only that thread has been read.
    unread: Duration,
    /// The time that all samples stand for, up to the last that read every thread.
    elapsed: Duration,
    estimate: Duration,
    /// For each sample, its time less the CPU time that the bot used in it.
    off_cpu: Duration,
    /// The time in which some thread ran or waited for a CPU, by the kernel's statistics.
    busy: Duration,
    /// Whether the threads' statistics still hold the time of earlier turns.
    has_past: bool,
    own_waits: OwnWaits,
    steal: StealMeter,
    /// For how many samples, this one included, the machine still counts as busy.
    busy_samples: u32,
}

/// A thread that was found busy.
struct AwakeThread {
    file: StatusFile,
    sleep_count: u64,
}

impl AwakeThread {
    fn of(pid: i32, thread: i32) -> Option<AwakeThread> {
        let file = StatusFile::open(pid, thread)?;
        Some(AwakeThread { sleep_count: file.read()?.sleep_count_if_busy?, file })
    }

    fn has_stayed_awake(&self) -> bool {
        self.file.read().is_some_and(|status| status.sleep_count_if_busy == Some(self.sleep_count))
    }
}

/// The launcher's own waits for a CPU. It may wake on time on a busy machine, and then wait within its sample.
#[derive(Default)]
struct OwnWaits {
    files: Option<ThreadFiles>,
    cpu: Duration,
}

impl OwnWaits {
    fn since_last_call(&mut self) -> Duration {
        let is_first_call = self.files.is_none();
        if is_first_call {
            let launcher = std::process::id() as i32;
            self.files = ThreadFiles::open(launcher, launcher);
        }
        let busy = self.files.as_mut().and_then(ThreadFiles::new_busy_time).unwrap_or_default();
        let cpu_before = std::mem::replace(&mut self.cpu, own_cpu_time());
        if is_first_call { Duration::ZERO } else { busy.saturating_sub(self.cpu - cpu_before) }
    }
}

impl SleepMeter {
    /// For a turn of a program that has run before.
    pub fn resumed() -> SleepMeter {
        SleepMeter { has_past: true, ..SleepMeter::default() }
    }

    /// Takes one sample, which stands for `span`, in which the bot used `cpu`. `lateness` is how long
    /// ago the sample was due. Gives whether it was found busy.
    pub fn sample(&mut self, pid: i32, span: Duration, cpu: Duration, lateness: Duration) -> bool {
        self.off_cpu += span.saturating_sub(cpu);
        self.awake = self.awake.take().filter(AwakeThread::has_stayed_awake);
        if self.awake.is_some() {
            self.unread += span;
            self.steal.skip();
            return true;
        }
        let share = self.share_asleep(pid);
        self.estimate += span.mul_f64(share);
        self.count_busy_time(span, lateness);
        // Most bots never sleep, and on a large machine this file is slow to read.
        if !self.estimate.is_zero() {
            self.steal.sample(procfs::steal_times(), !cpu.is_zero());
        }
        share == 0.0
    }

    /// Adds what the kernel has counted since it was last asked.
    fn count_busy_time(&mut self, last_span: Duration, lateness: Duration) {
        let known_busy = std::mem::take(&mut self.unread);
        let span = known_busy + last_span;
        self.elapsed += span;
        let busy_times = Vec::from_iter(self.threads.values_mut().filter_map(ThreadFiles::new_busy_time));
        let longest = busy_times.iter().copied().max().unwrap_or_default();
        let has_waited = lateness.max(self.own_waits.since_last_call()) > LONGEST_DELAY;
        self.busy_samples = if has_waited { BUSY_SAMPLES } else { self.busy_samples.saturating_sub(1) };
        let is_machine_busy = self.busy_samples > 0;
        let busy = if std::mem::take(&mut self.has_past) {
            span
        } else if is_machine_busy {
            // The threads' times may overlap or follow each other. Assume what is best for the bot.
            longest.max(span.min(busy_times.iter().sum()))
        } else {
            longest
        };
        self.busy += busy.max(known_busy);
    }

    pub fn asleep(&self) -> Duration {
        // The kernel's waits for a CPU include steal time already.
        let not_stolen = self.off_cpu.saturating_sub(self.steal.stolen());
        self.estimate.min(not_stolen).min(self.elapsed.saturating_sub(self.busy))
    }

    /// How much of its time the bot sleeps just now, from 0 to 1.
    fn share_asleep(&mut self, pid: i32) -> f64 {
        // Threads are read one after another, so those that hand work to each other can each be found asleep
        // in turn. The CPU time that they use meanwhile shows that, and a second look finds one that now waits.
        let mut busy = self.busy_threads(pid);
        if busy.is_empty() {
            let own_before = own_cpu_time();
            let cpu_before = cpu_time(pid);
            busy = self.busy_threads(pid);
            if busy.is_empty() {
                return share_unused(cpu_time(pid).saturating_sub(cpu_before), own_cpu_time() - own_before);
            }
        }
        // Among many threads that take short naps, some are always found awake. The bot is busy only if
        // one of them stays awake through a pause.
        let awake = Vec::from_iter(busy.into_iter().filter_map(|thread| AwakeThread::of(pid, thread)));
        let started = Instant::now();
        let cpu_before = cpu_time(pid);
        std::thread::sleep(PAUSE);
        let pause = started.elapsed();
        let cpu = cpu_time(pid).saturating_sub(cpu_before);
        self.awake = awake.into_iter().find(AwakeThread::has_stayed_awake);
        if self.awake.is_some() || pause > PAUSE + LONGEST_DELAY { 0.0 } else { share_unused(cpu, pause) }
    }

    /// The threads that run, or wait for a CPU or a disk. This also learns of new and ended threads.
    fn busy_threads(&mut self, pid: i32) -> Vec<i32> {
        let mut busy = Vec::new();
        let mut read = |files: &ThreadFiles| {
            let Some(stat) = files.stat() else { return false };
            if stat.is_busy() {
                busy.push(stat.pid);
            }
            true
        };
        self.threads.retain(|_, files| read(files));
        if procfs::thread_count(pid) != self.threads.len() as u64 {
            for thread in procfs::thread_ids(pid) {
                if !self.threads.contains_key(&thread)
                    && let Some(files) = ThreadFiles::open(pid, thread).filter(&mut read)
                {
                    self.threads.insert(thread, files);
                }
            }
        }
        busy
    }
}

/// The share of a short `span` that the bot spent neither running nor waking.
fn share_unused(cpu: Duration, span: Duration) -> f64 {
    (1.0 - (1.0 + WAKING_PER_CPU) * cpu.div_duration_f64(span)).max(0.0)
}

/// The launcher's CPU time.
pub fn own_cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// The CPU time of all of a process's threads, living and ended.
pub fn cpu_time(pid: i32) -> Duration {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_that_threads_take_to_wake_is_not_sleep() {
        let asleep = |cpu_us| share_unused(Duration::from_micros(cpu_us), Duration::from_micros(400));
        assert_eq!([0, 100, 300, 800].map(asleep), [1.0, 0.625, 0.0, 0.0]);
    }

    #[test]
    fn the_time_that_the_host_takes_is_not_sleep() {
        let ms = Duration::from_millis;
        let asleep = |stolen_ms| {
            let mut meter = SleepMeter {
                elapsed: ms(1000),
                busy: ms(300),
                off_cpu: ms(750),
                estimate: ms(720),
                ..SleepMeter::default()
            };
            meter.steal.sample(vec![ms(0)], true);
            meter.steal.sample(vec![ms(stolen_ms)], true);
            meter.asleep()
        };
        // The first 50 ms may be among the waits that the kernel has counted.
        assert_eq!([0, 50, 200, 900].map(asleep), [700, 700, 550, 0].map(ms));
    }
}
