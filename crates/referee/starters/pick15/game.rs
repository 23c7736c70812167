//! A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

use std::hash::{BuildHasher, RandomState};
use std::{fs, io};

/// IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's.
fn choose(mine: &[u32], theirs: &[u32], random: &mut Random) -> u32 {
    let free: Vec<u32> = (1..=9).filter(|n| !mine.contains(n) && !theirs.contains(n)).collect();
    let winning = free.iter().copied().find(|&number| wins(mine, number));
    winning.unwrap_or_else(|| random.pick(&free))
}

/// Whether the number makes 15 with two numbers of the hand.
fn wins(hand: &[u32], number: u32) -> bool {
    hand.iter().any(|a| hand.iter().any(|b| a < b && a + b + number == 15))
}

fn main() -> io::Result<()> {
    let input = fs::read_to_string("game.in")?;
    // Either line may be empty.
    let mut hands = input.lines().map(|line| line.split(' ').flat_map(str::parse).collect());
    let mine: Vec<u32> = hands.next().unwrap_or_default();
    let theirs: Vec<u32> = hands.next().unwrap_or_default();
    let number = choose(&mine, &theirs, &mut Random::new());
    fs::write("game.out", format!("{number}\n"))
}

/// SplitMix64, since the standard library has no generator.
struct Random(u64);

impl Random {
    fn new() -> Random {
        Random(RandomState::new().hash_one(0))
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        items[(z ^ (z >> 31)) as usize % items.len()]
    }
}
