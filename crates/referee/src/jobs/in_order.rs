//! Playing on all the workers, while the outcomes are taken in a fixed order. So no result depends on `--jobs`.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use referee_common::Result;
use referee_engine::Runner;

use crate::arena::{Arena, Runners};

pub trait Series {
    type Task: Send;
    type Outcome: Send;

    /// `None` if there are no more.
    fn next_task(&mut self) -> Option<Self::Task>;

    /// Takes the outcome of the oldest task.
    fn take(&mut self, outcome: Self::Outcome) -> Result<()>;

    /// Whether the tasks that are under way are no longer needed.
    fn is_decided(&self) -> bool {
        false
    }
}

/// Keeps `ahead` tasks under way: task `n + ahead` is made just after the outcome of task `n` has been taken.
pub fn play_in_order<S: Series>(
    series: &mut S,
    ahead: usize,
    arena: &Arena,
    play: impl Fn(S::Task, &mut Runner) -> Result<S::Outcome> + Sync,
) -> Result<()> {
    let runners = &Runners::new(arena);
    let is_over = &AtomicBool::new(false);
    let play = &play;
    arena.pool.in_place_scope_fifo(|scope| {
        let mut under_way = VecDeque::new();
        let mut take_all = || {
            while !series.is_decided() {
                while under_way.len() < ahead
                    && let Some(task) = series.next_task()
                {
                    let (sender, receiver) = mpsc::sync_channel(1);
                    under_way.push_back(receiver);
                    scope.spawn_fifo(move |_| {
                        if !is_over.load(Ordering::Relaxed) {
                            let _ = sender.send(runners.with(|runner| play(task, runner)));
                        }
                    });
                }
                // Only a worker that has panicked sends nothing, and the scope passes its panic on.
                let Some(Ok(outcome)) = under_way.pop_front().map(|oldest| oldest.recv()) else { break };
                series.take(outcome?)?;
            }
            Ok(())
        };
        let taken = take_all();
        is_over.store(true, Ordering::Relaxed);
        taken
    })
}
