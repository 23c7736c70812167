//! A bot as a program: one move, from its files and environment.

use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use rand::TryRngCore;
use rand::rngs::OsRng;
use referee_games::BuiltinGame;
use referee_games::planes::{Board, View};

use crate::SampleBot;

impl SampleBot {
    /// Makes one move: from `game.in` to `game.out`, or between the standard streams with `REFEREE_IO=stdio`.
    pub fn main(&self) -> ExitCode {
        let Err(message) = self.make_move() else { return ExitCode::SUCCESS };
        // The exit status reports the failure even if standard error is closed.
        let _ = writeln!(io::stderr(), "{}: {message}", self.name);
        ExitCode::FAILURE
    }

    fn make_move(&self) -> Result<(), String> {
        let reply = |input: String| self.reply(game_of(&input)?, &input, seed()?);
        if env::var("REFEREE_IO").is_ok_and(|mode| mode == "stdio") {
            let input = io::read_to_string(io::stdin()).map_err(cannot("read standard input"))?;
            io::stdout().write_all(reply(input)?.as_bytes()).map_err(cannot("write standard output"))
        } else {
            let input = fs::read_to_string("game.in").map_err(cannot("read game.in in this folder"))?;
            fs::write("game.out", reply(input)?).map_err(cannot("write game.out in this folder"))
        }
    }
}

/// The game that `REFEREE_GAME` names, or else, as under a judge, the one that the input looks like.
fn game_of(input: &str) -> Result<BuiltinGame, String> {
    if let Ok(name) = env::var("REFEREE_GAME")
        && name != "judge"
    {
        return name.parse().map_err(|error| format!("REFEREE_GAME: {error}"));
    }
    Ok(View::board_named_in(input).map_or(referee_games::pick15::GAME, Board::game))
}

fn seed() -> Result<u64, String> {
    let Ok(text) = env::var("REFEREE_SEED") else {
        return OsRng.try_next_u64().map_err(cannot("get randomness from the system"));
    };
    text.parse().map_err(|_| format!("REFEREE_SEED is {text:?}; give an unsigned 64-bit number, or unset it"))
}

fn cannot<E: std::fmt::Display>(what: &str) -> impl Fn(E) -> String {
    move |error| format!("cannot {what}: {error}")
}
