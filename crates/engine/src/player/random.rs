//! A player that takes one of the judge's `choices` at random. It runs no program.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use referee_common::Result;
use referee_games::Foul;
use referee_record::{ForfeitKind, ForfeitReason};

use super::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::rules::Choice;
use crate::runner::Runner;

pub struct RandomPlayer {
    rng: ChaCha8Rng,
}

impl RandomPlayer {
    pub fn new(seed: u64) -> RandomPlayer {
        RandomPlayer { rng: ChaCha8Rng::seed_from_u64(seed) }
    }
}

impl Player for RandomPlayer {
    fn answer(&mut self, prompt: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        if let Some(reply) = prompt.reply_to_setup() {
            return Ok(reply);
        }
        let choices =
            prompt.choices.map_or(Err("are missing"), |listed| Choice::list(listed, prompt.notation));
        Ok(match choices.and_then(|all| all.into_iter().choose(&mut self.rng).ok_or("are empty")) {
            Ok(choice) => PlayerAction::Reply(Reply::unmeasured(choice.response)),
            Err(problem) => {
                let detail = format!("takes its moves from the judge's `choices`, which {problem}");
                let reason = ForfeitReason::new(ForfeitKind::NoOutput, detail);
                PlayerAction::Forfeit(PlayerForfeit { reason, evidence: None })
            }
        })
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        Some(PlayerForfeit { reason: foul.into(), evidence: None })
    }
}
