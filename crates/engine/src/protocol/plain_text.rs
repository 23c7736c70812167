//! The plain protocol: the request is the bot's whole input, and its whole output is the response.

use referee_games::Foul;
use referee_record::Json;

use super::{BotMessage, Protocol, TurnLimits};

#[derive(Default)]
pub struct PlainText {
    request: String,
}

impl Protocol for PlainText {
    fn ask(&mut self, request: &Json) {
        self.request = request.text();
    }

    fn whole_input(&self, _: TurnLimits) -> String {
        self.newest_input()
    }

    fn newest_input(&self) -> String {
        self.request.clone()
    }

    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        Ok(BotMessage { response: Json::of(&output), debug: None })
    }
}
