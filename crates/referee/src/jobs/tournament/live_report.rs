//! Writing the report again and again while games are played.

use std::path::Path;
use std::time::{Duration, Instant};

use referee_common::CancelToken;
use referee_record::folder::JOURNAL;
use referee_record::{Manifest, Results, Standings};

use crate::pages::report;

const SHORTEST_WAIT: Duration = Duration::from_secs(3);
/// A wait is this many times as long as the last writing. That leaves room under 5% for the journal's growth.
const WAIT_FACTOR: u32 = 30;
/// Writing the report takes up to this many times as long as reading the journal.
const READINGS: u32 = 4;

/// Runs `play`. `reading_time` is how long the journal has just taken to read. A failure to write is left for
/// the run's last report to meet.
pub fn during<T>(manifest: Manifest, folder: &Path, reading_time: Duration, play: impl FnOnce() -> T) -> T {
    let stop = CancelToken::default();
    let write_often = || {
        let mut cost = reading_time * READINGS;
        let mut written_length = None;
        while stop.sleep(SHORTEST_WAIT.max(cost * WAIT_FACTOR)).is_ok() {
            let started = Instant::now();
            let length = folder.join(JOURNAL).metadata().map(|about| about.len()).ok();
            if std::mem::replace(&mut written_length, length) != length {
                let results = Results::with_manifest(folder, manifest.clone(), &stop);
                let _ = results.and_then(|results| report::write(&results, &Standings::of(&results), &stop));
                cost = started.elapsed();
            }
        }
    };
    std::thread::scope(|scope| {
        let _ = std::thread::Builder::new().name("report".into()).spawn_scoped(scope, write_often);
        // The thread must end even if `play` panics.
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(play));
        stop.cancel();
        played.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
