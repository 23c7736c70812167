//! What the referee needs to know of a shipped game.

use std::path::Path;

use referee_common::{Result, refuse};
use referee_record::{GameRecord, JudgeTerms, MoveLimits};
use serde::Serialize;

use crate::judge::{GameSetting, Judge};

/// Games that share a judge, such as Go on its three boards. A `name` is one that [`GameFamily::read_name`] has given.
pub trait GameFamily: Sync {
    /// Its names, for a message.
    fn usage(&self) -> &'static str;

    /// The usual spelling of a name. `None` if the name is not of this family.
    fn read_name(&self, name: &str) -> Option<Result<String, String>>;

    /// `python` is the interpreter that would run a judge.
    fn list(&self, python: &Path) -> Vec<ListedGame>;

    /// Refuses a game that cannot be played here.
    fn facts(&self, name: &str, python: &Path) -> Result<GameFacts>;

    /// `None` unless its judge is [`JudgeProgram::Builtin`].
    fn start_judge(&self, _name: &str, _: GameSetting) -> Option<Result<Box<dyn Judge>, String>> {
        None
    }

    /// The first openings of a file, at most so many, each as the text of an `initdata`.
    fn read_openings(&self, _: &Path, _most: usize) -> Result<Vec<String>> {
        refuse!("this game has no openings; leave them out")
    }

    /// Refuses an `initdata` from which no game can start.
    fn check_opening(&self, _: &str) -> Result<(), String> {
        Err("this game has none; leave it out".into())
    }

    /// The options that the bot in a game's first seat has listed in its greeting.
    fn options_listed_in(&self, _: &GameRecord) -> Vec<String> {
        Vec::new()
    }

    /// The arguments without which a well-known program does not speak the game's protocol.
    fn arguments_for(&self, _program_name: &str) -> &'static [&'static str] {
        &[]
    }

    fn exporter(&self) -> Option<Exporter> {
        None
    }

    /// The folder of its starter bots, if it has any.
    fn starters(&self) -> Option<&'static str> {
        None
    }
}

#[derive(Clone)]
pub struct GameFacts {
    pub program: JudgeProgram,
    /// The organizer's settings are laid over these.
    pub terms: JudgeTerms,
    /// Whether the organizer may choose another protocol for the bots.
    pub takes_any_protocol: bool,
    /// The limits of a tournament that sets none. `None` where those are the protocol's.
    /// The first turn keeps its limit, whatever the time of a move is.
    pub limits: Option<MoveLimits>,
    /// The shortest time of a move or a clock that its bots can be told.
    pub shortest_time_ms: u64,
    /// Whether its judge uses `options`, `nodes`, `depth` and `[adjudication]`.
    pub takes_engine_settings: bool,
}

#[derive(Clone, Copy)]
pub enum JudgeProgram {
    /// The referee's own executable.
    Builtin,
    Source {
        file_name: &'static str,
        text: &'static str,
    },
}

/// A row of `referee games`.
#[derive(Serialize)]
pub struct ListedGame {
    pub name: String,
    /// `None` if that cannot be found out here.
    pub players: Option<usize>,
    /// How its bots talk.
    pub bots: &'static str,
    /// What must be installed.
    pub needs: Option<&'static str>,
    /// Whether it can be played here now.
    pub ready: bool,
}

/// Writes games in a format that other tools read.
#[derive(Clone, Copy)]
pub struct Exporter {
    /// As its flag has it.
    pub format: &'static str,
    /// The error says why the record is no game of this kind.
    pub write: fn(ExportedGame) -> Result<String, String>,
}

#[derive(Clone, Copy)]
pub struct ExportedGame<'a> {
    /// The tournament's name.
    pub event: &'a str,
    pub game_name: &'a str,
    pub record: &'a GameRecord,
}
