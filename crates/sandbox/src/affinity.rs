//! Keeping a worker, its launcher and a quick bot on one core.
//!
//! They take turns, so one core is all that they use, and waking a second costs a fifth of a quick
//! move. A move that waits or runs long gives all three every core back.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use referee_exec::RunReport;
use rustix::process::Pid;
use rustix::thread::{CpuSet, gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// How many quick moves in a row come before pinning to a core.
const STREAK: u32 = 8;

fn taken() -> MutexGuard<'static, Vec<usize>> {
    static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It must be dropped while its worker thread lives, and before its launcher is reaped.
pub struct Affinity {
    /// The worker thread and the launcher.
    tasks: [Pid; 2],
    allowed: CpuSet,
    core: Option<usize>,
    streak: u32,
}

impl Affinity {
    pub fn of_this_thread(launcher: Pid) -> Option<Affinity> {
        Some(Affinity {
            tasks: [gettid(), launcher],
            allowed: sched_getaffinity(None).ok()?,
            core: None,
            streak: 0,
        })
    }

    pub fn after(&mut self, report: &RunReport) {
        let quick = report.wall < Duration::from_millis(5).min(report.cpu + Duration::from_millis(1));
        self.streak = if quick { self.streak.saturating_add(1) } else { 0 };
        match self.core {
            Some(_) if !quick => self.release(),
            None if self.streak >= STREAK => self.pin(),
            _ => {}
        }
    }

    /// Takes the core that the scheduler chose, unless another worker has it.
    fn pin(&mut self) {
        let core = sched_getcpu();
        let mut taken = taken();
        if core < CpuSet::MAX_CPU && !taken.contains(&core) {
            let mut only = CpuSet::new();
            only.set(core);
            self.apply(&only);
            self.core = Some(core);
            taken.push(core);
        }
    }

    fn release(&mut self) {
        if let Some(core) = self.core.take() {
            self.apply(&self.allowed);
            taken().retain(|&other| other != core);
        }
    }

    fn apply(&self, cores: &CpuSet) {
        self.tasks.iter().for_each(|&task| _ = sched_setaffinity(Some(task), cores));
    }
}

impl Drop for Affinity {
    fn drop(&mut self) {
        self.release();
    }
}
