//! Takes whole games through the loop: between bots, or from a record.

mod departure;
mod trial;
mod verify;

use std::sync::Arc;

use referee_common::{Result, refuse};
use referee_record::{
    GameKey, GameKind, GameRecord, Json, JudgeTerms, Points, ScoringBasis, Seat, Seed, Terms,
};

pub use departure::{Departure, RepeatedProgram};
pub use trial::{JudgeTrial, TRIAL_SEATS, TrialGame, TrialLength};
pub use verify::GameStart;

use crate::bot::Bot;
use crate::game_loop::{GameLoop, LoopState};
use crate::player::{BotPlayer, Player};
use crate::rules::judge::JudgeRules;
use crate::rules::{BuiltinRules, Rules};
use crate::runner::Runner;

pub struct GameDriver {
    terms: Terms,
    judge: Option<Arc<Bot>>,
}

impl GameDriver {
    /// `judge` is the judge's program, if the game has one.
    pub fn new(terms: Terms, judge: Option<Arc<Bot>>) -> GameDriver {
        GameDriver { terms, judge }
    }

    fn start(&self, person: Option<Seat>, key: GameKey, seed: &Seed) -> Result<Box<dyn Rules>> {
        Ok(match &self.terms.game {
            GameKind::Builtin(game) => {
                Box::new(BuiltinRules::new(*game, [key.seats()[0], key.seats()[1]], person))
            }
            GameKind::Judge(terms) => {
                let mut rules = self.start_judge(terms, key, seed)?;
                rules.person = person;
                Box::new(rules)
            }
        })
    }

    /// A game that the caller steps with these players. A `person` is asked again after a judge refuses their reply.
    pub fn new_game(
        &self,
        players: &[&mut dyn Player],
        person: Option<Seat>,
        key: GameKey,
        seed: &Seed,
    ) -> Result<GameLoop> {
        let rules = self.start(person, key, seed)?;
        Ok(GameLoop::new(rules, self.terms.game.notation(), &key.seats(), players))
    }

    /// As [`GameDriver::new_game`], but a judge goes on from the start that it drew for this record.
    pub fn game_from_recorded_start(
        &self,
        players: &[&mut dyn Player],
        record: &GameRecord,
        seed: &Seed,
    ) -> Result<GameLoop> {
        let rules = self.start_as_recorded(record, seed)?;
        Ok(GameLoop::new(rules, self.terms.game.notation(), &record.names(), players))
    }

    fn start_judge(&self, terms: &JudgeTerms, key: GameKey, seed: &Seed) -> Result<JudgeRules> {
        let Some(judge) = &self.judge else { refuse!("the game is a judge's, but no judge is named") };
        let initdata = terms.initdata_for(key, self.terms.best_of);
        Ok(JudgeRules::new(judge.clone(), terms, terms.seed_for(key, seed), initdata))
    }

    /// The players, by seat. `table` holds the bots of `key.table`, in that order.
    fn seat(&self, table: &[&Arc<Bot>], key: GameKey, seed: &Seed) -> Vec<BotPlayer> {
        let player = |seat| {
            BotPlayer::new(table[key.position_at(seat)].clone(), &self.terms.game, seed.for_seat(key, seat))
        };
        Seat::all(table.len()).map(player).collect()
    }

    /// Plays one game. `table` holds the bots of `key.table`, in that order.
    pub fn play(
        &self,
        table: &[&Arc<Bot>],
        key: GameKey,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<GameRecord> {
        Ok(self.play_keeping_inputs(table, key, seed, runner)?.0)
    }

    /// Also gives the last input of each seat.
    pub fn play_keeping_inputs(
        &self,
        table: &[&Arc<Bot>],
        key: GameKey,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<(GameRecord, Vec<String>)> {
        let (game, inputs) = runner.whole_game(|runner| {
            let mut players = self.seat(table, key, seed);
            let (game, _) = self.run(&mut players, key, seed, runner)?;
            Ok((game, players.into_iter().map(|player| player.input).collect()))
        })?;
        let is_too_large = |score: &&Json| score.number().is_some_and(|it| it.abs() > Points::MAX_SCORE);
        match game.scores.iter().find(is_too_large) {
            Some(score) if self.terms.scoring.by == ScoringBasis::Score => {
                refuse!(
                    "the judge gave {} in {}, and points by score are at most 10^18",
                    score.as_str(),
                    game.id
                )
            }
            _ => Ok((game, inputs)),
        }
    }

    /// Steps a game until it is over or a player waits.
    fn run(
        &self,
        players: &mut [impl Player],
        key: GameKey,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<(GameRecord, LoopState)> {
        let mut players = as_players(players);
        let mut game = self.new_game(&players, None, key, seed)?;
        let state = game.run(&mut players, runner)?;
        Ok((GameRecord { seeded: true, ..game.into_record(key) }, state))
    }
}

pub fn as_players(players: &mut [impl Player]) -> Vec<&mut dyn Player> {
    players.iter_mut().map(|player| player as &mut dyn Player).collect()
}
