//! A person, who has no time limit and is asked again after a foul.

use referee_common::Result;
use referee_games::Foul;
use referee_record::Json;

use super::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::runner::Runner;

/// The game waits at this player until it has been given a move.
#[derive(Default)]
pub struct PersonPlayer {
    next_move: Option<Json>,
    foul: Option<Foul>,
}

impl PersonPlayer {
    pub fn give_move(&mut self, response: Json) {
        self.next_move = Some(response);
    }

    /// Why the rules refused the last move, if they did.
    pub fn take_foul(&mut self) -> Option<Foul> {
        self.foul.take()
    }
}

impl Player for PersonPlayer {
    fn answer(&mut self, prompt: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        if let Some(reply) = prompt.reply_to_setup() {
            return Ok(reply);
        }
        Ok(self
            .next_move
            .take()
            .map_or(PlayerAction::Wait, |response| PlayerAction::Reply(Reply::unmeasured(response))))
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.foul = Some(foul);
        None
    }
}
