//! Starts the rules for each game of a tournament, and takes a game through the loop: between bots, or from its record.

use std::sync::Arc;

use referee_common::{Result, refuse};
use referee_record::{GameKey, GameKind, GameRecord, JudgeTerms, Notation, Seat, Seed};

use crate::bot::Bot;
use crate::game_loop::{GameLoop, LoopState};
use crate::player::{BotPlayer, Player, RecordedPlayer};
use crate::rules::judge::JudgeRules;
use crate::rules::{BuiltinRules, Rules};
use crate::runner::Runner;

#[derive(Clone)]
pub struct RulesFactory {
    game: GameKind,
    judge: Option<Arc<Bot>>,
}

impl RulesFactory {
    /// `judge` is the judge's program, if `game` has one.
    pub fn new(game: GameKind, judge: Option<Arc<Bot>>) -> RulesFactory {
        RulesFactory { game, judge }
    }

    fn start(&self, key: GameKey, seed: &Seed) -> Result<Box<dyn Rules>> {
        match (&self.game, &self.judge) {
            (GameKind::Builtin(game), _) => Ok(Box::new(BuiltinRules::new(*game, key.seats()))),
            (GameKind::Judge(terms), Some(judge)) => {
                Ok(Box::new(JudgeRules::new(judge.clone(), terms, seed.for_judge(key))))
            }
            (GameKind::Judge(_), None) => refuse!("the game is a judge's, but no judge is named"),
        }
    }

    /// Plays one game. `pair` holds the bots of `key.pair`, in that order.
    pub fn play(
        &self,
        pair: [&Arc<Bot>; 2],
        key: GameKey,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<GameRecord> {
        let bots = key.in_seat_order(pair);
        let [mut first, mut second] =
            [0, 1].map(|seat| BotPlayer::new(bots[seat].clone(), &self.game, seed.for_seat(key, Seat(seat))));
        let players: &mut [&mut dyn Player] = &mut [&mut first, &mut second];
        let mut game = GameLoop::new(self.start(key, seed)?, Notation::of(&self.game), &key.seats(), players);
        game.run(players, runner)?;
        Ok(game.into_record(key))
    }

    /// Puts a recorded game through the rules again, and runs no bot. Gives what does not follow, if anything.
    pub fn find_mismatch(
        &self,
        record: &GameRecord,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let mismatch = self.repeat(record, seed, runner)?;
        match (&mismatch, &self.game, &record.initdata) {
            // A judge with randomness of its own repeats a game only if it is given the data that it drew.
            (Some(_), GameKind::Judge(terms), Some(drawn)) => {
                let game = GameKind::Judge(JudgeTerms { initdata: drawn.clone(), ..terms.clone() });
                RulesFactory { game, ..self.clone() }.repeat(record, seed, runner)
            }
            _ => Ok(mismatch),
        }
    }

    fn repeat(&self, record: &GameRecord, seed: &Seed, runner: &mut Runner) -> Result<Option<String>> {
        let (key, notation) = (record.key().opened_by(&record.first), Notation::of(&self.game));
        let [mut first, mut second] = record.names().map(|name| RecordedPlayer::new(record, name, notation));
        let mut game =
            GameLoop::new(self.start(key, seed)?, notation, &key.seats(), &[&mut first, &mut second]);
        while game.step(&mut [&mut first, &mut second], runner)? != LoopState::Over {
            if let Some(mismatch) = first.mismatch().or_else(|| second.mismatch()) {
                return Ok(Some(mismatch));
            }
        }
        Ok(compare_endings(&game.into_record(key), record))
    }
}

/// `due` is the game as the rules give it from the recorded moves.
fn compare_endings(due: &GameRecord, record: &GameRecord) -> Option<String> {
    let kinds = |game: &GameRecord| game.names().map(|name| game.forfeit_kind(name));
    let winner = |game: &GameRecord| game.winner.clone().unwrap_or("nobody".into());
    if due.moves.len() < record.moves.len() {
        Some(format!("it ends after move {}, but {} are recorded", due.moves.len(), record.moves.len()))
    } else if kinds(due) != kinds(record) || due.forfeits.len() != record.forfeits.len() {
        Some("its forfeits do not follow from its moves".into())
    } else if due.winner != record.winner {
        Some(format!("the winner is {}, but {} is recorded", winner(due), winner(record)))
    } else {
        None
    }
}
