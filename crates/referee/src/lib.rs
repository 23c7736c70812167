//! A round-robin tournament referee for game-playing programs.
//!
//! The stable interface is the `referee` command: its flags, exit statuses, JSON and files.
//! The library offers only [`main`].
//!
//! `docs/architecture.md` describes the crates under this one. Here, each module uses only those after it:
//! `cli`, `terminal`, `server`, `jobs`, `builtin`, `views`, `arena`, `config`.

mod arena;
mod builtin;
mod cli;
mod config;
mod jobs;
mod server;
mod sheet;
mod terminal;
mod views;

use std::process::ExitCode;

/// The whole `referee` command. Call it first thing in `main`: the referee starts its own executable
/// again, as a launcher and as each builtin bot.
pub fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next() {
        Some(first) if first == arena::platform::LAUNCHER_ARG => arena::platform::serve_as_launcher(),
        Some(first) if first == referee_toolchain::BUILTIN_ARG => {
            let bot = arguments.next().and_then(|name| referee_bots::find(name.to_str()?));
            bot.map_or(ExitCode::FAILURE, |bot| bot.main())
        }
        _ => cli::main(),
    }
}
