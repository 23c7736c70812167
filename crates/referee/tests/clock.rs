//! A move's time, against the account that `bots/napper.c` keeps of its own.
//!
//! This file has one test, so that no other test takes the CPU from its bots.

mod common;

use common::napper::{self, Napper, charged_share};

const LIMIT_MS: u32 = 300;

#[test]
fn any_mix_of_threads_naps_and_bursts_is_charged_its_true_time() {
    needs!("sandbox");
    let desk = napper::desk();
    for napper in Napper::family(16) {
        // Sleep is sampled, and other programs may disturb a run, so one of up to six moves must agree.
        let mut shares = Vec::new();
        let mut agrees = || {
            shares.extend(napper.play(&desk, LIMIT_MS, 10_000).iter().map(charged_share));
            shares.iter().any(|share| (1.0 / 1.5..1.25).contains(share))
        };
        assert!((0..3).any(|_| agrees()), "{napper:?} was charged {shares:.2?} of its time");
    }
    for napper in [Napper::POLLER, Napper::CROWD] {
        let forfeits = napper.play(&desk, 4500, LIMIT_MS);
        assert!(forfeits.iter().all(|forfeit| forfeit["kind"] == "time"), "{napper:?}: {forfeits:?}");
    }
}
