//! Ctrl-C and SIGTERM. They cancel the job: its programs are ended, and every loop then returns
//! [`Error::Interrupted`], so nothing half-played is ever recorded.

use referee_common::{CancelToken, Error, Result};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

/// A second signal ends the process at once, which the journal survives too.
pub fn cancel_on_signal(cancel: CancelToken) -> Result<()> {
    // With SIGXFSZ caught, a write past the user's file size limit fails as a full disk does.
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])
        .map_err(|error| Error::Machine(format!("cannot listen for Ctrl-C: {error}")))?;
    let listener = std::thread::Builder::new().spawn(move || {
        let mut first = None;
        for _ in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            // Some supervisors signal the process and then its group, which is still one request.
            if first.get_or_insert_with(std::time::Instant::now).elapsed().as_millis() > 300 {
                std::process::exit(Error::Interrupted.status().into());
            }
            cancel.cancel();
        }
    });
    listener.map(drop).map_err(Error::no_thread)
}
