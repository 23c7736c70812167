//! Playing `bots/napper.c`, which keeps its own account of its time.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::Desk;

/// A desk on which a [`Napper`] can play.
pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.compile("napper", include_str!("../bots/napper.c"));
    desk
}

/// The arguments of `napper.c`, after the length.
#[derive(Clone, Copy, Debug)]
pub struct Napper {
    idle_threads: u32,
    workers: u32,
    burst_us: u32,
    /// 0 for workers that hand one task to each other.
    nap_us: u32,
    way: u32,
    together: bool,
}

impl Napper {
    /// One thread that polls, among idle ones.
    pub const POLLER: Napper =
        Napper { idle_threads: 62, workers: 1, burst_us: 0, nap_us: 450, way: 0, together: false };
    /// Many threads that each nap, at their own times.
    pub const CROWD: Napper = Napper { idle_threads: 0, workers: 62, nap_us: 5000, ..Napper::POLLER };

    /// Those two, and then seeded random ones.
    pub fn family(size: usize) -> impl Iterator<Item = Napper> {
        let mut dice = ChaCha8Rng::seed_from_u64(13);
        let drawn = std::iter::repeat_with(move || Napper::draw(&mut dice));
        [Napper::POLLER, Napper::CROWD].into_iter().chain(drawn).take(size)
    }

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
    pub fn play(self, desk: &Desk, length_ms: u32, limit_ms: u32) -> Vec<Value> {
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
pub fn charged_share(forfeit: &Value) -> f64 {
    let evidence = &forfeit["evidence"];
    let own = evidence["stderr"].as_str().unwrap().split_whitespace().map(|ms| ms.parse::<f64>().unwrap());
    (evidence["cpu_ms"].as_f64().unwrap() + evidence["asleep_ms"].as_f64().unwrap()) / own.sum::<f64>()
}
