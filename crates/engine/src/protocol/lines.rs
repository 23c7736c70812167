//! The protocol of a bot that stays alive for a whole game: it reads each request, and writes a line or more.

use referee_games::Foul;
use referee_record::Json;

use super::{BotMessage, Protocol, TurnLimits};

#[derive(Default)]
pub struct LineProtocol {
    request: String,
}

impl Protocol for LineProtocol {
    fn ask(&mut self, request: &Json) {
        self.request = request.text();
        if !self.request.ends_with('\n') {
            self.request.push('\n');
        }
    }

    fn whole_input(&self, _: TurnLimits) -> String {
        self.newest_input()
    }

    fn newest_input(&self) -> String {
        self.request.clone()
    }

    /// The response has LF between its lines, and none after the last.
    fn read(&mut self, output: String) -> Result<BotMessage, Foul> {
        Ok(BotMessage { response: Json::of(&Vec::from_iter(output.lines()).join("\n")), debug: None })
    }
}
