//! Takes whole games through the loop: between bots, or from a record.

mod trial;
mod verify;

use std::sync::Arc;

use referee_common::{Result, refuse};
use referee_record::{GameKey, GameKind, GameRecord, JudgeTerms, Notation, Seat, Seed};

pub use trial::{TrialGame, TrialLength};

use crate::bot::Bot;
use crate::game_loop::GameLoop;
use crate::player::{BotPlayer, Player};
use crate::rules::judge::JudgeRules;
use crate::rules::{BuiltinRules, Rules};
use crate::runner::Runner;

pub struct GameDriver {
    game: GameKind,
    judge: Option<Arc<Bot>>,
}

impl GameDriver {
    /// `judge` is the judge's program, if `game` has one.
    pub fn new(game: GameKind, judge: Option<Arc<Bot>>) -> GameDriver {
        GameDriver { game, judge }
    }

    fn start(&self, key: GameKey, seed: &Seed) -> Result<Box<dyn Rules>> {
        Ok(match &self.game {
            GameKind::Builtin(game) => Box::new(BuiltinRules::new(*game, key.seats())),
            GameKind::Judge(terms) => Box::new(self.start_judge(terms, key, seed)?),
        })
    }

    fn start_judge(&self, terms: &JudgeTerms, key: GameKey, seed: &Seed) -> Result<JudgeRules> {
        let Some(judge) = &self.judge else { refuse!("the game is a judge's, but no judge is named") };
        Ok(JudgeRules::new(judge.clone(), terms, seed.for_judge(key)))
    }

    /// The players of the two seats.
    fn seat(&self, pair: [&Arc<Bot>; 2], key: GameKey, seed: &Seed) -> [BotPlayer; 2] {
        let bots = key.in_seat_order(pair);
        [0, 1].map(|seat| BotPlayer::new(bots[seat].clone(), &self.game, seed.for_seat(key, Seat(seat))))
    }

    /// Plays one game. `pair` holds the bots of `key.pair`, in that order.
    pub fn play(
        &self,
        pair: [&Arc<Bot>; 2],
        key: GameKey,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<GameRecord> {
        let [mut first, mut second] = self.seat(pair, key, seed);
        let players: &mut [&mut dyn Player] = &mut [&mut first, &mut second];
        let mut game = GameLoop::new(self.start(key, seed)?, Notation::of(&self.game), &key.seats(), players);
        game.run(players, runner)?;
        Ok(game.into_record(key))
    }
}
