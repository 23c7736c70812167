//! A move's time, against the account that `bots/napper.c` keeps of its own.
//!
//! This file has one test, so that no other test takes the CPU from its bots.

mod common;

use common::Desk;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const LIMIT_MS: u32 = 300;

/// The arguments of `napper.c`, after the length.
#[derive(Clone, Copy, Debug)]
struct Napper {
    idle_threads: u32,
    workers: u32,
    burst_us: u32,
    /// 0 for workers that hand one task to each other.
    nap_us: u32,
    way: u32,
    together: bool,
}

impl Napper {
    fn draw(dice: &mut ChaCha8Rng) -> Napper {
        let workers = *[1, 1, 2, 4, 16, 62].choose(dice).unwrap();
        Napper {
            idle_threads: dice.random_range(0..=62 - workers),
            workers,
            burst_us: *[0, 20, 300, 3000].choose(dice).unwrap(),
            nap_us: *[0, 50, 450, 2000, 20_000].choose(dice).unwrap(),
            way: dice.random_range(0..5),
            together: dice.random(),
        }
    }

    /// Its forfeit in each of two games, in which it goes on for this long.
    fn play(self, desk: &Desk, length_ms: u32, limit_ms: u32) -> Vec<Value> {
        let Napper { idle_threads, workers, burst_us, nap_us, way, together } = self;
        let arguments = [length_ms, idle_threads, workers, burst_us, nap_us, way, together.into()];
        let command = [&["./napper".into()][..], &arguments.map(|number| number.to_string())].concat();
        desk.write("cup.toml", format!("[bots]\nhouse = 'builtin:random'\nnapper.command = {command:?}"));
        let limit = format!("{limit_ms}ms");
        desk.referee(&["run", "cup.toml", "--fresh", "--jobs", "1", "--time", &limit]).expect(0);
        desk.games("results/cup").iter().map(|game| game["forfeits"][0].clone()).collect()
    }
}

/// The time that a bot was charged, over the time by its own account.
fn charged_share(forfeit: &Value) -> f64 {
    let evidence = &forfeit["evidence"];
    let own = evidence["stderr"].as_str().unwrap().split_whitespace().map(|ms| ms.parse::<f64>().unwrap());
    (evidence["cpu_ms"].as_f64().unwrap() + evidence["asleep_ms"].as_f64().unwrap()) / own.sum::<f64>()
}

#[test]
fn any_mix_of_threads_naps_and_bursts_is_charged_its_true_time() {
    needs!("sandbox");
    let (desk, mut dice) = (Desk::new(), ChaCha8Rng::seed_from_u64(13));
    desk.compile("napper", include_str!("bots/napper.c"));
    let poller = Napper { idle_threads: 62, workers: 1, burst_us: 0, nap_us: 450, way: 0, together: false };
    let crowd = Napper { idle_threads: 0, workers: 62, nap_us: 5000, ..poller };
    let family = [poller, crowd].into_iter().chain((0..14).map(|_| Napper::draw(&mut dice)));

    for napper in family {
        // Sleep is sampled, and other programs may disturb a run, so one of up to six moves must agree.
        let mut shares = Vec::new();
        let mut agrees = || {
            shares.extend(napper.play(&desk, LIMIT_MS, 10_000).iter().map(charged_share));
            shares.iter().any(|share| (1.0 / 1.5..1.25).contains(share))
        };
        assert!((0..3).any(|_| agrees()), "{napper:?} was charged {shares:.2?} of its time");
    }
    for napper in [poller, crowd] {
        let forfeits = napper.play(&desk, 4500, LIMIT_MS);
        assert!(forfeits.iter().all(|forfeit| forfeit["kind"] == "time"), "{napper:?}: {forfeits:?}");
    }
}
