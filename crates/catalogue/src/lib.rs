//! The games whose judges the referee ships. Each has a folder here, and speaks the public protocol of a judge.
//! This crate serves `referee`, and its Rust API is not stable.
//!
//! Enter at [`ShippedGame`], which names a game, and [`GameFamily`], which says all that the referee needs to know of it.

mod chess;
mod family;
mod go;
mod judge;
mod openspiel;

use std::fmt;
use std::io::{BufRead, Write};

pub use family::{ExportedGame, Exporter, GameFacts, GameFamily, JudgeProgram, ListedGame};

pub static FAMILIES: [&dyn GameFamily; 3] = [&chess::Chess, &go::Go, &openspiel::OpenSpiel];

/// The name under which the referee starts its own executable as a judge.
pub const BUILTIN_JUDGE: &str = "judge";

#[derive(Clone)]
pub struct ShippedGame {
    pub family: &'static dyn GameFamily,
    /// As it stands in JSON and in `REFEREE_GAME`.
    pub name: String,
}

impl ShippedGame {
    /// `None` if the name belongs to no family.
    pub fn read_name(name: &str) -> Option<Result<ShippedGame, String>> {
        FAMILIES.iter().find_map(|&family| {
            let name = family.read_name(name.trim())?;
            Some(name.map(|name| ShippedGame { family, name }))
        })
    }

    /// The names of all the games, for a message.
    pub fn usage() -> String {
        FAMILIES.map(|family| family.usage()).join(", ")
    }
}

impl PartialEq for ShippedGame {
    fn eq(&self, other: &ShippedGame) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for ShippedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The `main` of [`JudgeProgram::Builtin`]. It judges one game, of the name in `REFEREE_GAME`.
pub fn serve_as_judge(input: impl BufRead, output: impl Write) -> Result<(), String> {
    let name = std::env::var("REFEREE_GAME").unwrap_or_default();
    let unknown = || format!("this referee has no judge for {name:?}; upgrade the referee");
    let game = ShippedGame::read_name(&name).ok_or_else(unknown)??;
    judge::serve(input, output, |start| game.family.start_judge(&game.name, start).ok_or_else(unknown)?)
}
