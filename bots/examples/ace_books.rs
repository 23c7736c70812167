//! Computes the strategies of `plane-ace` afresh, and writes them to `books/`. It takes about fifteen minutes on two cores:
//!
//!     cargo run --release -p referee-bots --example ace_books [-- 7x1 11x2 10x3]

use std::path::Path;
use std::{env, fs};

use referee_ace_solver::{classic, large};
use referee_games::planes::Board;

/// The files must stay under 1 MiB together.
const HUNTS_ON_11X2: usize = 128;
const HUNTS_ON_10X3: usize = 74;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut asked = Vec::from_iter(env::args().skip(1));
    if asked.is_empty() {
        asked = ["7x1", "11x2", "10x3"].map(String::from).into();
    }
    for shape in asked {
        let file = match shape.as_str() {
            "7x1" => classic::solve().to_bytes(),
            "11x2" => large::solve(Board::new(11, 2)?, HUNTS_ON_11X2),
            "10x3" => large::solve(Board::new(10, 3)?, HUNTS_ON_10X3),
            _ => return Err(format!("the ace has no book for {shape}; name 7x1, 11x2 or 10x3").into()),
        };
        let name = format!("books/ace-{shape}.bin");
        fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(&name), &file)?;
        println!("{name}: {} bytes", file.len());
    }
    Ok(())
}
