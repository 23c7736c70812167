//! Checking a recorded game against the rules.

use std::time::Duration;

use referee_common::Result;
use referee_record::{GameKey, GameKind, GameRecord, Json, Notation, ScoringBasis, Seed};

use super::{GameDriver, TRIAL_SEATS, as_players};
use crate::game_loop::{GameLoop, LoopState};
use crate::player::RecordedPlayer;
use crate::rules::Rules;
use crate::runner::Runner;

/// Older records were drawn for their length once the whole log passed this many bytes.
const OLDER_LOG_LIMIT: usize = 8 << 20;

/// What becomes of a game whose first answer the judge does not give again.
#[derive(Clone, Copy, PartialEq)]
pub enum RecordedStart {
    /// The game is checked from the recorded one, since the judge may have drawn it by itself.
    Taken,
    Refused,
}

impl GameDriver {
    /// Puts a recorded game through the rules again, and runs no bot. Gives what does not follow, if anything.
    pub fn find_mismatch(
        &self,
        record: &GameRecord,
        seed: &Seed,
        start: RecordedStart,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        runner.whole_game(|runner| self.check(record, &seed.salted(&record.salt), start, runner))
    }

    fn check(
        &self,
        record: &GameRecord,
        seed: &Seed,
        start: RecordedStart,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let (key, players) = (record.seated_key(), self.terms.game.players());
        if key.table.len() != players {
            return Ok(Some(format!("it has {} seats, and the game {players}", key.table.len())));
        }
        let mismatch = self.replay(self.start(None, key, seed)?, record, key, runner)?;
        let GameKind::Judge(terms) = &self.terms.game else { return Ok(mismatch) };
        let first_answer = record.first_answer.clone().filter(|_| start == RecordedStart::Taken);
        if mismatch.is_none() || (first_answer.is_none() && record.initdata.is_none() && !record.endless) {
            return Ok(mismatch);
        }
        let mut rules = self.start_judge(terms, key, seed)?;
        // A judge with randomness of its own repeats a game only if it is given what it drew.
        rules.first_answer = first_answer;
        if let Some(drawn) = &record.initdata {
            rules.initdata = drawn.clone();
        }
        if record.endless && record.first_answer.is_none() {
            rules.max_input_bytes = Some(OLDER_LOG_LIMIT);
        }
        self.replay(Box::new(rules), record, key, runner)
    }

    /// Whether the judge's first answer is seen to change under one seed, at once or with the clock.
    pub fn judge_draws_its_start(&self, seed: &Seed, runner: &mut Runner) -> Result<bool> {
        let key = GameKey::first_of(&TRIAL_SEATS[..self.terms.game.players()]);
        let mut ask =
            || -> Result<Option<Json>> { Ok(self.start(None, key, seed)?.next_turn(runner)?.answer) };
        let first = ask()?;
        for pause_ms in [0, 0, 0, 0, 0, 0, 0, 1020] {
            std::thread::sleep(Duration::from_millis(pause_ms));
            if ask()? != first {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn replay(
        &self,
        rules: Box<dyn Rules>,
        record: &GameRecord,
        key: GameKey,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let notation = Notation::of(&self.terms.game);
        let mut players = Vec::from_iter(
            record.names().into_iter().map(|name| RecordedPlayer::new(record, name, notation)),
        );
        let mut game = GameLoop::new(rules, notation, &key.seats(), &as_players(&mut players));
        while game.step(&mut as_players(&mut players), runner)? != LoopState::Over {
            if let Some(mismatch) = players.iter().find_map(RecordedPlayer::mismatch) {
                return Ok(Some(mismatch));
            }
        }
        Ok(self.compare_endings(&game.into_record(key), record))
    }

    /// `expected` is the game as the rules give it from the recorded moves.
    fn compare_endings(&self, expected: &GameRecord, record: &GameRecord) -> Option<String> {
        let forfeits = |game: &GameRecord| {
            let by_seat =
                game.names().into_iter().map(|name| game.forfeit_by(name).map(|it| (it.kind, it.turn)));
            (Vec::from_iter(by_seat), game.forfeits.len())
        };
        let winner = |game: &GameRecord| game.winner.clone().unwrap_or("nobody".into());
        let scores = |game: &GameRecord| Json::of(&game.scores).text();
        let scores_count = self.terms.game.players() != 2 || self.terms.scoring.by == ScoringBasis::Score;
        if expected.moves.len() < record.moves.len() {
            Some(format!(
                "it ends after move {}, but {} are recorded",
                expected.moves.len(),
                record.moves.len()
            ))
        } else if forfeits(expected) != forfeits(record) {
            Some("its forfeits do not follow from its moves".into())
        } else if expected.winner != record.winner {
            Some(format!("the winner is {}, but {} is recorded", winner(expected), winner(record)))
        } else if scores_count && (&expected.scores, expected.endless) != (&record.scores, record.endless) {
            Some(format!("the scores are {}, but {} are recorded", scores(expected), scores(record)))
        } else {
            None
        }
    }
}
