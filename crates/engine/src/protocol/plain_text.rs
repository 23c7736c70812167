//! The plain protocol: the request is the bot's whole input, and its whole output is the response.

use referee_common::text;
use referee_games::Foul;
use serde_json::Value;

use super::{BotMessage, Protocol, TurnLimits};

pub struct PlainText;

impl Protocol for PlainText {
    fn input(&mut self, request: &Value, _: TurnLimits) -> String {
        text::of_json(request)
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        Ok(BotMessage { response: output.into(), debug: None })
    }
}
