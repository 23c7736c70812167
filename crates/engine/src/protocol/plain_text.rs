//! The plain protocol: the request is the bot's whole input, and its whole output is the response.

use referee_games::Foul;
use referee_record::Json;

use super::{BotMessage, Protocol, TurnLimits};

pub struct PlainText;

impl Protocol for PlainText {
    fn input(&mut self, request: &Json, _: TurnLimits) -> String {
        request.text()
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        Ok(BotMessage { response: Json::of(&output), debug: None })
    }
}
