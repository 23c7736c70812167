//! What a bot reads and writes. A protocol says nothing of how the bot is started.

mod botzone;
mod lines;
mod plain_text;

use referee_games::Foul;
use referee_record::{GameKind, Json, MessageForm, ProtocolKind};

pub use botzone::{BotzoneJson, BotzoneSimple, LineShapes, foul_after, foul_at_the_end};
pub(crate) use botzone::{asks_to_stay_alive, without_keep_running};
pub use lines::LineProtocol;
pub use plain_text::PlainText;

/// Turns a request into a bot's input, and the bot's output into a response.
///
/// A value serves one bot for one game, so it may keep that bot's history. Each turn has one `ask`, then
/// one of the inputs or both, and then `read` unless the bot forfeited.
pub trait Protocol: Send {
    fn ask(&mut self, request: &Json);

    /// The input of a bot that has just been started.
    fn whole_input(&self, limits: TurnLimits) -> String;

    /// The input of a bot that is alive from its last turn.
    fn newest_input(&self) -> String;

    fn read(&mut self, output: String) -> Result<BotMessage, Foul>;

    /// One `ask`, and the whole input.
    fn input(&mut self, request: &Json, limits: TurnLimits) -> String {
        self.ask(request);
        self.whole_input(limits)
    }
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

/// The protocol of one bot in one game.
pub(crate) fn start(game: &GameKind, form: MessageForm) -> Box<dyn Protocol> {
    let Some(judge) = game.judge() else { return Box::new(PlainText::default()) };
    match judge.bots {
        ProtocolKind::Files => Box::new(PlainText::default()),
        ProtocolKind::Lines => Box::new(LineProtocol::default()),
        ProtocolKind::Botzone if form.is_simple() => {
            Box::new(BotzoneSimple::new(LineShapes::of(judge, form)))
        }
        ProtocolKind::Botzone => Box::new(BotzoneJson::new(form)),
    }
}
