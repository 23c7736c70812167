//! One game, from its first request to its record. This crate serves `referee`, and its Rust API is not stable.
//!
//! [`GameLoop`] is the only place where a game is stepped. It stands between three traits:
//!
//! - [`Rules`] say whom they ask and what, take the responses, and end with a score for each seat.
//! - A [`Player`] answers the requests of one seat: a bot, a person, a random mover, or a recorded game.
//! - A [`Protocol`] turns a request into a bot's input, and the bot's output into a response.
//!
//! Enter at [`GameDriver`], which plays a whole game between bots or checks a recorded one.

pub mod bot;
mod driver;
mod game_loop;
mod player;
pub mod protocol;
pub mod rules;
mod runner;

pub use bot::{Bot, BotCall, BotFiles, BotRun};
pub use driver::{
    Departure, GameDriver, GameStart, JudgeTrial, RepeatedProgram, TRIAL_SEATS, TrialGame, TrialLength,
    as_players,
};
pub use game_loop::{GameLoop, LoopState};
pub use player::{BotPlayer, PersonPlayer, Player, PlayerAction, PlayerForfeit, Prompt, RandomPlayer, Reply};
pub use protocol::Protocol;
pub use rules::{BuiltinRules, Choice, JudgeFailure, NextStep, ReplyCost, Request, Rules, Turn};
pub use runner::Runner;
