//! A round-robin tournament referee for game-playing programs.
//!
//! The stable interface is the `referee` command: its flags, exit statuses, JSON and files.
//! The library offers only [`main`].
//!
//! `docs/internals/architecture.md` describes the crates under this one. Here, each module uses only those after it:
//! `cli`, `terminal`, `server`, `views`, `jobs`, `pages`, `extras`, `arena`, `config`, and a few small ones.

mod arena;
mod cli;
mod config;
mod extras;
mod gates;
#[cfg(test)]
mod generated;
mod jobs;
#[cfg(test)]
mod page_types;
mod pages;
mod phrases;
mod picture;
mod server;
mod sheet;
mod table;
mod terminal;
mod views;

use std::process::ExitCode;

/// The whole `referee` command. Call it first thing in `main`: the referee starts its own executable
/// again, as a launcher, as each builtin bot or judge, and to read a 7z.
pub fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    let first = arguments.next().unwrap_or_default();
    let second = arguments.next();
    if first == referee_toolchain::BUILTIN_ARG && second == Some(referee_catalogue::BUILTIN_JUDGE.into()) {
        let judged = referee_catalogue::serve_as_judge(std::io::stdin().lock(), terminal::raw_output());
        judged.map_err(terminal::note).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    } else if first == referee_toolchain::BUILTIN_ARG {
        let bot = second.and_then(|name| referee_bots::find(name.to_str()?));
        bot.map_or(ExitCode::FAILURE, |bot| bot.main())
    } else if first == referee_toolchain::SEVEN_ZIP_ARG {
        let converted = referee_toolchain::seven_zip_to_tar(terminal::raw_output());
        converted.map_err(terminal::note).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    } else if first == jobs::doctor::OVERSTEP_ARG {
        jobs::doctor::overstep(&second.unwrap_or_default())
    } else {
        arena::platform::serve_as_launcher(&first, second.as_ref()).unwrap_or_else(cli::main)
    }
}
