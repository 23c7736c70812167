//! Telling each move of a full disk that another move has found.
//!
//! All launchers share scratch space, so a move may run short of it and then find room again, because another has
//! been cleared away. A launcher that finds the disk full therefore keeps its files until that has been counted here.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::ExecError;
use crate::report::RunReport;

/// How many moves have found scratch space full.
static FOUND: AtomicU64 = AtomicU64::new(0);
/// How many of those have had their files removed.
static CLEARED: AtomicU64 = AtomicU64::new(0);

/// Lasts for one move.
pub struct DiskWatch {
    cleared_before: u64,
}

impl DiskWatch {
    pub fn start() -> DiskWatch {
        DiskWatch { cleared_before: CLEARED.load(Ordering::SeqCst) }
    }

    /// `end` has the launcher end the program and remove its files. It is called if this move found the disk full.
    pub fn finish(
        self,
        mut report: RunReport,
        end: impl FnOnce() -> Result<(), ExecError>,
    ) -> Result<RunReport, ExecError> {
        if report.disk_was_full {
            FOUND.fetch_add(1, Ordering::SeqCst);
            let ended = end();
            CLEARED.fetch_add(1, Ordering::SeqCst);
            ended?;
            report.is_alive = false;
        }
        report.disk_was_full = FOUND.load(Ordering::SeqCst) > self.cleared_before;
        Ok(report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Exit;

    #[test]
    fn a_move_is_told_of_a_full_disk_until_the_files_that_filled_it_are_gone() {
        let report = || RunReport::of_exit(Exit::Code(0));
        let is_told = |watch: DiskWatch| watch.finish(report(), || unreachable!()).unwrap().disk_was_full;
        let ends_meanwhile = DiskWatch::start();
        let mut starts_meanwhile = None;
        let filler = DiskWatch::start().finish(RunReport { disk_was_full: true, ..report() }, || {
            assert!(is_told(ends_meanwhile));
            starts_meanwhile = Some(DiskWatch::start());
            Ok(())
        });
        assert!(filler.unwrap().disk_was_full);
        assert!(is_told(starts_meanwhile.unwrap()));
        assert!(!is_told(DiskWatch::start()));
    }
}
