//! A runner for each worker, for work that comes in many small parallel batches.

use std::sync::Mutex;

use referee_engine::Runner;
use referee_exec::CallerThread;

use super::Arena;

pub struct Runners(Vec<Mutex<Runner>>);

impl Runners {
    pub fn new(arena: &Arena) -> Runners {
        Runners(
            (0..arena.pool.current_num_threads())
                .map(|_| Mutex::new(arena.runner(CallerThread::Worker)))
                .collect(),
        )
    }

    /// Runs `work` with the calling worker's own runner. Call it on the arena's pool.
    pub fn with<T>(&self, work: impl FnOnce(&mut Runner) -> T) -> T {
        work(&mut self.0[rayon::current_thread_index().unwrap_or(0)].lock().expect("no holder panics"))
    }
}
