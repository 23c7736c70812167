//! The start of a game, played only to see that its bots can move and how long they take.

use std::sync::Arc;
use std::time::{Duration, Instant};

use referee_common::Result;
use referee_games::Foul;
use referee_record::{ForfeitReason, GameKey, GameRecord, Notation, Seed};

use super::GameDriver;
use crate::bot::Bot;
use crate::game_loop::{GameLoop, LoopState};
use crate::player::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt};
use crate::runner::Runner;

/// How far a trial goes, if its game does not end sooner.
#[derive(Clone, Copy)]
pub enum TrialLength {
    /// Until a seat is asked for this many moves and one more.
    MovesEach(usize),
    /// No move is begun after this time.
    Time(Duration),
}

pub struct TrialGame {
    pub record: GameRecord,
    pub is_over: bool,
    pub wall: Duration,
}

/// A bot that stops answering when the trial has gone far enough.
struct TrialPlayer {
    bot: BotPlayer,
    length: TrialLength,
    started: Instant,
    moves: usize,
}

impl Player for TrialPlayer {
    fn cannot_play(&self) -> Option<ForfeitReason> {
        self.bot.cannot_play()
    }

    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        self.moves += 1;
        match self.length {
            TrialLength::MovesEach(most) if self.moves > most => Ok(PlayerAction::Wait),
            TrialLength::Time(most) if self.started.elapsed() > most => Ok(PlayerAction::Wait),
            _ => self.bot.answer(prompt, runner),
        }
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.bot.on_foul(foul)
    }
}

impl GameDriver {
    /// In the record, the seats are named `first` and `second`.
    pub fn trial(
        &self,
        pair: [&Arc<Bot>; 2],
        length: TrialLength,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<TrialGame> {
        let (key, started) =
            (GameKey { pair: ["first", "second"], round: 1, leg: 1, game: 1 }, Instant::now());
        let [mut first, mut second] =
            self.seat(pair, key, seed).map(|bot| TrialPlayer { bot, length, started, moves: 0 });
        let players: &mut [&mut dyn Player] = &mut [&mut first, &mut second];
        let mut game = GameLoop::new(self.start(key, seed)?, Notation::of(&self.game), &key.seats(), players);
        let is_over = game.run(players, runner)? == LoopState::Over;
        Ok(TrialGame { record: game.into_record(key), is_over, wall: started.elapsed() })
    }
}
