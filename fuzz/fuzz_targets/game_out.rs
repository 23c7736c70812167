//! Replies, split at commas, in each game. An accepted move's canonical form must play the same.
#![no_main]

use referee_games::{BuiltinGame, words};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["pick15", "planes", "planes-11x2"] {
        let mut game = name.parse::<BuiltinGame>().expect("a known game").start();
        for reply in bytes.split(|&byte| byte == b',') {
            let mut twin = game.clone();
            if let Ok(canonical) = game.play(&words::decode(reply), ["a", "b"]) {
                assert_eq!(twin.play(&canonical, ["a", "b"]), Ok(canonical));
            }
            assert_eq!(game.input(), twin.input());
        }
    }
});
