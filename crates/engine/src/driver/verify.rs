//! Checking a recorded game against the rules.

use std::time::Duration;

use referee_common::{CancelToken, Result};
use referee_record::{GameKey, GameKind, GameRecord, Json, Mismatch, Seed, migrate};

use super::{GameDriver, as_players};
use crate::game_loop::{GameLoop, LoopState};
use crate::player::RecordedPlayer;
use crate::rules::Rules;
use crate::runner::Runner;

/// How often a judge is asked for its first answer, to see whether that changes. One that tosses a coin
/// looks fixed once in 500 million times.
const FIRST_ANSWERS: u64 = 30;

/// Where a judge's game starts when it is checked.
#[derive(Clone, Copy, PartialEq)]
pub enum GameStart {
    /// From the tournament's settings and seeds, as a new game would.
    Derived,
    /// From the first answer that the record holds. This believes the record.
    Recorded,
}

impl GameDriver {
    /// Puts a recorded game through the rules again, and runs no bot. Gives the gravest mismatch, if there is any.
    pub fn find_mismatch(
        &self,
        record: &GameRecord,
        seed: &Seed,
        start: GameStart,
        runner: &mut Runner,
    ) -> Result<Option<Mismatch>> {
        let key = record.seated_key();
        let players = self.terms.game.players();
        if key.table.len() != players {
            return Ok(Some(Mismatch::Play(format!(
                "it has {} seats, and the game {players}",
                key.table.len()
            ))));
        }
        let seed = seed.salted(&record.salt);
        runner.whole_game(|runner| {
            let rules = match start {
                GameStart::Derived => self.start(None, key, &seed)?,
                GameStart::Recorded => self.start_as_recorded(record, &seed)?,
            };
            self.replay(rules, record, key, runner)
        })
    }

    /// A judge with randomness of its own repeats a game only if it is given what it drew.
    pub(super) fn start_as_recorded(&self, record: &GameRecord, seed: &Seed) -> Result<Box<dyn Rules>> {
        let key = record.seated_key();
        let GameKind::Judge(terms) = &self.terms.game else { return self.start(None, key, seed) };
        let mut rules = self.start_judge(terms, key, seed)?;
        rules.first_answer = record.first_answer.clone();
        if record.first_answer.is_none() {
            rules.initdata = record.initdata.clone().unwrap_or(rules.initdata);
        }
        rules.max_input_bytes = migrate::bound_on_judges_input(record);
        Ok(Box::new(rules))
    }

    /// The rules for a recorded game, from their own start. If the record had no seeds for its moves, a judge gets
    /// others with each `attempt`, as it did then.
    pub(super) fn start_again(
        &self,
        record: &GameRecord,
        seed: &Seed,
        attempt: u64,
    ) -> Result<Box<dyn Rules>> {
        let key = record.seated_key();
        let GameKind::Judge(terms) = &self.terms.game else { return self.start(None, key, seed) };
        let mut rules = self.start_judge(terms, key, seed)?;
        rules.vary_move_seeds(if record.seeded { 0 } else { attempt });
        Ok(Box::new(rules))
    }

    /// Whether the judge's first answer for this game is seen to change, at once or with the clock.
    pub fn judge_draws_its_start(
        &self,
        record: &GameRecord,
        seed: &Seed,
        runner: &mut Runner,
        cancel: &CancelToken,
    ) -> Result<bool> {
        let seed = seed.salted(&record.salt);
        let mut ask = |attempt| -> Result<Option<Json>> {
            runner
                .whole_game(|runner| Ok(self.start_again(record, &seed, attempt)?.next_turn(runner)?.answer))
        };
        let first = ask(1)?;
        for attempt in 2..FIRST_ANSWERS {
            if ask(attempt)? != first {
                return Ok(true);
            }
        }
        // A generator that is seeded by the clock changes once a second.
        cancel.sleep(Duration::from_millis(1020))?;
        Ok(ask(FIRST_ANSWERS)? != first)
    }

    fn replay(
        &self,
        rules: Box<dyn Rules>,
        record: &GameRecord,
        key: GameKey,
        runner: &mut Runner,
    ) -> Result<Option<Mismatch>> {
        let notation = self.terms.game.notation();
        let mut players = Vec::from_iter(
            record.names().into_iter().map(|name| RecordedPlayer::new(record, name, notation)),
        );
        let mut game = GameLoop::new(rules, notation, &key.seats(), &as_players(&mut players));
        let mut in_a_move = None;
        while in_a_move.is_none() && game.step(&mut as_players(&mut players), runner)? != LoopState::Over {
            in_a_move = players.iter().find_map(RecordedPlayer::mismatch).map(Mismatch::Play);
        }
        let had_illegal_in_request = game.had_illegal_in_request;
        Ok(match in_a_move.or_else(|| compare_endings(&game.into_record(key), record)) {
            Some(Mismatch::Play(what)) if had_illegal_in_request => Some(Mismatch::PlayAfterIllegal(what)),
            mismatch => mismatch,
        })
    }
}

/// `expected` is the game as the rules give it from the recorded moves.
pub(super) fn compare_endings(expected: &GameRecord, record: &GameRecord) -> Option<Mismatch> {
    let kinds =
        |game: &GameRecord| Vec::from_iter(game.names().into_iter().map(|name| game.forfeit_kind(name)));
    let turns =
        |game: &GameRecord| Vec::from_iter(game.names().into_iter().map(|name| game.forfeit_by(name)?.turn));
    let winner = |game: &GameRecord| game.winner.clone().unwrap_or("nobody".into());
    let scores = |game: &GameRecord| Json::of(&game.scores).text();
    let play = |what: String| Some(Mismatch::Play(what));
    if expected.moves.len() < record.moves.len() {
        play(format!("it ends after move {}, but {} are recorded", expected.moves.len(), record.moves.len()))
    } else if expected.setups.len() < record.setups.len() {
        play(format!("it has {} setups, but {} are recorded", expected.setups.len(), record.setups.len()))
    } else if kinds(expected) != kinds(record) || expected.forfeits.len() != record.forfeits.len() {
        play("its forfeits do not follow from its moves".into())
    } else if expected.winner != record.winner {
        play(format!("the winner is {}, but {} is recorded", winner(expected), winner(record)))
    } else if expected.endless != record.endless {
        play("whether it was stopped for its length does not follow from its moves".into())
    } else if expected.scores != record.scores {
        Some(Mismatch::Scores { expected: scores(expected), recorded: scores(record) })
    } else if expected.stats != record.stats && migrate::keeps_stats(record) {
        play("its stats are not those that the judge gives".into())
    } else if turns(expected) != turns(record) {
        Some(Mismatch::TurnOfForfeit)
    } else {
        (expected.prompts_hash != record.prompts_hash).then_some(Mismatch::Prompts)
    }
}
