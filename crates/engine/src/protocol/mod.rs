//! What a bot reads and writes. A protocol says nothing of how the bot is started.

mod botzone;
mod plain_text;

use referee_games::Foul;
use referee_record::{GameKind, Json, ProtocolKind};

pub use botzone::{BotzoneJson, BotzoneSimple};
pub use plain_text::PlainText;

/// Turns a request into a bot's input, and the bot's output into a response.
///
/// A value serves one bot for one game, so it may keep that bot's history. Calls alternate: `input`,
/// then `read` unless the bot forfeited.
pub trait Protocol: Send {
    fn input(&mut self, request: &Json, limits: TurnLimits) -> String;

    fn read(&mut self, output: String) -> Result<BotMessage, Foul>;
}

/// The limits of the move that is asked for, which some protocols tell the bot.
#[derive(Clone, Copy)]
pub struct TurnLimits {
    pub time_ms: u64,
    pub memory_mib: u64,
}

#[derive(Debug, PartialEq)]
pub struct BotMessage {
    pub response: Json,
    /// A remark for the record, which the rules do not see.
    pub debug: Option<String>,
}

/// The most bytes that a bot may write in one move.
pub(crate) fn max_output(kind: ProtocolKind) -> usize {
    match kind {
        ProtocolKind::Files => 64 << 10,
        ProtocolKind::Botzone => 1 << 20,
    }
}

/// The protocol of one bot in one game. `simple` is whether that bot uses Botzone's simple form.
pub(crate) fn start(game: &GameKind, simple: bool) -> Box<dyn Protocol> {
    let Some(judge) = game.judge() else { return Box::new(PlainText) };
    match judge.bots {
        ProtocolKind::Files => Box::new(PlainText),
        ProtocolKind::Botzone if simple => Box::new(BotzoneSimple::new(judge.simple_fields.clone())),
        ProtocolKind::Botzone => Box::new(BotzoneJson::default()),
    }
}
