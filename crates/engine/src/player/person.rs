//! A person, who has no time limit and is asked again after a foul.

use referee_common::Result;
use referee_games::Foul;

use super::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::runner::Runner;

/// The game waits at this player until it has been given a move.
#[derive(Default)]
pub struct PersonPlayer {
    next_move: Option<String>,
    foul: Option<Foul>,
}

impl PersonPlayer {
    pub fn give_move(&mut self, text: &str) {
        self.next_move = Some(text.into());
    }

    /// Why the rules refused the last move, if they did.
    pub fn take_foul(&mut self) -> Option<Foul> {
        self.foul.take()
    }
}

impl Player for PersonPlayer {
    fn answer(&mut self, _: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        Ok(self
            .next_move
            .take()
            .map_or(PlayerAction::Wait, |text| PlayerAction::Reply(Reply::unmeasured(&text))))
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.foul = Some(foul);
        None
    }
}
